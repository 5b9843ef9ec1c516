-- SPDX-License-Identifier: Apache-2.0
-- All that the processes share. A time is in seconds since 1970.

PRAGMA journal_mode = WAL;
-- A commit survives a crash of the program. FULL survives a power cut too, at a disk flush each.
PRAGMA synchronous = NORMAL;

CREATE TABLE IF NOT EXISTS games (
    id TEXT PRIMARY KEY,
    wish BLOB NOT NULL, -- A chessarbiter.v1.NewGameRequest with what its creator chose.
    created REAL NOT NULL,
    game BLOB NOT NULL, -- A chessarbiter.v1.Game.
    verdict BLOB NOT NULL, -- Its status and views, as a chessarbiter.v1.AdjudicateResponse,
    verdict_time REAL NOT NULL, -- whose clocks are those of this moment.
    version INTEGER NOT NULL DEFAULT 0,
    due REAL, -- The one timer: when the game next needs a ruling, if ever.
    claimed_until REAL NOT NULL DEFAULT 0
);
CREATE INDEX IF NOT EXISTS games_by_due ON games (due) WHERE due IS NOT NULL;

-- Moves and actions. One that has been ruled on stays, so that a copy of it is known.
CREATE TABLE IF NOT EXISTS arrivals (
    number INTEGER PRIMARY KEY,
    game TEXT NOT NULL REFERENCES games,
    seat INTEGER NOT NULL,
    id TEXT NOT NULL, -- Chosen by its sender.
    time REAL NOT NULL,
    call BLOB NOT NULL, -- A chessarbiter.v1.Call with no game and no time.
    answer TEXT, -- What its sender was told, once it has been ruled on.
    UNIQUE (game, seat, id)
);
CREATE INDEX IF NOT EXISTS unanswered ON arrivals (game) WHERE answer IS NULL;

-- Times in which the site held a game up, and which its next ruling credits.
CREATE TABLE IF NOT EXISTS waits (
    game TEXT NOT NULL REFERENCES games,
    since REAL NOT NULL,
    until REAL NOT NULL,
    PRIMARY KEY (game, since) ON CONFLICT REPLACE
);

CREATE TABLE IF NOT EXISTS seats (
    game TEXT NOT NULL REFERENCES games,
    seat INTEGER NOT NULL, -- A chessarbiter.v1.Color.
    name TEXT NOT NULL,
    token TEXT NOT NULL,
    left_at REAL NOT NULL, -- When a connection last closed, or else when the game began.
    PRIMARY KEY (game, seat)
);

CREATE TABLE IF NOT EXISTS processes (
    id TEXT PRIMARY KEY ON CONFLICT REPLACE,
    heartbeat REAL NOT NULL
);

-- The players' sockets. A process that is killed leaves its rows behind.
CREATE TABLE IF NOT EXISTS connections (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    game TEXT NOT NULL REFERENCES games,
    seat INTEGER NOT NULL,
    process TEXT NOT NULL
);
CREATE INDEX IF NOT EXISTS connections_by_seat ON connections (game, seat);
CREATE INDEX IF NOT EXISTS connections_by_process ON connections (process);

-- Messages for browsers, which every process reads and passes on to its own.
CREATE TABLE IF NOT EXISTS news (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    game TEXT NOT NULL REFERENCES games,
    seat INTEGER, -- NULL is everyone.
    message TEXT NOT NULL
);

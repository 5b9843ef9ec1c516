# SPDX-License-Identifier: Apache-2.0
"""The games, their seats and move logs, and what awaits a ruling. Callers hold the transaction."""

import secrets
from dataclasses import dataclass

from chessarbiter.v1.batch_pb2 import Call
from chessarbiter.v1.clock_pb2 import Reading
from chessarbiter.v1.game_pb2 import COLOR_BLACK, COLOR_UNSPECIFIED, COLOR_WHITE, Color, Game
from chessarbiter.v1.status_pb2 import GameStatus

from chain import Arrival, Wait
from database import Database

SEATS = (COLOR_WHITE, COLOR_BLACK)
# Of one player's arrivals that await a ruling. It keeps a chain far below the arbiter's limit.
MAX_ARRIVALS = 50


class NoSuchGame(Exception):
    pass


@dataclass(frozen=True)
class StoredGame:
    game: Game
    status: GameStatus
    status_time: float
    version: int = 0


class Store:
    def __init__(self, database: Database) -> None:
        self._db = database

    # Games

    def create(self, stored: StoredGame) -> str:
        game_id = secrets.token_hex(8)
        self._db.run(
            "INSERT INTO games (id, game, status, status_time) VALUES (?, ?, ?, ?)",
            game_id,
            stored.game.SerializeToString(),
            stored.status.SerializeToString(),
            stored.status_time,
        )
        return game_id

    def load(self, game_id: str) -> StoredGame:
        query = "SELECT game, status, status_time, version FROM games WHERE id = ?"
        for game, status, time, version in self._db.run(query, game_id):
            return StoredGame(Game.FromString(game), GameStatus.FromString(status), time, version)
        raise NoSuchGame(game_id)

    def swap(self, game_id: str, stored: StoredGame) -> bool:
        """Stores a game, unless another has been stored since its `version` was loaded."""
        changed = self._db.run(
            """UPDATE games SET game = ?, status = ?, status_time = ?, version = version + 1
               WHERE id = ? AND version = ? RETURNING id""",
            stored.game.SerializeToString(),
            stored.status.SerializeToString(),
            stored.status_time,
            game_id,
            stored.version,
        )
        return bool(changed)

    # Timers

    def set_timer(self, game_id: str, due: float | None) -> None:
        self._db.run("UPDATE games SET due = ? WHERE id = ?", due, game_id)

    def due(self, now: float) -> list[str]:
        """The games that need a ruling, and that no process has a claim on."""
        query = "SELECT id FROM games WHERE due <= ?1 AND claimed_until <= ?1 ORDER BY due"
        return [game_id for (game_id,) in self._db.run(query, now)]

    def claim(self, game_id: str, until: float) -> None:
        self._db.run("UPDATE games SET claimed_until = ? WHERE id = ?", until, game_id)

    # What awaits a ruling

    def record(self, game_id: str, seat: Color.ValueType, call: Call, now: float) -> None:
        insert = "INSERT INTO arrivals (game, seat, time, call) VALUES (?, ?, ?, ?)"
        self._db.run(insert, game_id, seat, now, call.SerializeToString())
        self.set_timer(game_id, now)

    def is_flooding(self, game_id: str, seat: Color.ValueType) -> bool:
        query = "SELECT count(*) FROM arrivals WHERE game = ? AND seat = ?"
        return bool(self._db.value(query, game_id, seat) >= MAX_ARRIVALS)

    def arrivals(self, game_id: str) -> list[Arrival]:
        query = "SELECT id, seat, time, call FROM arrivals WHERE game = ? ORDER BY id"
        rows = self._db.run(query, game_id)
        return [Arrival(id, seat, time, Call.FromString(call)) for id, seat, time, call in rows]

    def remove_arrival(self, arrival: Arrival) -> bool:
        """False if another process has removed it."""
        return bool(self._db.run("DELETE FROM arrivals WHERE id = ? RETURNING id", arrival.id))

    def add_wait(self, game_id: str, wait: Wait) -> None:
        """A wait with the same start is replaced."""
        self._db.run("INSERT INTO waits VALUES (?, ?, ?)", game_id, wait.since, wait.until)

    def waits(self, game_id: str) -> list[Wait]:
        rows = self._db.run("SELECT since, until FROM waits WHERE game = ?", game_id)
        return [Wait(since, until) for since, until in rows]

    def remove_waits(self, game_id: str, ended_by: float) -> None:
        self._db.run("DELETE FROM waits WHERE game = ? AND until <= ?", game_id, ended_by)

    # Premoves

    def hold_premove(self, game_id: str, seat: Color.ValueType, call: Call) -> None:
        row = (game_id, seat, call.apply_move.expected_ply, call.SerializeToString())
        self._db.run("INSERT INTO premoves VALUES (?, ?, ?, ?)", *row)

    def withdraw_premove(self, game_id: str, seat: Color.ValueType) -> None:
        self._db.run("DELETE FROM premoves WHERE game = ? AND seat = ?", game_id, seat)

    def release_premoves(self, game_id: str, ply: int, now: float) -> None:
        """A premove for this ply arrives now. One that a take-back has outdated is dropped."""
        delete = "DELETE FROM premoves WHERE game = ? AND ply != ? RETURNING seat, ply, call"
        for seat, its_ply, call in self._db.run(delete, game_id, ply + 1):
            if its_ply == ply:
                self.record(game_id, seat, Call.FromString(call), now)

    # The move log

    def log_move(self, game_id: str, san: str, after: GameStatus) -> None:
        time_left = after.white_time_left if after.turn == COLOR_BLACK else after.black_time_left
        reading = Reading(ply=after.ply, time_left=time_left).SerializeToString()
        self._db.run("INSERT INTO moves VALUES (?, ?, ?, ?)", game_id, after.ply, san, reading)

    def cut_log(self, game_id: str, ply: int) -> None:
        """Forgets the moves that were taken back."""
        self._db.run("DELETE FROM moves WHERE game = ? AND ply > ?", game_id, ply)

    def moves(self, game_id: str) -> list[str]:
        query = "SELECT san FROM moves WHERE game = ? ORDER BY ply"
        return [san for (san,) in self._db.run(query, game_id)]

    def whole_game(self, game_id: str) -> Game:
        """The game with the moves and times that were trimmed put back."""
        game = self.load(game_id).game
        game.ClearField("initial_fen")
        game.ClearField("dropped_plies")
        game.moves[:] = self.moves(game_id)
        game.clock.ClearField("readings")
        rows = self._db.run("SELECT reading FROM moves WHERE game = ? ORDER BY ply", game_id)
        game.clock.readings.entries.extend(Reading.FromString(reading) for (reading,) in rows)
        return game

    # Seats

    def names(self, game_id: str) -> list[str]:
        query = "SELECT name FROM seats WHERE game = ? ORDER BY seat"
        return [name for (name,) in self._db.run(query, game_id)]

    def take_seat(self, game_id: str, name: str, now: float) -> str:
        """Returns the seat's token."""
        free = SEATS[len(self.names(game_id)) :]
        if self.load(game_id).game.HasField("outcome") or not free:
            raise ValueError("This game has no free seat.")
        token = secrets.token_urlsafe()
        self._db.run("INSERT INTO seats VALUES (?, ?, ?, ?, ?)", game_id, free[0], name, token, now)
        # Nobody is missed before the game begins.
        self._db.run("UPDATE seats SET left_at = ? WHERE game = ?", now, game_id)
        return token

    def seat_of(self, game_id: str, token: str) -> Color.ValueType:
        query = "SELECT seat FROM seats WHERE game = ? AND token = ?"
        return Color.ValueType(self._db.value(query, game_id, token) or COLOR_UNSPECIFIED)

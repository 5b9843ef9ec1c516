# SPDX-License-Identifier: Apache-2.0
"""The games, their seats, and what awaits a ruling. Callers hold the transaction."""

import json
import secrets
from typing import Any

from chess_arbiter import proto

from chain import Arrival, StoredGame, Wait
from database import Database

Message = dict[str, Any]

SEATS = (proto.COLOR_WHITE, proto.COLOR_BLACK)
# Of one player's arrivals that await a ruling. It keeps a chain far below the arbiter's limit.
MAX_ARRIVALS = 50


class NoSuchGame(Exception):
    pass


class Store:
    def __init__(self, database: Database) -> None:
        self._db = database

    # Games

    def create(self, wish: proto.NewGameRequest, stored: StoredGame) -> str:
        game_id = secrets.token_hex(8)
        self._db.run(
            """INSERT INTO games (id, wish, game, verdict, verdict_time, created)
               VALUES (?1, ?2, ?3, ?4, ?5, ?5)""",
            game_id,
            wish.SerializeToString(),
            stored.game.SerializeToString(),
            stored.verdict.SerializeToString(),
            stored.verdict_time,
        )
        return game_id

    def load(self, game_id: str) -> StoredGame:
        query = "SELECT game, verdict, verdict_time, version FROM games WHERE id = ?"
        for game, verdict, time, version in self._db.run(query, game_id):
            parsed = proto.Game.FromString(game), proto.AdjudicateResponse.FromString(verdict)
            return StoredGame(*parsed, time, version)
        raise NoSuchGame(game_id)

    def swap(self, game_id: str, stored: StoredGame) -> bool:
        """Stores a game, unless another has been stored since its `version` was loaded."""
        changed = self._db.run(
            """UPDATE games SET game = ?, verdict = ?, verdict_time = ?, version = version + 1
               WHERE id = ? AND version = ? RETURNING id""",
            stored.game.SerializeToString(),
            stored.verdict.SerializeToString(),
            stored.verdict_time,
            game_id,
            stored.version,
        )
        return bool(changed)

    def is_over(self, game_id: str) -> bool:
        return self.load(game_id).verdict.status.result != proto.GAME_RESULT_ONGOING

    def wish(self, game_id: str) -> proto.NewGameRequest:
        wish = self._db.value("SELECT wish FROM games WHERE id = ?", game_id)
        return proto.NewGameRequest.FromString(wish)

    def created(self, game_id: str) -> float:
        return float(self._db.value("SELECT created FROM games WHERE id = ?", game_id))

    # Timers

    def set_timer(self, game_id: str, due: float | None) -> None:
        self._db.run("UPDATE games SET due = ? WHERE id = ?", due, game_id)

    def due(self, now: float) -> list[str]:
        """The games that need a ruling, and that no process has a claim on."""
        query = "SELECT id FROM games WHERE due <= ?1 AND claimed_until <= ?1 ORDER BY due"
        return [game_id for (game_id,) in self._db.run(query, now)]

    def claim(self, game_id: str, until: float) -> None:
        self._db.run("UPDATE games SET claimed_until = ? WHERE id = ?", until, game_id)

    # Arrivals

    def record(self, game_id: str, arrival: Arrival) -> Message | None:
        """Returns the answer, if there is one at once.

        A copy gets the answer that the first got. The arbiter would judge it anew, if the first
        was rejected.
        """
        key = (game_id, arrival.seat, arrival.id)
        query = "SELECT answer FROM arrivals WHERE game = ? AND seat = ? AND id = ?"
        for (answer,) in self._db.run(query, *key):
            return json.loads(answer) if answer else None
        if sum(each.seat == arrival.seat for each in self.arrivals(game_id)) >= MAX_ARRIVALS:
            return {"id": arrival.id, "error": "Too many of your messages await an answer."}
        insert = "INSERT INTO arrivals (game, seat, id, time, call) VALUES (?, ?, ?, ?, ?)"
        self._db.run(insert, *key, arrival.time, arrival.call.SerializeToString())
        self.set_timer(game_id, arrival.time)
        return None

    def arrivals(self, game_id: str) -> list[Arrival]:
        """Those that await a ruling, in order."""
        rows = self._db.run(
            """SELECT seat, id, time, call FROM arrivals
               WHERE game = ? AND answer IS NULL ORDER BY number""",
            game_id,
        )
        return [Arrival(seat, id, at, proto.Call.FromString(call)) for seat, id, at, call in rows]

    def settle(self, game_id: str, arrival: Arrival, answer: Message) -> bool:
        """False if another process has answered it."""
        changed = self._db.run(
            """UPDATE arrivals SET answer = ?
               WHERE game = ? AND seat = ? AND id = ? AND answer IS NULL RETURNING id""",
            json.dumps(answer),
            game_id,
            arrival.seat,
            arrival.id,
        )
        return bool(changed)

    # Waits

    def add_wait(self, game_id: str, wait: Wait) -> None:
        """A wait with the same start is replaced."""
        self._db.run("INSERT INTO waits VALUES (?, ?, ?)", game_id, wait.since, wait.until)

    def waits(self, game_id: str) -> list[Wait]:
        rows = self._db.run("SELECT since, until FROM waits WHERE game = ?", game_id)
        return [Wait(since, until) for since, until in rows]

    def remove_waits(self, game_id: str, ended_by: float) -> None:
        self._db.run("DELETE FROM waits WHERE game = ? AND until <= ?", game_id, ended_by)

    # Seats

    def names(self, game_id: str) -> list[str]:
        query = "SELECT name FROM seats WHERE game = ? ORDER BY seat"
        return [name for (name,) in self._db.run(query, game_id)]

    def take_seat(self, game_id: str, name: str, token: str, now: float) -> proto.Color.ValueType:
        free = SEATS[len(self.names(game_id)) :]
        if self.is_over(game_id) or not free:
            raise ValueError("This game has no free seat.")
        self._db.run("INSERT INTO seats VALUES (?, ?, ?, ?, ?)", game_id, free[0], name, token, now)
        # Nobody is missed before the game begins.
        self._db.run("UPDATE seats SET left_at = ? WHERE game = ?", now, game_id)
        return free[0]

    def seat_of(self, game_id: str, token: str) -> proto.Color.ValueType:
        query = "SELECT seat FROM seats WHERE game = ? AND token = ?"
        seat = self._db.value(query, game_id, token)
        return proto.Color.ValueType(seat or proto.COLOR_UNSPECIFIED)

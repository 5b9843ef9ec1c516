# SPDX-License-Identifier: Apache-2.0
"""Tells the browsers, whichever process they are connected to.

A message is written in the transaction that makes it true, and read by every process afterwards.
So nobody hears of a move or a result that is not stored, and all hear of them in the same order.
"""

import json
import time
from typing import Any

from chessarbiter.v1.game_pb2 import Color
from google.protobuf.json_format import MessageToDict

from database import Database
from store import Store
from visitor import Visitor

Message = dict[str, Any]

# A process that falls this far behind skips the oldest messages.
MESSAGES_KEPT = 20_000


class News:
    def __init__(self, database: Database, store: Store) -> None:
        self._db, self._store = database, store
        self._audiences: dict[str, set[Visitor]] = {}
        self._last_read: int = database.value("SELECT max(id) FROM news") or 0

    def announce(self, game_id: str) -> None:
        """Tells everyone how the stored game stands."""
        self._write(game_id, None, self._state(game_id))

    def tell(self, game_id: str, seat: Color.ValueType, message: Message) -> None:
        self._write(game_id, seat, message)

    def subscribe(self, game_id: str, visitor: Visitor) -> None:
        """Sends the game's state and all that follows it. The caller holds a transaction."""
        self.deliver()
        self._audiences.setdefault(game_id, set()).add(visitor)
        visitor.send(as_seen_by(visitor, self._state(game_id)))

    def unsubscribe(self, game_id: str, visitor: Visitor) -> None:
        self._audiences[game_id].remove(visitor)
        if not self._audiences[game_id]:
            del self._audiences[game_id]

    def deliver(self) -> None:
        """Passes what is new on to this process's visitors."""
        query = "SELECT id, game, seat, message FROM news WHERE id > ? ORDER BY id"
        for number, game_id, seat, text in self._db.run(query, self._last_read):
            self._last_read = number
            for visitor in self._audiences.get(game_id, ()):
                if seat in (None, visitor.seat):
                    visitor.send(as_seen_by(visitor, json.loads(text)))

    def _write(self, game_id: str, seat: Color.ValueType | None, message: Message) -> None:
        insert = "INSERT INTO news (game, seat, message) VALUES (?, ?, ?) RETURNING id"
        number = self._db.value(insert, game_id, seat, json.dumps(message))
        self._db.run("DELETE FROM news WHERE id <= ?", number - MESSAGES_KEPT)

    def _state(self, game_id: str) -> Message:
        stored = self._store.load(game_id)
        return MessageToDict(stored.status, always_print_fields_with_no_presence=True) | {
            "fen": stored.game.fen,
            "moves": self._store.moves(game_id),
            "names": self._store.names(game_id),
            "time": stored.status_time,
        }


def as_seen_by(visitor: Visitor, message: Message) -> Message:
    """A state gains the visitor's seat, and its age, since a browser's clock may be wrong."""
    if "time" not in message:
        return message
    message["age"] = time.time() - message.pop("time")
    return message | {"seat": Color.Name(visitor.seat)}

# SPDX-License-Identifier: Apache-2.0
"""Tells the browsers, whichever process they are connected to.

A message is written in the transaction that makes it true, and read by every process afterwards.
So nobody hears of a move or a result that is not stored, and all hear of them in the same order.
"""

import json

from chess_arbiter import proto
from google.protobuf.json_format import MessageToDict
from google.protobuf.message import Message as Protobuf

from database import Database
from store import Message, Store
from visitor import Visitor

# A process that falls this far behind skips the oldest messages.
MESSAGES_KEPT = 20_000


class News:
    def __init__(self, database: Database, store: Store) -> None:
        self._db, self._store = database, store
        self._audiences: dict[str, set[Visitor]] = {}
        self._last_read: int = database.value("SELECT max(id) FROM news") or 0

    def announce(self, game_id: str, seat: proto.Color.ValueType | None = None) -> None:
        """Tells one player, or else everyone, how the stored game stands."""
        self.tell(game_id, seat, self._state(game_id))

    def tell(self, game_id: str, seat: proto.Color.ValueType | None, message: Message) -> None:
        insert = "INSERT INTO news (game, seat, message) VALUES (?, ?, ?) RETURNING id"
        number = self._db.value(insert, game_id, seat, json.dumps(message))
        self._db.run("DELETE FROM news WHERE id <= ?", number - MESSAGES_KEPT)

    def subscribe(self, game_id: str, visitor: Visitor) -> None:
        """Sends the game's state and all that follows it. The caller holds a transaction."""
        self.deliver()
        self._audiences.setdefault(game_id, set()).add(visitor)
        self._send(visitor, self._state(game_id))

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
                    self._send(visitor, json.loads(text))

    def _state(self, game_id: str) -> Message:
        stored = self._store.load(game_id)
        status, views = stored.verdict.status, stored.verdict.views
        moves = [ply.move.san for ply in status.history]
        status.ClearField("history")  # It is long, and the page shows no more of it.
        return {
            "status": as_json(status),
            "moves": moves,
            "names": self._store.names(game_id),
            "wish": MessageToDict(self._store.wish(game_id)),
            "views": {"COLOR_WHITE": as_json(views.white), "COLOR_BLACK": as_json(views.black)},
            "time": stored.verdict_time,
        }

    def _send(self, visitor: Visitor, message: Message) -> None:
        """Of a state's views, a visitor gets their own alone."""
        if "status" in message:
            message["seat"] = proto.Color.Name(visitor.seat)
            message["view"] = message.pop("views").get(message["seat"])
            # An age, since a browser's clock may be wrong.
            message["age"] = self._db.clock() - message.pop("time")
        visitor.send(message)


def as_json(message: Protobuf) -> Message:
    return MessageToDict(message, always_print_fields_with_no_presence=True)

# SPDX-License-Identifier: Apache-2.0
"""What a browser may ask for. A move or an action is only recorded here; the referee rules."""

import asyncio
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from aiohttp import web
from chessarbiter.v1 import play_pb2 as play
from chessarbiter.v1.batch_pb2 import Call
from chessarbiter.v1.game_pb2 import COLOR_UNSPECIFIED
from chessarbiter.v1.pgn_pb2 import ExportPgnRequest
from chessarbiter.v1.rules_pb2 import RULESET_LICHESS, Rules
from google.protobuf import json_format

from arbiter import DEADLINE_SECONDS, Arbiter
from commands import read_command
from database import Database
from news import News
from presence import Presence
from referee import Referee
from store import SEATS, Store, StoredGame
from visitor import Visitor

RULES = Rules(ruleset=RULESET_LICHESS)
RESUME = Call(apply_action=play.ApplyActionRequest(action=play.PLAYER_ACTION_RESUME))


@dataclass(frozen=True)
class Routes:
    database: Database
    store: Store
    presence: Presence
    news: News
    referee: Referee
    arbiter: Arbiter
    first_move_seconds: int

    async def create(self, request: web.Request) -> web.Response:
        """Starts a game, which is paused until it has two players."""
        new = play.NewGameRequest(rules=RULES, trim_history=True)
        json_format.Parse(await request.text(), new.time_control)
        new.time_control.first_move_limit.FromSeconds(self.first_move_seconds)
        new.now.GetCurrentTime()
        game = (await self.arbiter.NewGame(new, timeout=DEADLINE_SECONDS)).game
        pause = play.ApplyActionRequest(
            game=game, action=play.PLAYER_ACTION_PAUSE, now=new.now, include_actions=True
        )
        paused = await self.arbiter.ApplyAction(pause, timeout=DEADLINE_SECONDS)
        game_id = self.store.create(StoredGame(paused.game, paused.status, time.time()))
        return web.json_response({"game": game_id})

    async def sit(self, request: web.Request) -> web.Response:
        game_id = request.match_info["game"]
        name = " ".join((await request.text()).split())
        if not re.fullmatch(r"[^\x00-\x1f\x7f-\x9f]{1,40}", name):
            raise ValueError("A name has 1 to 40 characters, and no control character.")
        with self.database.transaction() as now:
            token = self.store.take_seat(game_id, name, now)
            if len(self.store.names(game_id)) == len(SEATS):
                self.store.record(game_id, COLOR_UNSPECIFIED, RESUME, now)
            self.news.announce(game_id)
        self.referee.wake()
        return web.json_response({"token": token})

    async def pgn(self, request: web.Request) -> web.Response:
        game_id = request.match_info["game"]
        if not self.store.load(game_id).game.HasField("outcome"):
            raise web.HTTPConflict(text="The game is not over.")
        tags = dict(zip(["White", "Black"], self.store.names(game_id), strict=False))
        game = self.store.whole_game(game_id)
        export = ExportPgnRequest(game=game, tags=tags, include_opening=True)
        reply = await self.arbiter.ExportPgn(export, timeout=DEADLINE_SECONDS)
        return web.Response(text=reply.pgn, content_type="application/x-chess-pgn")

    async def visit(self, request: web.Request) -> web.WebSocketResponse:
        game_id = request.match_info["game"]
        self.store.load(game_id)  # Refuses a game that does not exist.
        socket = web.WebSocketResponse(autoping=False, receive_timeout=10, max_msg_size=512)
        await socket.prepare(request)
        with suppress(TimeoutError, ConnectionError, TypeError):
            # The token is the first message, since addresses end up in logs.
            visitor = Visitor(socket, self.store.seat_of(game_id, await socket.receive_str()))
            with self._attending(game_id, visitor):
                async for text in visitor.messages():
                    try:
                        self._record(game_id, visitor, read_command(text, visitor))
                    except (TypeError, ValueError) as error:
                        visitor.send({"error": str(error)})
        return socket

    @contextmanager
    def _attending(self, game_id: str, visitor: Visitor) -> Iterator[None]:
        """For as long as this lasts, the visitor gets the news, and a player counts as there."""
        connection = None
        with self.database.transaction() as now:
            self.news.subscribe(game_id, visitor)
            if visitor.seat:
                connection = self.presence.connect(game_id, visitor.seat)
                # A ruling shows the clocks with any wait for this player credited.
                self.store.set_timer(game_id, now)
        chores = asyncio.create_task(visitor.keep_in_touch())
        try:
            yield
        finally:
            chores.cancel()
            self.news.unsubscribe(game_id, visitor)
            if connection:
                with self.database.transaction() as now:
                    self.presence.disconnect(connection, now)

    def _record(self, game_id: str, sender: Visitor, call: Call | None) -> None:
        with self.database.transaction() as now:
            if call is None:
                self.store.withdraw_premove(game_id, sender.seat)
            elif call.apply_move.expected_ply == self.store.load(game_id).status.ply + 1:
                self.store.hold_premove(game_id, sender.seat, call)
            elif self.store.is_flooding(game_id, sender.seat):
                raise ValueError("Too many of your messages await an answer.")
            else:
                self.store.record(game_id, sender.seat, call, now)
        self.referee.wake()

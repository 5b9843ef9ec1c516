# SPDX-License-Identifier: Apache-2.0
"""What a browser may ask for. A move or an action is only recorded here; the referee rules."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from aiohttp import web
from chess_arbiter import AsyncArbiter, proto
from google.protobuf import json_format

from chain import Arrival, Wait
from commands import read_command
from database import Database
from lobby import Lobby
from news import News
from presence import Presence
from referee import Referee
from store import SEATS, Message, NoSuchGame, Store
from visitor import Visitor

# The code that a socket is closed with. A page cannot read the status of a refused handshake.
NO_SUCH_GAME = 4404


@dataclass(frozen=True)
class Routes:
    database: Database
    store: Store
    presence: Presence
    news: News
    lobby: Lobby
    referee: Referee
    arbiter: AsyncArbiter

    async def create(self, request: web.Request) -> web.Response:
        wish = json_format.Parse(await request.text(), proto.NewGameRequest())
        return web.json_response({"game": await self.lobby.create(wish)})

    async def sit(self, request: web.Request) -> web.Response:
        match await request.json():
            case {"name": str(name), "token": str(token)}:
                seat = self.lobby.sit(request.match_info["game"], name, token)
                self.referee.wake()
                return web.json_response({"seat": proto.Color.Name(seat)})
        raise ValueError("Send a name and a token.")

    async def pgn(self, request: web.Request) -> web.Response:
        game_id = request.match_info["game"]
        # Until then, the record of a game in the fog is a secret.
        if not self.store.is_over(game_id):
            raise web.HTTPConflict(text="The game is not over.")
        tags = dict(zip(["White", "Black"], self.store.names(game_id), strict=False))
        tags["Date"] = time.strftime("%Y.%m.%d", time.gmtime(self.store.created(game_id)))
        game = self.store.load(game_id).game
        reply = await self.arbiter.export_pgn(game=game, tags=tags, include_opening=True)
        return web.Response(text=reply.pgn, content_type="application/x-chess-pgn")

    async def visit(self, request: web.Request) -> web.WebSocketResponse:
        game_id = request.match_info["game"]
        socket = web.WebSocketResponse(autoping=False, receive_timeout=6, max_msg_size=512)
        await socket.prepare(request)
        try:
            self.store.load(game_id)
        except NoSuchGame:
            await socket.close(code=NO_SUCH_GAME)
            return socket
        with suppress(TimeoutError, ConnectionError, TypeError):
            # The token is the first message, since addresses end up in logs.
            visitor = Visitor(socket, self.store.seat_of(game_id, await socket.receive_str()))
            with self._attending(game_id, visitor):
                async for text in visitor.messages():
                    try:
                        self._record(game_id, visitor, text)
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
        chores = asyncio.create_task(visitor.keep_in_touch(lambda: self._pulse(game_id)))
        try:
            yield
        finally:
            chores.cancel()
            self.news.unsubscribe(game_id, visitor)
            if connection:
                with self.database.transaction() as now:
                    self.presence.disconnect(connection, now)

    def _pulse(self, game_id: str) -> Message:
        """What no ruling can say: how long one has been awaited, and who is away."""
        now, arrivals = self.database.clock(), self.store.arrivals(game_id)
        wait = Wait(arrivals[0].time if arrivals else now, now)
        held_for = now - wait.since if wait.is_outage else 0
        return {"heldFor": held_for, "away": self.presence.away(game_id, now)}

    def _record(self, game_id: str, sender: Visitor, text: str) -> None:
        id, call = read_command(text, sender.seat, sender.lag)
        is_abort = call.apply_action.action == proto.PLAYER_ACTION_ABORT
        answer: Message | None
        with self.database.transaction() as now:
            if is_abort or len(self.store.names(game_id)) == len(SEATS):
                answer = self.store.record(game_id, Arrival(sender.seat, id, now, call))
            else:
                answer = {"id": id, "error": "You have no opponent yet."}
        if answer:
            self.news.deliver()  # An answer never comes before the state that it led to.
            sender.send(answer)
        self.referee.wake()

# SPDX-License-Identifier: Apache-2.0
"""Starts games, and seats their players."""

import re
import secrets
from dataclasses import dataclass

from chess_arbiter import AsyncArbiter, proto

from chain import VERDICT, Arrival, StoredGame, action, at, microseconds
from database import Database
from news import News
from store import SEATS, Store

RULES = proto.Rules(ruleset=proto.RULESET_LICHESS)
CHOICES = {"variant", "chess960", "time_control"}


@dataclass(frozen=True)
class Lobby:
    database: Database
    store: Store
    news: News
    arbiter: AsyncArbiter
    first_move_seconds: int

    async def create(self, wish: proto.NewGameRequest) -> str:
        """Returns the id of a game that is paused until it has two players."""
        if others := {field.name for field, _ in wish.ListFields()} - CHOICES:
            raise ValueError(f"{min(others)} is not a visitor's to choose.")
        if wish.variant == proto.VARIANT_BUGHOUSE:
            raise ValueError("This site has one board to a game, and bughouse needs two.")
        now = self.database.clock()
        new = proto.NewGameRequest(
            rules=RULES, variant=wish.variant, time_control=wish.time_control
        )
        if wish.chess960:
            new.chess960_number = secrets.randbelow(960)
        new.time_control.first_move_limit.FromSeconds(self.first_move_seconds)
        new.now.FromMicroseconds(microseconds(now))
        game = (await self.arbiter.new_game(new)).game
        calls = [at(now, action(proto.PLAYER_ACTION_PAUSE)), at(now, VERDICT)]
        paused = await self.arbiter.batch(game=game, calls=calls)
        return self.store.create(wish, StoredGame(paused.game, paused.replies[-1].adjudicate, now))

    def sit(self, game_id: str, name: str, token: str) -> proto.Color.ValueType:
        """A browser has one token, so however often it asks, it gets one seat."""
        name = " ".join(name.split())
        if not re.fullmatch(r"[^\x00-\x1f\x7f-\x9f]{1,40}", name):
            raise ValueError("A name has 1 to 40 characters, and no control character.")
        if not 16 <= len(token) <= 64:
            raise ValueError("A token has 16 to 64 characters.")
        with self.database.transaction() as now:
            if seat := self.store.seat_of(game_id, token):
                return seat
            seat = self.store.take_seat(game_id, name, token, now)
            if seat == SEATS[-1]:
                resume = action(proto.PLAYER_ACTION_RESUME)
                self.store.record(game_id, Arrival(proto.COLOR_UNSPECIFIED, "start", now, resume))
            self.news.announce(game_id)
        return seat

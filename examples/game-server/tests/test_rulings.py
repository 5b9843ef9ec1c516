# SPDX-License-Identifier: Apache-2.0
"""The site's rulings, on the embedded arbiter and a clock that the test sets. No service runs."""

import asyncio
import itertools
import json
from datetime import timedelta

import pytest
from chess_arbiter import proto
from chess_arbiter_embedded import embed_async

from chain import Arrival
from commands import read_command
from database import Database
from lobby import Lobby
from news import News
from presence import Presence
from referee import Referee
from store import Store

WHITE, BLACK = proto.COLOR_WHITE, proto.COLOR_BLACK


class Table:
    """A game with 3 s clocks and no allowance for lag, after 1. e4 e5."""

    def __init__(self):
        self.now, self._ids = 1_800_000_000.0, itertools.count()
        database, arbiter = Database(":memory:", clock=lambda: self.now), embed_async()
        self.database, self.store = database, Store(database)
        news = News(database, self.store)
        self.presence = Presence(database, self.store, leave_seconds=60)
        self.referee = Referee(database, self.store, self.presence, news, arbiter)
        lobby = Lobby(database, self.store, news, arbiter, first_move_seconds=30)
        control = {"initial": timedelta(seconds=3), "lag_allowance": {}}
        self.game = asyncio.run(lobby.create(proto.NewGameRequest(time_control=control)))
        for name in ("Ann", "Bob"):
            lobby.sit(self.game, name, token=name * 8)
        self.send(WHITE, move="e4", ply=0)
        self.send(BLACK, move="e5", ply=1)
        self.rule()

    def wait(self, seconds):
        """The process lives on meanwhile, and so beats."""
        for _ in range(100):
            self.now += seconds / 100
            self.presence.beat(self.now)

    def send(self, seat, **message):
        text = json.dumps({"id": str(next(self._ids))} | message)
        id, call = read_command(text, seat, lag=timedelta())
        return self.store.record(self.game, Arrival(seat, id, self.now, call))

    def rule(self):
        for backlog in self.referee.claim_due_games():
            asyncio.run(self.referee.rule(backlog))
        return self.store.load(self.game).verdict.status


@pytest.fixture
def table():
    return Table()


def seconds(duration):
    return pytest.approx(duration.ToTimedelta().total_seconds(), abs=0.001)


@pytest.mark.parametrize("wait", [0.06, 0.24, 0.26, 5])
@pytest.mark.parametrize("junk", [[], ["Ke3", "??"]], ids=["alone", "after junk"])
def test_nobody_loses_on_time_before_seeing_the_opponents_move(table, junk, wait):
    table.send(WHITE, move="Nf3", ply=2)
    table.rule()
    table.wait(2.95)
    table.send(BLACK, move="Nc6", ply=3)
    table.rule()
    for move in [*junk, "Bb5"]:
        table.send(WHITE, move=move, ply=4)
    table.wait(wait)
    status = table.rule()
    assert (status.result, status.ply) == (proto.GAME_RESULT_ONGOING, 5)
    assert seconds(status.black_time_left) == 0.05


def test_a_late_premove_is_a_move_too(table):
    table.send(WHITE, move="Nf3", ply=2)
    table.rule()
    table.send(BLACK, premove="b8c6", ply=2)
    table.wait(0.2)
    status = table.rule()
    assert (status.ply, seconds(status.white_time_left)) == (4, 3)


def test_junk_moves_stop_no_clock(table):
    for _ in range(10):
        table.send(WHITE, move="Ke3", ply=2)
        table.wait(0.2)
        table.rule()
    table.send(WHITE, move="Ke3", ply=2)
    table.wait(0.2)
    table.send(WHITE, move="Nf3", ply=2)
    assert seconds(table.rule().white_time_left) == 0.8


def test_a_copy_of_a_rejected_message_is_not_judged_anew(table):
    accept = {"id": "early", "action": "PLAYER_ACTION_ACCEPT_DRAW", "ply": None}
    table.send(BLACK, **accept)
    table.send(WHITE, action="PLAYER_ACTION_OFFER_DRAW", ply=2)
    assert table.send(BLACK, **accept) is None
    assert table.rule().draw_offered_by == WHITE
    assert "rejection" in table.send(BLACK, **accept)
    assert table.rule().result == proto.GAME_RESULT_ONGOING


def test_the_opponent_is_sent_nothing_when_a_premove_is_set(table):
    table.send(WHITE, move="Nf3", ply=2)
    table.wait(1)
    table.rule()
    table.database.run("DELETE FROM news")
    table.wait(0.1)
    table.send(WHITE, premove="f1b5", ply=3)
    table.rule()
    assert table.database.run("SELECT DISTINCT seat FROM news") == [(WHITE,)]


def test_the_timer_drops_a_flag(table):
    table.wait(2.99)
    assert table.rule().result == proto.GAME_RESULT_ONGOING
    table.wait(0.02)
    assert table.rule().termination == proto.TERMINATION_TIMEOUT

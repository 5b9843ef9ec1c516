"""200 games on two processes of examples/game-server, with 3 s clocks, lag and duplicates.

The arbiter is stopped for 5 s, and then one process is killed. The games are played once, and
each test checks one promise against what the players did and saw.
"""

import asyncio
import gc
import random
import signal
import time
from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import dataclass

import aiohttp
import chess
import pytest

from game_bots import (
    ONGOING,
    Connection,
    Site,
    action_message,
    final_pgn,
    move_message,
    new_game,
    premove_message,
    read_pgn,
    seconds,
)
from harness import BINARY, Server, run

BASE_SECONDS, INCREMENT_SECONDS = 3, 1
OUTAGE_SECONDS = 5
LEAVE_SECONDS = 4
# A player moves with this much on the clock, so no clock outlasts the outage.
SPARE_SECONDS = 2
# How long a player stays away: after the kill, and after a blip.
RECONNECT_SECONDS = 2
BLIP_SECONDS = 0.5
# What a busy machine may add to a turn, between the store and the player.
TRAVEL_SECONDS = 1
LAGS = [0.02, 0.1, 0.2]

# Unless it ends otherwise, a game is resigned some moves after the kill.
STYLES = {
    "steady": 90,
    "premove": 30,
    "blip": 30,  # The players lose their connections early in the outage, and are back within it.
    "quit": 30,  # Both resign during the outage.
    "sleep": 10,  # After the kill, nobody moves.
    "leave": 10,  # At the kill, White leaves for good.
}


class Havoc:
    """How far the troubles have come."""

    def __init__(self):
        self.outage, self.kill = asyncio.Event(), asyncio.Event()


class Player:
    """Plays at random and always in time, sends everything twice, and keeps all that it hears."""

    def __init__(self, color, style, havoc, lag, seed):
        self.color, self.style, self.havoc, self.lag = color, style, havoc, lag
        self.random = random.Random(seed)
        self.states, self.refusals = [], []
        self.seconds_used = defaultdict(float)  # By ply, on this player's own watch.
        self.longest_wait = 0  # For the answer to a move.
        self.was_cut_off = False
        self._is_blipping = False
        self._unanswered, self._sent_at = None, None
        self._turn = None
        self._turns_after_kill = 0

    @property
    def ply(self):
        return self.states[-1]["ply"] if self.states else 0

    @property
    def is_done(self):
        return self._has_left or (bool(self.states) and self.states[-1]["result"] != ONGOING)

    @property
    def _has_left(self):
        return self.style == "leave" and self.color == "white" and self.havoc.kill.is_set()

    async def attend(self, session, survivor, game, token):
        """Goes on listening after the result, until it is cancelled."""
        async with asyncio.TaskGroup() as self._tasks:
            self._tasks.create_task(self._misbehave())
            while not self._has_left:
                with suppress(aiohttp.ClientError, ConnectionError):
                    self._connection = await Connection.open(session, game, token, self.lag)
                    if self._unanswered:
                        self._connection.send(self._unanswered)
                    while message := await self._connection.inbox.get():
                        self._hear(message)
                if self._is_blipping:
                    self._is_blipping = False
                    await asyncio.sleep(BLIP_SECONDS)
                else:
                    self.was_cut_off, session = True, survivor
                    await asyncio.sleep(RECONNECT_SECONDS)

    async def _misbehave(self):
        await self.havoc.outage.wait()
        if self.style == "quit":
            await self._send_twice(action_message("RESIGN"))
        elif self.style == "blip":
            self._is_blipping = True
            await self._connection.socket.close()
        await self.havoc.kill.wait()
        if self._has_left:
            await self._connection.socket.close()

    def _hear(self, message):
        if "ply" not in message:
            if message.keys() != {"id"}:
                self.refusals.append(message)
            return
        self.states.append(message)
        turn = (message["ply"], message["paused"], message["result"])
        if turn == self._turn:
            return
        if self._sent_at:
            self.longest_wait = max(self.longest_wait, time.monotonic() - self._sent_at)
        self._turn, self._unanswered, self._sent_at = turn, None, None
        if message["result"] == ONGOING and not message["paused"]:
            self._tasks.create_task(self._take_turn(message, turn))

    async def _take_turn(self, state, turn):
        ply, seen_at = state["ply"], time.monotonic()
        if state["turn"] != state["seat"]:
            if self.style == "premove" and not state["inCheck"]:
                board = chess.Board(state["fen"])
                board.push(chess.Move.null())
                await self._send_twice(premove_message(self._any_move(board), ply))
            return

        left = min(seconds(state[f"{self.color}TimeLeft"]), BASE_SECONDS) - state["age"]
        await asyncio.sleep(left - SPARE_SECONDS - self.lag)
        if self.havoc.kill.is_set():
            self._turns_after_kill += 1
            if self.style in ("sleep", "leave"):
                return
        if turn == self._turn:
            board = chess.Board(state["fen"])
            is_last = self._turns_after_kill > 2
            move = move_message(self._any_move(board), ply)
            self._unanswered = action_message("RESIGN") if is_last else move
            self._sent_at = time.monotonic()
            self.seconds_used[ply] = self._sent_at - seen_at + self.lag
            await self._send_twice(self._unanswered)

    def _any_move(self, board):
        """One that ends no game, so that each ends as its style says."""
        moves = list(board.legal_moves)
        self.random.shuffle(moves)
        quiet = (move for move in moves if not board.gives_check(move))
        return next(quiet, moves[0]).uci()

    async def _send_twice(self, message):
        self._connection.send(message)
        await asyncio.sleep(self.random.uniform(0, 0.5))
        self._connection.send(message)


@dataclass
class Played:
    style: str
    players: list[Player]
    id: str = ""
    pgn: str = ""

    @property
    def headers(self):
        return read_pgn(self.pgn).headers

    @property
    def ending(self):
        return self.players[1].states[-1]["termination"].removeprefix("TERMINATION_")


async def until(condition):
    while not condition():
        await asyncio.sleep(0.02)


async def play_all(replica, survivor, victim):
    havoc = Havoc()
    styles = list(Counter(STYLES).elements())
    games = [
        Played(style, [Player(c, style, havoc, LAGS[n % 3], f"{n}{c}") for c in ("white", "black")])
        for n, style in enumerate(styles)
    ]

    async def play(number, game):
        await asyncio.sleep(number * 0.01)
        # A leaver's clock must outlast the absence.
        base = 600 if game.style == "leave" else BASE_SECONDS
        control = {"initial": f"{base}s", "increment": f"{INCREMENT_SECONDS}s"}
        # The players are apart in half the games, and together on either process in the rest.
        homes = [sessions[number % 2], sessions[number // 2 % 2]]
        game.id, *tokens = await new_game(homes[0], control)
        async with asyncio.TaskGroup() as seats:
            for player, home, token in zip(game.players, homes, tokens, strict=True):
                seats.create_task(player.attend(home, sessions[0], game.id, token))

    async def wreak_havoc():
        await until(lambda: all(game.players[0].ply >= 3 for game in games))
        replica.process.send_signal(signal.SIGSTOP)
        havoc.outage.set()
        await asyncio.sleep(OUTAGE_SECONDS)
        plies = sum(game.players[0].ply for game in games)
        replica.process.send_signal(signal.SIGCONT)
        # The kill falls while the backlog is being ruled on.
        await until(lambda: sum(game.players[0].ply for game in games) > plies + 40)
        victim.kill()
        havoc.kill.set()

    async with (
        asyncio.timeout(120),
        survivor.session() as first,
        victim.session() as second,
        asyncio.TaskGroup() as tasks,
    ):
        sessions = [first, second]
        playing = [tasks.create_task(play(*each)) for each in enumerate(games)]
        troubles = tasks.create_task(wreak_havoc())
        await until(lambda: all(player.is_done for game in games for player in game.players))
        # Time for a late ruling to do its harm.
        await asyncio.sleep(1)
        for game in games:
            game.pgn = await final_pgn(first, game.id)
        for task in [troubles, *playing]:
            task.cancel()
    return games


@pytest.fixture(scope="module")
def games(tmp_path_factory):
    folder = tmp_path_factory.mktemp("fair")
    replica, site = Server(folder / "server.log"), Site(folder)
    gc.disable()  # A collection would stop all 400 players at once, on their own clocks.
    try:
        flags = [replica.address, "--leave-seconds", str(LEAVE_SECONDS)]
        return asyncio.run(play_all(replica, site.start(*flags), site.start(*flags)))
    finally:
        gc.enable()
        replica.kill()
        site.close()


def styles_that_ended_by(games, ending):
    return Counter(game.style for game in games if game.ending == ending)


def test_the_troubles_reached_the_games(games):
    assert len(games) == 200
    waits = [max(player.longest_wait for player in game.players) for game in games]
    assert sum(wait > BASE_SECONDS for wait in waits) > 150
    assert sum(player.was_cut_off for game in games for player in game.players) >= 200


def test_only_those_who_stopped_moving_lose_on_time(games):
    assert styles_that_ended_by(games, "TIMEOUT") == {"sleep": STYLES["sleep"]}


def test_nobody_is_charged_for_the_wait(games):
    overcharges = []
    for game in games:
        clocks = [node.clock() for node in read_pgn(game.pgn).mainline()]
        for ply in range(2, len(clocks)):
            charged = clocks[ply - 2] + INCREMENT_SECONDS - clocks[ply]
            used = game.players[ply % 2].seconds_used[ply]
            overcharges.append(charged - used - (BLIP_SECONDS if game.style == "blip" else 0))
    print(f"{len(overcharges)} moves, overcharged by at most {max(overcharges):.3f} s")
    assert len(overcharges) > 1000
    assert max(overcharges) < TRAVEL_SECONDS


def test_only_those_who_left_lose_for_leaving(games):
    assert styles_that_ended_by(games, "ABANDONMENT") == {"leave": STYLES["leave"]}
    assert {game.headers["Result"] for game in games if game.style == "leave"} == {"0-1"}


def test_no_announced_move_or_result_changes(games):
    results = {"1-0": "GAME_RESULT_WHITE_WINS", "0-1": "GAME_RESULT_BLACK_WINS"}
    for game in games:
        moves = [node.san() for node in read_pgn(game.pgn).mainline()]
        final = (results[game.headers["Result"]], f"TERMINATION_{game.ending}", moves)
        for player in game.players:
            plies = [state["ply"] for state in player.states]
            assert plies == sorted(plies), game.pgn
            is_over = False
            for state in player.states:
                assert state["moves"] == moves[: state["ply"]], game.pgn
                if is_over := is_over or state["result"] != ONGOING:
                    assert (state["result"], state["termination"], state["moves"]) == final
    assert styles_that_ended_by(games, "RESIGNATION")["quit"] == STYLES["quit"]


def test_a_duplicate_is_neither_played_nor_refused(games):
    players = [player for game in games if game.style == "steady" for player in game.players]
    assert [refusal for player in players for refusal in player.refusals] == []


def test_the_records_pass_an_audit(games, tmp_path):
    archive = tmp_path / "games.pgn"
    archive.write_text("\n".join(game.pgn for game in games))
    assert run(BINARY, "audit", "--ruleset", "lichess", archive).startswith("200 games")

"""Timed games with known verdicts, which use nothing that the last release lacks."""

import time
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from chessarbiter.v1 import play_pb2
from chessarbiter.v1.game_pb2 import GameResult, Termination

from callers import CALLERS
from node import repeating

START, BASE, INCREMENT, THOUGHT = 1_800_000_000, 300, 2, 5
# Morphy against the Duke of Brunswick and Count Isouard, Paris 1858.
OPERA = """
    e4 e5 Nf3 d6 d4 Bg4 dxe5 Bxf3 Qxf3 dxe5 Bc4 Nf6 Qb3 Qe7 Nc3 c6 Bg5 b5 Nxb5 cxb5 Bxb5+ Nbd7
    O-O-O Rd8 Rxd7 Rxd7 Rd1 Qe6 Bxd7+ Nxd7 Qb8+ Nxb8 Rd8#
"""
# Sam Loyd's.
STALEMATE = "e3 a5 Qh5 Ra6 Qxa5 h5 h4 Rah6 Qxc7 f6 Qxd7+ Kf7 Qxb7 Qd3 Qxb8 Qh7 Qxc8 Kg6 Qe6"
LONE_KING = "4k3/8/8/8/8/8/8/R3K3 w - - 0 1"
# The position, the moves, what happens after them, and the verdict.
GAMES = [
    ("", OPERA, None, "WHITE_WINS by CHECKMATE"),
    ("", STALEMATE, None, "DRAW by STALEMATE"),
    ("", "Nf3 Nf6 Ng1 Ng8 " * 2, "CLAIM_DRAW", "DRAW by THREEFOLD_REPETITION"),
    ("", "d4 d5 c4 e6", "RESIGN", "BLACK_WINS by RESIGNATION"),
    ("", "e4 c5 Nf3", "FLAG", "WHITE_WINS by TIMEOUT"),
    (LONE_KING, "Ra7 Kd8", "FLAG", "DRAW by TIMEOUT_VS_INSUFFICIENT_MATERIAL"),
]


def play(call, fen, moves, ending, verdict):
    clock = {"initial": {"seconds": BASE}, "increment": {"seconds": INCREMENT}}
    now = START
    game = call(
        "NewGame", fen=fen, rules={"ruleset": "RULESET_FIDE"}, time_control=clock, now=now
    ).game
    for ply, move in enumerate(moves.split()):
        now += THOUGHT
        reply = call("ApplyMove", game=game, move=move, expected_ply=ply, now=now)
        assert reply.move.san == move, reply
        left = reply.status.black_time_left if ply % 2 else reply.status.white_time_left
        game = reply.game
        if not game.outcome.termination:
            # Under FIDE's rules, the first move has its increment beforehand.
            assert left.seconds == BASE + INCREMENT + (ply // 2 + 1) * (INCREMENT - THOUGHT), reply

    if ending == "FLAG":
        game = call("Adjudicate", game=game, now=now + 2 * BASE).game
    elif ending:
        action = f"PLAYER_ACTION_{ending}"
        game = call("ApplyAction", game=game, player="COLOR_WHITE", action=action, now=now).game
    result = GameResult.Name(game.outcome.result).removeprefix("GAME_RESULT_")
    termination = Termination.Name(game.outcome.termination).removeprefix("TERMINATION_")
    assert f"{result} by {termination}" == verdict, game


class Table:
    """Plays the games through one caller, and counts."""

    def __init__(self, caller):
        self.caller = caller
        self.calls = self.verdicts = 0
        self.slowest = 0.0

    def call(self, rpc, now, **fields):
        time.sleep(0.05)
        request = getattr(play_pb2, f"{rpc}Request")(now={"seconds": now}, **fields)
        began = time.monotonic()
        reply = self.caller.call(rpc, request)
        self.slowest = max(self.slowest, time.monotonic() - began)
        self.calls += 1
        return reply

    def play_next(self):
        play(self.call, *GAMES[self.verdicts % len(GAMES)])
        self.verdicts += 1


def assert_a_pod_is_spare():
    time.sleep(0.5)
    assert Path("/etc/hosts").read_text().count("-headless.") >= 2


@contextmanager
def live_games():
    """Plays throughout a `with` block, which fails on a lost call, verdict or spare pod."""
    with ExitStack() as stack:
        tables = [Table(stack.enter_context(closing(caller()))) for caller in CALLERS * 3]
        with repeating(assert_a_pod_is_spare, *(table.play_next for table in tables), pause=0):
            yield
    for caller in CALLERS:
        own = [table for table in tables if type(table.caller) is caller]
        print(
            f"\n  {caller.__name__}: {sum(table.calls for table in own)} calls,",
            f"{sum(table.verdicts for table in own)} verdicts,",
            f"slowest call {max(table.slowest for table in own):.2f} s",
            end=" ",
        )

"""PGN against other programs: python-chess, pgn-extract, and a terminal."""

import io
import os
import pty
import random
import shutil
import subprocess
from contextlib import suppress
from datetime import timedelta
from itertools import accumulate

import chess
import chess.pgn
import pytest
from chessarbiter.v1 import game_pb2, pgn_pb2, play_pb2, rules_pb2

from harness import BINARY, TEST_DATA

LICHESS = rules_pb2.Rules(ruleset=rules_pb2.RULESET_LICHESS)
RESULTS = {
    "1-0": game_pb2.GAME_RESULT_WHITE_WINS,
    "0-1": game_pb2.GAME_RESULT_BLACK_WINS,
    "1/2-1/2": game_pb2.GAME_RESULT_DRAW,
    "*": game_pb2.GAME_RESULT_ONGOING,
}


def read_with_python_chess(text):
    stream = io.StringIO(text)
    records = list(iter(lambda: chess.pgn.read_game(stream), None))
    assert [record.errors for record in records if record.errors] == []
    return records


def rewrite_with_pgn_extract(text):
    """What it makes of the games. It must have nothing to say about them."""
    # Debian installs it among the games, which are not on every PATH.
    program = shutil.which("pgn-extract") or "/usr/games/pgn-extract"
    done = subprocess.run(
        [program, "--quiet"], input=text, capture_output=True, text=True, timeout=120
    )
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def assert_same_games(arbiter, games, records):
    for game, record in zip(games, records, strict=True):
        reply = arbiter.Adjudicate(play_pb2.AdjudicateRequest(game=game, include_history=True))
        ours = [
            (ply.move.uci, ply.time_left.ToMilliseconds() if ply.HasField("time_left") else None)
            for ply in reply.status.history
        ]
        theirs = [
            (node.move.uci(), None if node.clock() is None else round(node.clock() * 1000))
            for node in record.mainline()
        ]
        assert ours == theirs, record.headers
        assert reply.game.fen == record.end().board().fen()
        assert reply.status.result == RESULTS[record.headers["Result"]]


def assert_peers_read(arbiter, games, tags):
    requests = (
        pgn_pb2.ExportPgnRequest(game=game, tags=own) for game, own in zip(games, tags, strict=True)
    )
    text = "".join(arbiter.ExportPgn(request).pgn for request in requests)
    assert_same_games(arbiter, games, read_with_python_chess(text))
    # What pgn-extract writes is in turn PGN that we did not write.
    again = arbiter.ImportPgn(
        pgn_pb2.ImportPgnRequest(pgn=rewrite_with_pgn_extract(text), rules=LICHESS)
    )
    assert [imported.game for imported in again.games] == games


@pytest.fixture(scope="module")
def lichess(arbiter):
    text = (TEST_DATA / "lichess-games.pgn").read_text()
    return text, arbiter.ImportPgn(pgn_pb2.ImportPgnRequest(pgn=text, rules=LICHESS)).games


def test_lichess_games_import_as_python_chess_reads_them(arbiter, lichess):
    text, imported = lichess
    records = read_with_python_chess(text)
    assert len(imported) == 219
    assert [one for one in imported if one.HasField("error") or one.findings] == []
    assert [dict(one.tags) for one in imported] == [dict(record.headers) for record in records]
    assert_same_games(arbiter, [one.game for one in imported], records)


def test_peers_read_the_export_of_lichess_games(arbiter, lichess):
    _, imported = lichess
    assert_peers_read(arbiter, [one.game for one in imported], [one.tags for one in imported])


def random_game(arbiter, seed):
    """Standard, Chess960 or from a FEN; untimed, with stages, or with a delay and odds."""
    rng = random.Random(seed)
    board = [
        chess.Board(),
        chess.Board.from_chess960_pos(rng.randrange(960)),
        chess.Board("r3k2r/1P4p1/8/8/8/8/1p4P1/R3K2R b KQkq - 0 39"),
    ][seed % 3]
    variant = game_pb2.VARIANT_CHESS960 if board.chess960 else game_pb2.VARIANT_STANDARD
    hour, moment = timedelta(hours=1), timedelta(seconds=2)
    clock = [
        {"untimed": True},
        {
            "time_control": {
                "initial": hour,
                "increment": moment,
                "stages": [{"after_move": 40, "add": hour}],
            }
        },
        {
            "time_control": {"initial": hour, "delay": moment},
            "black_time_control": {"initial": hour / 20},
        },
    ][seed // 3 % 3]
    game = arbiter.NewGame(
        play_pb2.NewGameRequest(rules=LICHESS, variant=variant, fen=board.fen(), **clock)
    ).game
    for _ in range(rng.randrange(200)):
        if game.HasField("outcome"):
            break
        moves = list(board.legal_moves)
        move = rng.choice(
            [m for m in moves if board.is_castling(m) or board.is_en_passant(m)] or moves
        )
        elapsed = timedelta(milliseconds=rng.randrange(9000))
        game = arbiter.ApplyMove(
            play_pb2.ApplyMoveRequest(game=game, move=board.uci(move), elapsed=elapsed)
        ).game
        board.push(move)
    return game


def test_peers_read_the_export_of_random_games(arbiter):
    games = [random_game(arbiter, seed) for seed in range(45)]
    assert_peers_read(arbiter, games, [{"White": 'Réti "the" \\ ] {'}] * len(games))


def test_python_chess_reads_every_standard_time_control(arbiter):
    rng = random.Random(1)
    for _ in range(300):
        periods = [
            (rng.choice([1, 10, 40, 300]), rng.choice([1, 60, 180, 5400]), rng.choice([0, 10, 30]))
            for _ in range(rng.randint(1, 4))
        ]
        periods[-1] = (None, *periods[-1][1:])
        (_, initial, increment), *later = periods
        ends = accumulate(moves for moves, _, _ in periods[:-1])
        control = {
            "initial": timedelta(seconds=initial),
            "increment": timedelta(seconds=increment),
            "stages": [
                {"after_move": end, "add": {"seconds": add}, "increment": {"seconds": gain}}
                for end, (_, add, gain) in zip(ends, later, strict=True)
            ],
        }
        game = arbiter.NewGame(play_pb2.NewGameRequest(time_control=control)).game
        [record] = read_with_python_chess(
            arbiter.ExportPgn(pgn_pb2.ExportPgnRequest(game=game)).pgn
        )
        parts = record.time_control().parts
        assert [(part.moves, part.time, part.increment) for part in parts] == periods


def test_audit_draws_its_progress_on_a_terminal_only(tmp_path):
    archive = tmp_path / "games.pgn"
    archive.write_text("1. e4 e5 1-0\n" * 10)
    command, env = [BINARY, "audit", archive], os.environ | {"TERM": "xterm"}
    piped = subprocess.run(command, env=env, capture_output=True, timeout=120)
    assert (piped.stdout, piped.stderr) == (b"10 games, 0 with findings\nRules: fide (10)\n", b"")

    screen, terminal = pty.openpty()
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, stderr=terminal) as process:
        os.close(terminal)
        drawn = b""
        # Linux ends a terminal's output with an error.
        with suppress(OSError), os.fdopen(screen, "rb", buffering=0) as output:
            while part := output.read(4096):
                drawn += part
        assert process.stdout.read() == piped.stdout
    assert b"100%" in drawn

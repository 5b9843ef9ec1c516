"""The server against python-chess on random games, and against real games from Lichess."""

import random
from collections import Counter
from datetime import timedelta

import chess
import chess.pgn
import pytest
from chessarbiter.v1 import game_pb2, play_pb2, rules_pb2, status_pb2

from harness import TEST_DATA

LICHESS = rules_pb2.Rules(ruleset=rules_pb2.RULESET_LICHESS)
FULL = status_pb2.MOVE_DETAIL_FULL
RESULTS = {
    "1-0": game_pb2.GAME_RESULT_WHITE_WINS,
    "0-1": game_pb2.GAME_RESULT_BLACK_WINS,
    "1/2-1/2": game_pb2.GAME_RESULT_DRAW,
}


def occurrences(board):
    count = 1
    while board.is_repetition(count + 1):
        count += 1
    return count


def expected_termination(board):
    endings = [
        (board.is_checkmate(), game_pb2.TERMINATION_CHECKMATE),
        (board.is_stalemate(), game_pb2.TERMINATION_STALEMATE),
        (board.is_insufficient_material(), game_pb2.TERMINATION_INSUFFICIENT_MATERIAL),
        (board.is_fivefold_repetition(), game_pb2.TERMINATION_FIVEFOLD_REPETITION),
        (board.halfmove_clock >= 100, game_pb2.TERMINATION_FIFTY_MOVES),
    ]
    return next((name for holds, name in endings if holds), game_pb2.TERMINATION_UNSPECIFIED)


def assert_agrees(reply, board):
    status = reply.status
    assert reply.game.fen == board.fen()
    assert [(move.uci, move.san) for move in status.legal_moves] == sorted(
        (board.uci(move), board.san(move)) for move in board.legal_moves
    )
    assert (status.in_check, status.ply) == (board.is_check(), board.ply())
    assert status.repetition_count == occurrences(board)
    assert status.termination == expected_termination(board)


def pick(rng, board, undo_share):
    """A random move, leaning toward the rare kinds and toward going back, which repeats."""
    moves = list(board.legal_moves)
    rare = [move for move in moves if board.is_castling(move) or board.is_en_passant(move)]
    if rare and rng.random() < 0.5:
        return rng.choice(rare)
    if len(board.move_stack) >= 2 and rng.random() < undo_share:
        last = board.move_stack[-2]
        if (back := chess.Move(last.to_square, last.from_square)) in moves:
            return back
    return rng.choice(moves)


@pytest.mark.parametrize("chess960", [False, True])
def test_random_games_agree_on_every_ply(arbiter, chess960):
    endings = Counter()
    for seed in range(40):
        rng = random.Random(seed)
        request = play_pb2.NewGameRequest(rules=LICHESS, untimed=True, move_detail=FULL)
        board = chess.Board()
        if chess960:
            request.variant = game_pb2.VARIANT_CHESS960
            request.chess960_number = rng.randrange(960)
            board = chess.Board.from_chess960_pos(request.chess960_number)
        reply = arbiter.NewGame(request)
        assert_agrees(reply, board)
        while reply.status.result == game_pb2.GAME_RESULT_ONGOING:
            move = pick(rng, board, undo_share=0.7 if seed % 4 == 0 else 0.05)
            text = rng.choice([board.san, board.uci])(move)
            request = play_pb2.ApplyMoveRequest(game=reply.game, move=text, move_detail=FULL)
            reply = arbiter.ApplyMove(request)
            assert reply.move.san == board.san(move)
            board.push(move)
            assert_agrees(reply, board)
        endings[reply.status.termination] += 1
    assert len(endings) >= 4, endings


def replay(arbiter, record):
    """Plays a recorded game with its clocks, and returns the last reply."""
    initial, increment = (
        timedelta(seconds=int(n)) for n in record.headers["TimeControl"].split("+")
    )
    request = play_pb2.NewGameRequest(rules=LICHESS)
    request.time_control.increment = increment
    request.time_control.initial = initial
    request.black_time_control.CopyFrom(request.time_control)
    # A player who goes berserk in an arena has half the time and no increment.
    controls = [request.time_control, request.black_time_control]
    for control, first in zip(controls, record.mainline(), strict=False):
        if timedelta(seconds=first.clock()) < initial:
            control.initial, control.increment = timedelta(seconds=first.clock()), timedelta()

    reply = arbiter.NewGame(request)
    for ply, node in enumerate(record.mainline()):
        clock = reply.game.clock
        left = (clock.black_remaining if ply % 2 else clock.white_remaining).ToTimedelta()
        earned = controls[ply % 2].increment.ToTimedelta()
        used = max(left + earned - timedelta(seconds=node.clock()), timedelta())
        # The record has whole seconds, so a move with 0:00:00 left was made just in time.
        used = min(used, left - timedelta(microseconds=1))
        move = play_pb2.ApplyMoveRequest(
            game=reply.game, move=node.san(), elapsed=used, expected_ply=ply
        )
        reply = arbiter.ApplyMove(move)
        assert not reply.HasField("rejection"), (record.headers, reply.rejection)
    return reply


def run_out_of_time(arbiter, reply):
    if reply.status.clock_running:
        timer = play_pb2.AdjudicateRequest(game=reply.game, elapsed=reply.status.flag_in)
        return arbiter.Adjudicate(timer)
    # No clock runs before the first moves, so it is the site that flags a player who never came.
    assert reply.status.ply == 0
    penalty = play_pb2.ApplyActionRequest(
        game=reply.game,
        player=reply.status.turn,
        action=play_pb2.PLAYER_ACTION_ADD_TIME,
        amount=-reply.status.white_time_left.ToTimedelta(),
        elapsed=timedelta(),
    )
    return arbiter.ApplyAction(penalty)


def test_lichess_games_reach_their_recorded_endings(arbiter):
    games, decided = 0, Counter()
    with (TEST_DATA / "lichess-games.pgn").open() as pgn:
        while record := chess.pgn.read_game(pgn):
            games += 1
            reply = replay(arbiter, record)
            if record.headers["Termination"] == "Time forfeit":
                reply = run_out_of_time(arbiter, reply)
            if reply.status.result != game_pb2.GAME_RESULT_ONGOING:
                assert reply.status.result == RESULTS[record.headers["Result"]], record.headers
                decided[game_pb2.Termination.Name(reply.status.termination)] += 1
    print(dict(decided))
    assert (games, decided.total()) == (219, 120)

"""Seeded random games of each variant, against python-chess."""

import io
import random
from collections import Counter

import chess
import chess.pgn
import chess.variant
import pytest
from chessarbiter.v1 import game_pb2, pgn_pb2, play_pb2, rules_pb2, status_pb2

RULES = rules_pb2.Rules(ruleset=rules_pb2.RULESET_LICHESS)
FULL = status_pb2.MOVE_DETAIL_FULL
GAMES = 8
MAX_PLIES = 250
# Each board, and the ending that is its own.
VARIANTS = {
    "CRAZYHOUSE": (chess.variant.CrazyhouseBoard, "CHECKMATE"),
    "ANTICHESS": (chess.variant.AntichessBoard, "NO_PIECES_LEFT"),
    "ATOMIC": (chess.variant.AtomicBoard, "KING_EXPLODED"),
    "HORDE": (chess.variant.HordeBoard, "NO_PIECES_LEFT"),
    "KING_OF_THE_HILL": (chess.variant.KingOfTheHillBoard, "KING_ON_HILL"),
    "THREE_CHECK": (chess.variant.ThreeCheckBoard, "THIRD_CHECK"),
    "RACING_KINGS": (chess.variant.RacingKingsBoard, "RACE_FINISHED"),
}
# Lichess and python-chess draw other material in these; src/rules/variant/tests.rs has the cases.
OWN_MATERIAL = {"ANTICHESS", "ATOMIC", "HORDE"}


def is_mate(board):
    """python-chess calls any check mate once the variant has ended the game."""
    if board.is_variant_end() and board.is_check():
        return chess.Board(board.board_fen() + (" w" if board.turn else " b")).is_checkmate()
    return board.is_checkmate()


def expected_ending(variant, board):
    if is_mate(board):
        return "CHECKMATE", not board.turn
    if board.is_variant_end():
        is_blocked = variant == "ANTICHESS" and board.occupied_co[board.turn]
        return "STALEMATE" if is_blocked else VARIANTS[variant][1], board.outcome().winner
    if not any(board.legal_moves):
        return "STALEMATE", board.turn if variant == "ANTICHESS" else None
    if variant not in OWN_MATERIAL and board.is_insufficient_material():
        return "INSUFFICIENT_MATERIAL", None
    if board.is_fivefold_repetition():
        return "FIVEFOLD_REPETITION", None
    if variant != "CRAZYHOUSE" and board.halfmove_clock >= 100:
        return "FIFTY_MOVES", None
    return "UNSPECIFIED", None


def san(board, move):
    text = board.san(move)
    return f"P{text}" if text.startswith("@") else text


def assert_agrees(variant, reply, board):
    status = reply.status
    assert reply.game.fen == board.fen()
    assert [(move.uci, move.san) for move in status.legal_moves] == sorted(
        (move.uci(), san(board, move)) for move in board.legal_moves
    ), board.fen()
    assert status.in_check == board.is_check()
    assert board.is_repetition(status.repetition_count), board.fen()
    assert not board.is_repetition(status.repetition_count + 1), board.fen()

    ending = game_pb2.Termination.Name(status.termination).removeprefix("TERMINATION_")
    winner = {game_pb2.COLOR_WHITE: chess.WHITE, game_pb2.COLOR_BLACK: chess.BLACK}
    expected = expected_ending(variant, board)
    if variant in OWN_MATERIAL and ending == "INSUFFICIENT_MATERIAL":
        assert expected == ("UNSPECIFIED", None), board.fen()
    else:
        assert (ending, winner.get(status.winner)) == expected, board.fen()
    return ending


def pick(rng, board, undo_share):
    """A random move, leaning toward the rare kinds, captures and going back."""
    moves = list(board.legal_moves)
    rare = [move for move in moves if board.is_castling(move) or board.is_en_passant(move)]
    captures = [move for move in moves if board.is_capture(move)]
    last = board.move_stack[-2:-1]
    back = [chess.Move(move.to_square, move.from_square) for move in last]
    back = [move for move in back if move in moves]
    for kind, share in [(rare, 0.5), (back, undo_share), (captures, 0.3 if board.turn else 0.8)]:
        if kind and rng.random() < share:
            return rng.choice(kind)
    return rng.choice(moves)


@pytest.mark.parametrize("variant", VARIANTS)
def test_random_games_agree_on_every_ply(arbiter, variant):
    endings = Counter()
    for seed in range(GAMES):
        rng, board = random.Random(seed), VARIANTS[variant][0]()
        # Every other game is trimmed, which must change no verdict.
        request = play_pb2.NewGameRequest(
            variant=f"VARIANT_{variant}",
            rules=RULES,
            untimed=True,
            move_detail=FULL,
            trim_history=seed % 2 == 1,
        )
        reply = arbiter.NewGame(request)
        while (ending := assert_agrees(variant, reply, board)) == "UNSPECIFIED":
            if board.ply() == MAX_PLIES:
                break
            move = pick(rng, board, undo_share=0.7 if seed % 3 == 0 else 0.05)
            text = rng.choice([board.san, board.uci])(move)
            request = play_pb2.ApplyMoveRequest(game=reply.game, move=text, move_detail=FULL)
            reply = arbiter.ApplyMove(request)
            assert reply.move.san == san(board, move)
            board.push(move)
        endings[ending] += 1
    print(dict(endings))
    assert endings[VARIANTS[variant][1]] > 0, endings


@pytest.mark.parametrize("variant", [it for it in VARIANTS if it not in ("HORDE", "RACING_KINGS")])
def test_chess960_starts_agree_and_go_through_pgn(arbiter, variant):
    castlings = 0
    for seed in range(GAMES):
        rng, board = random.Random(seed), VARIANTS[variant][0](chess960=True)
        board.set_chess960_pos(number := rng.randrange(960))
        if variant == "ANTICHESS":
            board.castling_rights = chess.BB_EMPTY
        request = play_pb2.NewGameRequest(
            variant=f"VARIANT_{variant}",
            chess960_number=number,
            rules=RULES,
            untimed=True,
            move_detail=FULL,
        )
        reply = arbiter.NewGame(request)
        while assert_agrees(variant, reply, board) == "UNSPECIFIED" and board.ply() < 50:
            move = pick(rng, board, undo_share=0.05)
            castlings += board.is_castling(move)
            text = rng.choice([board.san, board.uci])(move)
            request = play_pb2.ApplyMoveRequest(game=reply.game, move=text, move_detail=FULL)
            reply = arbiter.ApplyMove(request)
            board.push(move)

        pgn = arbiter.ExportPgn(pgn_pb2.ExportPgnRequest(game=reply.game)).pgn
        (again,) = arbiter.ImportPgn(pgn_pb2.ImportPgnRequest(pgn=pgn)).games
        assert (again.game, list(again.findings)) == (reply.game, []), pgn
        # python-chess knows no name for these forms, and goes by the FEN.
        assert ' 960"]' in pgn
        theirs = chess.pgn.read_game(io.StringIO(pgn.replace(' 960"]', '"]')))
        assert theirs.end().board().fen() == board.fen(), pgn
    assert castlings > 0 or variant == "ANTICHESS"

"""Seeded random matches, against two crazyhouse boards of python-chess that pass on captures."""

import random

import chess
import chess.variant
from chessarbiter.v1 import game_pb2, pgn_pb2, play_pb2

from test_variants import FULL, pick, san

MATCHES = 6
MAX_MOVES = 200
NAMES = ["BOARD_A", "BOARD_B"]


def push(board, other, move):
    pocket = board.pockets[board.turn]
    before = pocket.copy()
    board.push(move)
    for piece in chess.PIECE_TYPES:
        if pocket.count(piece) > before.count(piece):
            pocket.remove(piece)
            other.pockets[board.turn].add(piece)


def is_mate(board):
    """No piece that the partner might pass would help."""
    helped = board.copy(stack=False)
    helped.pockets[board.turn].add(chess.KNIGHT)
    return helped.is_checkmate()


def assert_agrees(status, board, other):
    assert status.fen == board.fen()
    winners = [not board.turn] * is_mate(board) + [other.turn] * is_mate(other)
    colors = [game_pb2.COLOR_WHITE if it else game_pb2.COLOR_BLACK for it in winners]
    assert [status.winner] == (colors or [game_pb2.COLOR_UNSPECIFIED]), board.fen()
    ending = "CHECKMATE" if is_mate(board) else "PARTNER_BOARD" if winners else "UNSPECIFIED"
    assert game_pb2.Termination.Name(status.termination) == f"TERMINATION_{ending}"
    if not winners:
        expected = sorted(move.uci() for move in board.legal_moves)
        assert [move.uci for move in status.legal_moves] == expected, board.fen()


def test_random_matches_agree_and_go_through_bpgn(arbiter):
    mates = 0
    for seed in range(MATCHES):
        rng = random.Random(seed)
        number = rng.randrange(960) if seed % 2 else None
        boards = [chess.variant.CrazyhouseBoard(chess960=number is not None) for _ in NAMES]
        for board in boards if number is not None else []:
            board.set_chess960_pos(number)
        request = play_pb2.NewGameRequest(
            variant="VARIANT_BUGHOUSE", chess960_number=number, untimed=True
        )
        reply = arbiter.NewGame(request)
        for _ in range(MAX_MOVES):
            able = [index for index in (0, 1) if any(boards[index].legal_moves)]
            if not able or reply.status.result != game_pb2.GAME_RESULT_ONGOING:
                break
            index = rng.choice(able)
            board, other = boards[index], boards[1 - index]
            move = pick(rng, board, undo_share=0)
            request = play_pb2.ApplyMoveRequest(
                game=reply.game, board=NAMES[index], move=board.uci(move), move_detail=FULL
            )
            reply = arbiter.ApplyMove(request)
            assert reply.move.san.rstrip("+#") == san(board, move).rstrip("+#")
            push(board, other, move)
            assert reply.move.san.endswith("#") == is_mate(board)
            assert_agrees(reply.status, board, other)
            assert_agrees(reply.status.partner, other, board)
        mates += any(map(is_mate, boards))

        pgn = arbiter.ExportPgn(pgn_pb2.ExportPgnRequest(game=reply.game)).pgn
        (again,) = arbiter.ImportPgn(pgn_pb2.ImportPgnRequest(pgn=pgn)).games
        assert (again.game, list(again.findings)) == (reply.game, []), pgn
    assert mates > 0

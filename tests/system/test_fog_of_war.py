"""Seeded random games of fog of war, against OpenSpiel's dark_chess."""

import random

import chess
import pyspiel
from chessarbiter.v1 import game_pb2, pgn_pb2, play_pb2, rules_pb2

GAMES = 12
# OpenSpiel draws by both counts at once.
RULES = rules_pb2.Rules(threefold="DRAW_MODE_AUTOMATIC", fifty_moves="DRAW_MODE_AUTOMATIC")
BOARD_ORDER = [file + rank for rank in "87654321" for file in "abcdefgh"]


def squares(board):
    """What a FEN's first field has on each square. OpenSpiel writes `?` on a hidden one."""
    cells = "".join("." * int(c) if c.isdigit() else c for c in board.replace("/", ""))
    return dict(zip(BOARD_ORDER, cells, strict=True))


def observation(state, player):
    fields = str(state).split()
    if player != state.current_player() and fields[3] != "-":
        # OpenSpiel would let the waiting player take their own pawn en passant, and see behind it.
        fields[3] = "-"
        state = pyspiel.load_game("dark_chess", {"fen": " ".join(fields)}).new_initial_state()
    return squares(state.observation_string(player).split()[0])


def moves_of(state):
    """Each action by its UCI."""
    board = pyspiel.load_game("chess").new_initial_state(str(state)).board()
    moves = {pyspiel.chess.action_to_move(it, board).to_lan(): it for it in state.legal_actions()}
    assert len(moves) == len(state.legal_actions())
    return moves


def assert_views_agree(reply, state, moves):
    # OpenSpiel's player 0 is Black.
    for player, view in enumerate([reply.views.black, reply.views.white]):
        seen = observation(state, player)
        assert list(view.visible_squares) == sorted(it for it in seen if seen[it] != "?"), state
        assert squares(view.board) == {it: seen[it].replace("?", ".") for it in seen}, state
        own = {it for it in seen if seen[it] in ("pnbrqk", "PNBRQK")[player]}
        # A castling move also has the rook's square.
        steps = {(it.from_square, to) for it in view.destinations for to in it.to_squares}
        expected = {(uci[:2], uci[2:4]) for uci in moves if player == state.current_player()}
        assert {step for step in steps if step[1] not in own} == expected, state


def test_views_moves_and_endings_agree_and_go_through_pgn(arbiter):
    kinds = set()
    for seed in range(GAMES):
        rng, state = random.Random(seed), pyspiel.load_game("dark_chess").new_initial_state()
        request = play_pb2.NewGameRequest(variant="VARIANT_FOG_OF_WAR", rules=RULES, untimed=True)
        reply = arbiter.NewGame(request)
        while not state.is_terminal():
            moves, board = moves_of(state), chess.Board(str(state))
            assert_views_agree(reply, state, moves)
            rare = {
                uci: kind.__name__
                for uci in moves
                for kind in (board.is_castling, board.is_en_passant)
                if kind(chess.Move.from_uci(uci))
            }
            uci = rng.choice(sorted(rare if rare and rng.random() < 0.5 else moves))
            kinds.add(rare.get(uci, "promotion" if len(uci) == 5 else "plain"))
            reply = arbiter.ApplyMove(play_pb2.ApplyMoveRequest(game=reply.game, move=uci))
            assert not reply.HasField("rejection"), (state, uci)
            state.apply_action(moves[uci])
            if not state.is_terminal():
                assert not reply.game.HasField("outcome"), state
        black, _ = state.returns()
        winner = {1: game_pb2.COLOR_BLACK, -1: game_pb2.COLOR_WHITE, 0: game_pb2.COLOR_UNSPECIFIED}
        assert reply.status.winner == winner[black], state
        assert not black or reply.status.termination == game_pb2.TERMINATION_KING_CAPTURED

        pgn = arbiter.ExportPgn(pgn_pb2.ExportPgnRequest(game=reply.game)).pgn
        (again,) = arbiter.ImportPgn(pgn_pb2.ImportPgnRequest(pgn=pgn)).games
        assert (again.game, list(again.findings)) == (reply.game, []), pgn
    assert kinds == {"is_castling", "is_en_passant", "promotion", "plain"}

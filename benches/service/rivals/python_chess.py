"""ApplyMove as a team would write it with python-chess and grpcio, through their public APIs.

It covers what the benchmark sends: standard chess under the house rules, moves in UCI, and a clock
with an increment, driven by `now`. It does not explain why a move is illegal.
"""

import json
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import chess
import grpc
from chessarbiter.v1 import game_pb2, service_pb2_grpc, status_pb2
from chessarbiter.v1.play_pb2 import ApplyMoveRequest, ApplyMoveResponse

COLORS = {chess.WHITE: game_pb2.COLOR_WHITE, chess.BLACK: game_pb2.COLOR_BLACK}
WINS = {
    chess.WHITE: game_pb2.GAME_RESULT_WHITE_WINS,
    chess.BLACK: game_pb2.GAME_RESULT_BLACK_WINS,
}
WINNERS = {result: COLORS[color] for color, result in WINS.items()}
PIECES = {
    None: status_pb2.PIECE_UNSPECIFIED,
    chess.PAWN: status_pb2.PIECE_PAWN,
    chess.KNIGHT: status_pb2.PIECE_KNIGHT,
    chess.BISHOP: status_pb2.PIECE_BISHOP,
    chess.ROOK: status_pb2.PIECE_ROOK,
    chess.QUEEN: status_pb2.PIECE_QUEEN,
    chess.KING: status_pb2.PIECE_KING,
}
DRAW_OFFERS = 3


@dataclass
class Table:
    """A board, with the one count that the house rules keep differently from python-chess."""

    board: chess.Board
    quiet_plies: int

    def push(self, move: chess.Move) -> None:
        self.quiet_plies = 0 if self.board.is_capture(move) else self.quiet_plies + 1
        self.board.push(move)


class Arbiter(service_pb2_grpc.ArbiterServiceServicer):
    def ApplyMove(
        self, request: ApplyMoveRequest, context: grpc.ServicerContext
    ) -> ApplyMoveResponse:
        try:
            return apply_move(request)
        except ValueError as error:
            context.abort(grpc.StatusCode.INVALID_ARGUMENT, str(error))


def apply_move(request: ApplyMoveRequest) -> ApplyMoveResponse:
    reply = ApplyMoveResponse(game=request.game)
    game, clock = reply.game, reply.game.clock
    table = replay(game)
    board = table.board
    remaining = clock.white_remaining if board.turn else clock.black_remaining
    used = max(0, request.now.ToNanoseconds() - clock.turn_start_time.ToNanoseconds())

    judge(table, game)
    if game.HasField("outcome"):
        reply.rejection.reason = status_pb2.REJECTION_REASON_GAME_OVER
    elif request.HasField("expected_ply") and request.expected_ply != board.ply():
        reply.rejection.reason = status_pb2.REJECTION_REASON_STALE
    elif used >= remaining.ToNanoseconds():
        reply.rejection.reason = status_pb2.REJECTION_REASON_TIME_EXPIRED
        if len(game.moves) >= 2:
            clock.readings.entries.add(ply=board.ply() - 1, time_left=remaining)
        remaining.FromNanoseconds(0)
        game.outcome.CopyFrom(flag_fall(board))
    elif request.player and request.player != COLORS[board.turn]:
        reply.rejection.reason = status_pb2.REJECTION_REASON_NOT_YOUR_TURN
    else:
        move = board.parse_uci(request.move)
        describe(board, move, reply.move)
        table.push(move)
        game.moves.append(move.uci())
        clock.remaining_before_move.append(remaining)
        increment = clock.time_control.increment.ToNanoseconds()
        remaining.FromNanoseconds(remaining.ToNanoseconds() - used + increment)
        clock.turn_start_time.FromNanoseconds(clock.turn_start_time.ToNanoseconds() + used)
        used = 0
        judge(table, game)

    game.fen = board.fen()
    game.variant = game_pb2.VARIANT_STANDARD
    write_status(table, game, reply.status)
    write_times(board.turn, game, used, reply.status)
    write_legal_moves(board, request.move_detail, reply.status)
    return reply


def replay(game: game_pb2.Game) -> Table:
    standard = game.initial_fen in ("", chess.STARTING_FEN)
    board = chess.Board() if standard else chess.Board(game.initial_fen)
    table = Table(board, board.halfmove_clock)
    for uci in game.moves:
        table.push(board.parse_uci(uci))
    if game.fen and game.fen.split()[:4] != board.epd().split():
        raise ValueError("game.fen is not where game.moves lead")
    return table


def judge(table: Table, game: game_pb2.Game) -> None:
    if game.HasField("outcome"):
        return
    board = table.board
    result = game_pb2.GAME_RESULT_DRAW
    if not board.legal_moves:
        if board.is_check():
            result, termination = WINS[not board.turn], game_pb2.TERMINATION_CHECKMATE
        else:
            termination = game_pb2.TERMINATION_STALEMATE
    elif cannot_win(board, chess.WHITE) and cannot_win(board, chess.BLACK):
        termination = game_pb2.TERMINATION_INSUFFICIENT_MATERIAL
    elif board.is_repetition(3) and repeated_in_a_row(board):
        termination = game_pb2.TERMINATION_THREEFOLD_REPETITION
    elif table.quiet_plies >= 100:
        termination = game_pb2.TERMINATION_FIFTY_MOVES
    else:
        return
    game.outcome.result, game.outcome.termination = result, termination


def cannot_win(board: chess.Board, color: chess.Color) -> bool:
    men = board.occupied_co[color] & ~board.kings
    if men & ~board.knights:
        return men.bit_count() == 1 and bool(men & board.bishops)
    return men.bit_count() <= 2


def repeated_in_a_row(board: chess.Board) -> bool:
    moves, earlier = board.move_stack, board.copy()
    positions = [earlier.epd()]
    for _ in range(min(board.halfmove_clock, len(moves))):
        earlier.pop()
        positions.append(earlier.epd())
    return any(
        positions[0] == positions[n] == positions[2 * n] and moves[-n:] == moves[-2 * n : -n]
        for n in range(1, (len(positions) + 1) // 2)
    )


def flag_fall(board: chess.Board) -> game_pb2.Outcome:
    outcome = game_pb2.Outcome(player=COLORS[board.turn])
    if cannot_win(board, not board.turn):
        outcome.result = game_pb2.GAME_RESULT_DRAW
        outcome.termination = game_pb2.TERMINATION_TIMEOUT_VS_INSUFFICIENT_MATERIAL
    else:
        outcome.result, outcome.termination = WINS[not board.turn], game_pb2.TERMINATION_TIMEOUT
    return outcome


def write_status(table: Table, game: game_pb2.Game, status: status_pb2.GameStatus) -> None:
    board = table.board
    status.result = game.outcome.result or game_pb2.GAME_RESULT_ONGOING
    status.termination = game.outcome.termination
    status.winner = WINNERS.get(status.result, game_pb2.COLOR_UNSPECIFIED)
    to_move = f"{chess.COLOR_NAMES[board.turn].title()} to move."
    status.message = "The game is over." if game.HasField("outcome") else to_move
    status.turn = COLORS[board.turn]
    status.ply = board.ply()
    status.in_check = board.is_check()
    status.fen, status.language_code = game.fen, "en"
    status.last_move = game.moves[-1] if game.moves else ""
    if status.in_check:
        (king,) = board.pieces(chess.KING, board.turn)
        status.checked_square = chess.square_name(king)
    status.repetition_count = 1
    while board.is_repetition(status.repetition_count + 1):
        status.repetition_count += 1
    status.quiet_plies = table.quiet_plies
    status.white_offers_left = DRAW_OFFERS - game.draw_offers.white_made
    status.black_offers_left = DRAW_OFFERS - game.draw_offers.black_made


def write_times(
    turn: chess.Color, game: game_pb2.Game, used: int, status: status_pb2.GameStatus
) -> None:
    status.white_time_left.CopyFrom(game.clock.white_remaining)
    status.black_time_left.CopyFrom(game.clock.black_remaining)
    if game.HasField("outcome"):
        return
    shown = status.white_time_left if turn else status.black_time_left
    remaining = shown.ToNanoseconds()
    shown.FromNanoseconds(remaining - used)
    status.clock_running = True
    status.flag_in.CopyFrom(shown)
    status.flag_time.FromNanoseconds(game.clock.turn_start_time.ToNanoseconds() + remaining)


def write_legal_moves(
    board: chess.Board, detail: status_pb2.MoveDetail.ValueType, status: status_pb2.GameStatus
) -> None:
    if detail == status_pb2.MOVE_DETAIL_UCI:
        for uci in sorted(move.uci() for move in board.legal_moves):
            status.legal_moves.add(uci=uci)
    elif detail == status_pb2.MOVE_DETAIL_FULL:
        for move in sorted(board.legal_moves, key=chess.Move.uci):
            describe(board, move, status.legal_moves.add())


def describe(board: chess.Board, move: chess.Move, out: status_pb2.Move) -> None:
    uci, san = move.uci(), board.san(move)
    out.uci, out.san, out.from_square, out.to_square = uci, san, uci[:2], uci[2:4]
    out.local_san = san
    out.piece = PIECES[board.piece_type_at(move.from_square)]
    out.captured = PIECES[board.piece_type_at(move.to_square)]
    out.promotion = PIECES[move.promotion]
    out.check, out.checkmate = san[-1] in "+#", san[-1] == "#"
    if board.is_en_passant(move):
        out.captured, out.en_passant_square = status_pb2.PIECE_PAWN, uci[2] + uci[1]
    elif board.is_castling(move):
        kingside, rank = board.is_kingside_castling(move), uci[1]
        castling = out.castling
        castling.side = (
            status_pb2.CASTLING_SIDE_KINGSIDE if kingside else status_pb2.CASTLING_SIDE_QUEENSIDE
        )
        castling.king_to = out.to_square
        castling.rook_from = ("h" if kingside else "a") + rank
        castling.rook_to = ("f" if kingside else "d") + rank


def main() -> None:
    server = grpc.server(ThreadPoolExecutor(max_workers=10))
    # The stubs call every RPC abstract; at run time the others answer UNIMPLEMENTED.
    arbiter = Arbiter()  # type: ignore[abstract]
    service_pb2_grpc.add_ArbiterServiceServicer_to_server(arbiter, server)
    port = server.add_insecure_port("127.0.0.1:0")
    server.start()
    print(json.dumps({"message": "listening", "address": f"127.0.0.1:{port}"}), file=sys.stderr)
    server.wait_for_termination()


if __name__ == "__main__":
    main()

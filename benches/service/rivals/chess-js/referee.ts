// ApplyMove on chess.js. It covers what the benchmark sends: standard chess under the house rules,
// moves in UCI, and a clock with an increment, driven by `now`. It does not explain why a move is
// illegal.

import { type Chess, DEFAULT_POSITION, type Move as ChessMove } from "chess.js";

import type { ApplyMoveRequest__Output } from "./generated/chessarbiter/v1/ApplyMoveRequest";
import type { ApplyMoveResponse } from "./generated/chessarbiter/v1/ApplyMoveResponse";
import type { GameStatus } from "./generated/chessarbiter/v1/GameStatus";
import type { Move } from "./generated/chessarbiter/v1/Move";
import type { MoveDetail } from "./generated/chessarbiter/v1/MoveDetail";
import type { Outcome } from "./generated/chessarbiter/v1/Outcome";
import { COLORS, positionOf, Table } from "./table";

const PIECES = {
  p: "PIECE_PAWN",
  n: "PIECE_KNIGHT",
  b: "PIECE_BISHOP",
  r: "PIECE_ROOK",
  q: "PIECE_QUEEN",
  k: "PIECE_KING",
} as const;
const REMAINING = { w: "whiteRemaining", b: "blackRemaining" } as const;
const TIME_LEFT = { w: "whiteTimeLeft", b: "blackTimeLeft" } as const;
const DRAW_OFFERS = 3;

/** A Duration or a Timestamp. */
interface Time {
  seconds: number;
  nanos: number;
}

export function applyMove(request: ApplyMoveRequest__Output): ApplyMoveResponse {
  const { game } = request;
  const clock = game?.clock;
  if (!game || !clock) throw new Error("game.clock is required");

  const table = new Table(game.initialFen || DEFAULT_POSITION);
  for (const uci of game.moves) table.play(uci);
  if (game.fen && positionOf(game.fen) !== table.positions.at(-1)) {
    throw new Error("game.fen is not where game.moves lead");
  }

  const { chess } = table;
  const mover = chess.turn();
  const remaining = millis(clock[REMAINING[mover]]);
  let used = Math.max(0, millis(request.now) - millis(clock.turnStartTime));
  let outcome = game.outcome ?? table.ending();
  const reply: ApplyMoveResponse = {};

  if (outcome) {
    reply.rejection = { reason: "REJECTION_REASON_GAME_OVER" };
  } else if (request.expectedPly !== undefined && request.expectedPly !== table.ply()) {
    reply.rejection = { reason: "REJECTION_REASON_STALE" };
  } else if (used >= remaining) {
    reply.rejection = { reason: "REJECTION_REASON_TIME_EXPIRED" };
    if (game.moves.length >= 2) {
      const entries = [{ ply: table.ply() - 1, timeLeft: time(remaining) }];
      clock.readings = { entries, unknown: null };
    }
    clock[REMAINING[mover]] = time(0);
    outcome = table.flagFall();
  } else if (request.player !== "COLOR_UNSPECIFIED" && request.player !== COLORS[mover]) {
    reply.rejection = { reason: "REJECTION_REASON_NOT_YOUR_TURN" };
  } else {
    reply.move = describe(table.play(request.move));
    clock.remainingBeforeMove.push(time(remaining));
    clock[REMAINING[mover]] = time(remaining - used + millis(clock.timeControl?.increment));
    clock.turnStartTime = time(millis(clock.turnStartTime) + used);
    used = 0;
    outcome = table.ending();
  }

  const status: GameStatus = {
    ...standing(table, outcome),
    whiteOffersLeft: DRAW_OFFERS - (game.drawOffers?.whiteMade ?? 0),
    blackOffersLeft: DRAW_OFFERS - (game.drawOffers?.blackMade ?? 0),
    whiteTimeLeft: clock.whiteRemaining,
    blackTimeLeft: clock.blackRemaining,
    legalMoves: legalMoves(chess, request.moveDetail),
  };
  if (!outcome) {
    const stored = millis(clock[REMAINING[chess.turn()]]);
    status.clockRunning = true;
    status.flagIn = status[TIME_LEFT[chess.turn()]] = time(stored - used);
    status.flagTime = time(millis(clock.turnStartTime) + stored);
  }
  const variant = "VARIANT_STANDARD";
  reply.game = { ...game, fen: status.fen, moves: table.moves, variant, outcome };
  reply.status = status;
  return reply;
}

function standing(table: Table, outcome: Outcome | null): GameStatus {
  const turn = table.chess.turn();
  const inCheck = table.chess.inCheck();
  return {
    result: outcome?.result ?? "GAME_RESULT_ONGOING",
    termination: outcome?.termination,
    winner: winner(outcome),
    message: outcome ? "The game is over." : `${turn === "w" ? "White" : "Black"} to move.`,
    turn: COLORS[turn],
    ply: table.ply(),
    inCheck,
    checkedSquare: inCheck ? table.chess.findPiece({ type: "k", color: turn })[0] : undefined,
    fen: table.chess.fen(),
    lastMove: table.moves.at(-1),
    languageCode: "en",
    repetitionCount: table.repetitions(),
    quietPlies: table.quietPlies,
  };
}

function winner(outcome: Outcome | null): GameStatus["winner"] {
  if (outcome?.result === "GAME_RESULT_WHITE_WINS") return COLORS.w;
  return outcome?.result === "GAME_RESULT_BLACK_WINS" ? COLORS.b : undefined;
}

function legalMoves(chess: Chess, detail: MoveDetail): Move[] {
  if (detail !== "MOVE_DETAIL_UCI" && detail !== "MOVE_DETAIL_FULL") return [];
  // Only the verbose list names squares; the plain one is SAN.
  const moves = chess.moves({ verbose: true }).sort((a, b) => (a.lan < b.lan ? -1 : 1));
  return detail === "MOVE_DETAIL_FULL" ? moves.map(describe) : moves.map(({ lan }) => ({ uci: lan }));
}

function describe(move: ChessMove): Move {
  const described: Move = {
    uci: move.lan,
    san: move.san,
    localSan: move.san,
    fromSquare: move.from,
    toSquare: move.to,
    piece: PIECES[move.piece],
    captured: move.captured && PIECES[move.captured],
    promotion: move.promotion && PIECES[move.promotion],
    check: /[+#]$/.test(move.san),
    checkmate: move.san.endsWith("#"),
  };
  const rank = move.from[1];
  if (move.isEnPassant()) described.enPassantSquare = move.to[0] + rank;
  if (move.isKingsideCastle() || move.isQueensideCastle()) {
    const kingside = move.isKingsideCastle();
    described.castling = {
      side: kingside ? "CASTLING_SIDE_KINGSIDE" : "CASTLING_SIDE_QUEENSIDE",
      kingTo: move.to,
      rookFrom: (kingside ? "h" : "a") + rank,
      rookTo: (kingside ? "f" : "d") + rank,
    };
  }
  return described;
}

function millis(value: Time | null | undefined): number {
  return value ? value.seconds * 1000 + value.nanos / 1e6 : 0;
}

function time(millis: number): Time {
  return { seconds: Math.floor(millis / 1000), nanos: Math.round((millis % 1000) * 1e6) };
}

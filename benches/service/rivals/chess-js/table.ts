// A chess.js board, through its public API, with the house rules' endings.

import { Chess, type Color, type Move } from "chess.js";

import type { Outcome } from "./generated/chessarbiter/v1/Outcome";

export const COLORS = { w: "COLOR_WHITE", b: "COLOR_BLACK" } as const;
const LOSSES = { w: "GAME_RESULT_BLACK_WINS", b: "GAME_RESULT_WHITE_WINS" } as const;
const CANNOT_WIN = new Set(["k", "bk", "kn", "knn"]);

/** A FEN without its two counters. */
export function positionOf(fen: string): string {
  return fen.split(" ", 4).join(" ");
}

export class Table {
  readonly chess: Chess;
  readonly moves: string[] = [];
  readonly positions: string[];
  quietPlies: number;

  constructor(fen: string) {
    this.chess = new Chess(fen);
    this.positions = [positionOf(fen)];
    this.quietPlies = Number(fen.split(" ")[4]);
  }

  /** Throws if the move is illegal. */
  play(uci: string): Move {
    const move = this.chess.move({ from: uci.slice(0, 2), to: uci.slice(2, 4), promotion: uci[4] });
    this.moves.push(move.lan);
    this.positions.push(positionOf(move.after));
    this.quietPlies = move.captured ? 0 : this.quietPlies + 1;
    return move;
  }

  ply(): number {
    return 2 * (this.chess.moveNumber() - 1) + (this.chess.turn() === "b" ? 1 : 0);
  }

  repetitions(): number {
    const now = this.positions.at(-1);
    return this.positions.filter((position) => position === now).length;
  }

  ending(): Outcome | null {
    const result = "GAME_RESULT_DRAW";
    if (this.chess.isCheckmate()) {
      return { result: LOSSES[this.chess.turn()], termination: "TERMINATION_CHECKMATE" };
    }
    if (this.chess.isStalemate()) return { result, termination: "TERMINATION_STALEMATE" };
    if (this.cannotWin("w") && this.cannotWin("b")) {
      return { result, termination: "TERMINATION_INSUFFICIENT_MATERIAL" };
    }
    if (this.repeatedInARow()) return { result, termination: "TERMINATION_THREEFOLD_REPETITION" };
    if (this.quietPlies >= 100) return { result, termination: "TERMINATION_FIFTY_MOVES" };
    return null;
  }

  flagFall(): Outcome {
    const turn = this.chess.turn();
    const player = COLORS[turn];
    if (this.cannotWin(turn === "w" ? "b" : "w")) {
      const termination = "TERMINATION_TIMEOUT_VS_INSUFFICIENT_MATERIAL";
      return { result: "GAME_RESULT_DRAW", termination, player };
    }
    return { result: LOSSES[turn], termination: "TERMINATION_TIMEOUT", player };
  }

  private cannotWin(color: Color): boolean {
    const squares = this.chess.board().flat();
    const men = squares.flatMap((man) => (man?.color === color ? [man.type] : []));
    return CANNOT_WIN.has(men.sort().join(""));
  }

  private repeatedInARow(): boolean {
    const { moves, positions } = this;
    const end = moves.length;
    for (let n = 1; 2 * n <= end; n++) {
      if (
        positions[end - n] === positions[end] &&
        positions[end - 2 * n] === positions[end] &&
        moves.slice(-n).join() === moves.slice(-2 * n, -n).join()
      ) {
        return true;
      }
    }
    return false;
  }
}

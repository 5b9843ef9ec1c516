// Draws the position and turns two squares into a move. Hints are the server's legal moves, and a
// move that is not among them is sent all the same, for the server to say what is wrong with it.

import { enableDragging, squareAt } from "./drag.js";
import { Grid } from "./grid.js";
import { label } from "./language.js";
import { colorOf, pieceImage, piecesOf } from "./pieces.js";
import { askPromotion } from "./promotion.js";

/** @import { Piece } from "./pieces.js" */
/** @import { Ruling } from "./types.js" */

export class Board {
  #grid = new Grid();
  /** @type {Ruling | undefined} */
  #ruling;
  /** @type {Map<string, Piece>} */
  #pieces = new Map();
  /** @type {string | undefined} */
  #selected;
  #onMove;

  /**
   * @param {HTMLElement} container
   * @param {(uci: string) => void} onMove
   */
  constructor(container, onMove) {
    this.#onMove = onMove;
    container.append(this.#grid.element);
    container.addEventListener("click", ({ target }) => this.#touch(squareAt(target)));
    container.addEventListener("keydown", (event) => {
      if (event.key === "Escape") this.#select(undefined);
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      this.#touch(squareAt(event.target));
    });
    enableDragging(
      container,
      (from) => this.#select(from),
      (from, to) => to && to !== from && this.#play(from, to),
    );
  }

  /** @param {Ruling} ruling */
  show(ruling) {
    const before = this.#pieces;
    this.#ruling = ruling;
    this.#pieces = piecesOf(ruling.game.fen);
    for (const [square, cell] of this.#grid.cells) {
      const piece = this.#pieces.get(square);
      if (piece !== before.get(square)) cell.replaceChildren(piece ? pieceImage(piece) : "");
    }
    this.#select(undefined);
  }

  flip() {
    this.#grid.flip();
  }

  /** @param {string | undefined} square */
  #touch(square) {
    if (!square) return;
    const from = this.#selected;
    if (!from) this.#select(this.#pieces.has(square) ? square : undefined);
    else if (from === square) this.#select(undefined);
    else if (this.#isChangeOfMind(from, square)) this.#select(square);
    else this.#play(from, square);
  }

  /**
   * Touching another piece of the same colour picks it up, unless that is how to castle.
   * @param {string} from
   * @param {string} to
   */
  #isChangeOfMind(from, to) {
    const [held, touched] = [this.#pieces.get(from), this.#pieces.get(to)];
    return held && touched && colorOf(held) === colorOf(touched) && this.#legalMoves(from, to).length === 0;
  }

  /**
   * @param {string} from
   * @param {string} to
   */
  #play(from, to) {
    const moves = this.#legalMoves(from, to);
    this.#select(undefined);
    if (this.#ruling && moves.length > 1) askPromotion(moves, this.#ruling.status.turn, this.#onMove);
    else this.#onMove(from + to);
  }

  /**
   * @param {string | undefined} from
   * @param {string} to
   */
  #legalMoves(from, to) {
    const status = this.#ruling?.status;
    if (status?.result !== "GAME_RESULT_ONGOING") return [];
    return status.legalMoves.filter((move) => move.fromSquare === from && move.toSquare === to);
  }

  /** @param {string | undefined} square */
  #select(square) {
    this.#selected = square;
    if (this.#ruling) this.#mark(this.#ruling);
  }

  /** @param {Ruling} ruling */
  #mark({ status, rejection }) {
    const last = status.history.at(-1)?.move;
    const kingToMove = status.turn === "COLOR_WHITE" ? "K" : "k";
    for (const [square, cell] of this.#grid.cells) {
      const piece = this.#pieces.get(square);
      const target = cell.classList.toggle("target", this.#legalMoves(this.#selected, square).length > 0);
      const checked = cell.classList.toggle("checked", status.inCheck && piece === kingToMove);
      const refused = cell.classList.toggle("refused", rejection?.squares.includes(square) ?? false);
      cell.classList.toggle("last", square === last?.fromSquare || square === last?.toSquare);
      cell.classList.toggle("to-move", piece !== undefined && colorOf(piece) === status.turn);
      cell.ariaSelected = String(square === this.#selected);
      cell.ariaLabel = [
        square,
        label(piece ?? "empty"),
        target && label("legalTarget"),
        checked && label("inCheck"),
        refused && label("behindRefusal"),
      ]
        .filter(Boolean)
        .join(label("separator"));
    }
  }
}

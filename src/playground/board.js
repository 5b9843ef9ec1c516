// Draws a scene and turns two places into a move. Hints are the server's destinations, and a move
// that is not among them is sent all the same, for the server to say what is wrong with it.

import { enableDragging, placeAt } from "./drag.js";
import { Grid } from "./grid.js";
import { label } from "./language.js";
import { colorOf, pieceImage, piecesOf } from "./pieces.js";
import { Pocket } from "./pocket.js";
import { askPromotion } from "./promotion.js";

/** @import { Piece } from "./pieces.js" */
/** @import { Scene } from "./scene.js" */
/** @import { Color } from "./types.js" */

/**
 * @typedef {object} Attempt
 * @property {"move" | "premove" | "possibleCastle"} kind
 * @property {string} move In UCI.
 * @property {Color} player
 * @property {number} expectedPly
 */

/** @param {string} place */
const isInPocket = (place) => place.endsWith("@");

/**
 * How a move from a place begins in UCI, where a drop has a capital for either side.
 * @param {string} place
 */
const originOf = (place) => (isInPocket(place) ? place.toUpperCase() : place);

/**
 * @param {string} uci
 * @param {string} square
 */
const touches = (uci, square) => uci.startsWith(square) || uci.startsWith(square, 2);

export class Board {
  pockets = { COLOR_WHITE: new Pocket("COLOR_WHITE"), COLOR_BLACK: new Pocket("COLOR_BLACK") };
  #grid = new Grid();
  /** @type {Scene | undefined} */
  #scene;
  /** @type {Map<string, Piece>} */
  #pieces = new Map();
  /** @type {string | undefined} A square, or a place in a pocket. */
  #selected;
  #onAttempt;

  /**
   * @param {HTMLElement} container
   * @param {(attempt: Attempt) => void} onAttempt
   */
  constructor(container, onAttempt) {
    this.#onAttempt = onAttempt;
    container.append(this.#grid.element);
    container.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      this.#touch(placeAt(event.target));
    });
    for (const area of [container, ...Object.values(this.pockets).map((pocket) => pocket.element)]) {
      area.addEventListener("click", ({ target }) => this.#touch(placeAt(target)));
      area.addEventListener("keydown", ({ key }) => key === "Escape" && this.#select(undefined));
      enableDragging(
        area,
        (from) => this.#select(from),
        (from, to) => to && container.contains(to) && this.#drop(from, placeAt(to)),
      );
    }
  }

  /**
   * A piece that is in hand stays there, as long as it has not moved.
   * @param {Scene} scene
   */
  show(scene) {
    const before = this.#pieces;
    const held = this.#pieceAt(this.#selected);
    this.#scene = scene;
    this.#pieces = piecesOf(scene.fen);
    for (const [square, cell] of this.#grid.cells) {
      const piece = this.#pieces.get(square);
      if (piece !== before.get(square)) cell.replaceChildren(piece ? pieceImage(piece) : "");
    }
    const isStillHeld = held === this.#pieceAt(this.#selected) && scene.status.result === "GAME_RESULT_ONGOING";
    this.#select(isStillHeld ? this.#selected : undefined);
  }

  flip() {
    this.#grid.flip();
  }

  /** @param {string | undefined} place */
  #pieceAt(place = "") {
    return isInPocket(place) ? /** @type {Piece} */ (place.charAt(0)) : this.#pieces.get(place);
  }

  /** @param {string | undefined} place */
  #ownerOf(place) {
    const piece = this.#pieceAt(place);
    return piece && colorOf(piece);
  }

  /**
   * Where the piece can go, or be premoved if it is the waiting side's.
   * @param {string | undefined} from
   */
  #reachOf(from) {
    if (!from || !this.#scene) return undefined;
    const { status, destinations, premoveDestinations } = this.#scene;
    const all = this.#ownerOf(from) === status.turn ? destinations : premoveDestinations;
    return all.find(({ fromSquare }) => fromSquare === originOf(from));
  }

  /** @param {string | undefined} place */
  #touch(place) {
    if (!place) return;
    const from = this.#selected;
    if (from === place) this.#select(undefined);
    else if (!from || isInPocket(place)) this.#select(place);
    else if (this.#isChangeOfMind(from, place)) this.#changeMind(from, place);
    else this.#drop(from, place);
  }

  /**
   * Touching another piece of the same colour picks it up, unless that is how to castle or to
   * premove a recapture.
   * @param {string} from
   * @param {string} to
   */
  #isChangeOfMind(from, to) {
    return this.#ownerOf(from) === this.#ownerOf(to) && !this.#reachOf(from)?.toSquares.includes(to);
  }

  /**
   * A king and then another piece may be a try at castling. The server knows whether it is.
   * @param {string} from
   * @param {string} to
   */
  #changeMind(from, to) {
    this.#select(to);
    if (!this.#scene) return;
    const { turn, ply } = this.#scene.status;
    if (this.#pieceAt(from)?.toUpperCase() !== "K" || this.#ownerOf(from) !== turn) return;
    this.#onAttempt({ kind: "possibleCastle", move: from + to, player: turn, expectedPly: ply });
  }

  /**
   * @param {string} from
   * @param {string | undefined} to
   */
  #drop(from, to) {
    const player = this.#ownerOf(from);
    if (!to || to === from || !player || !this.#scene?.movers.includes(player)) return;
    const { status, variant } = this.#scene;
    const reach = this.#reachOf(from);
    const isHinted = reach?.toSquares.includes(to);
    const kind = isHinted && player !== status.turn ? "premove" : "move";
    const send = (promotion = "") =>
      this.#onAttempt({ kind, move: originOf(from) + to + promotion, player, expectedPly: status.ply });
    this.#select(undefined);
    if (isHinted && reach?.promotes) askPromotion(variant, player, send);
    else send();
  }

  /** @param {string | undefined} place */
  #select(place) {
    const owner = this.#ownerOf(place);
    this.#selected = owner && this.#scene?.movers.includes(owner) ? place : undefined;
    if (this.#scene) this.#mark(this.#scene);
  }

  /** @param {Scene} scene */
  #mark(scene) {
    const { status, lastMove, premoves, visible } = scene;
    const targets = this.#reachOf(this.#selected)?.toSquares ?? [];
    const isPremoving = this.#ownerOf(this.#selected) !== status.turn;
    const blast = status.history.at(-1)?.move.explodedSquares ?? [];
    for (const pocket of Object.values(this.pockets)) pocket.show(scene, this.#selected);
    for (const [square, cell] of this.#grid.cells) {
      /** @type {(name: string, holds: boolean) => boolean} */
      const mark = (name, holds) => cell.classList.toggle(name, holds);
      const isHidden = mark("fog", visible?.includes(square) === false);
      const isPremoved = premoves.some((uci) => touches(uci, square));
      mark("last", touches(lastMove, square));
      mark("movable", this.#reachOf(square) !== undefined);
      cell.ariaSelected = String(square === this.#selected);
      cell.ariaLabel = [
        square,
        label(isHidden ? "hidden" : (this.#pieces.get(square) ?? "empty")),
        mark("target", !isPremoving && targets.includes(square)) && label("legalTarget"),
        mark("premove-target", isPremoving && targets.includes(square)) && label("premoveTarget"),
        mark("premove", isPremoved) && label("premoved"),
        mark("checked", square === status.checkedSquare) && label("inCheck"),
        mark("refused", scene.refused.includes(square)) && label("behindRefusal"),
        mark("exploded", blast.includes(square)) && label("exploded"),
      ]
        .filter(Boolean)
        .join(label("separator"));
    }
  }
}

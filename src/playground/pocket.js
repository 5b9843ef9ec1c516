// The pieces that one player holds in crazyhouse and bughouse.

import { element } from "./dom.js";
import { label } from "./language.js";
import { pieceImage, pieceOf } from "./pieces.js";

/** @import { Scene } from "./scene.js" */
/** @import { Color } from "./types.js" */

const KINDS = /** @type {const} */ (["PIECE_PAWN", "PIECE_KNIGHT", "PIECE_BISHOP", "PIECE_ROOK", "PIECE_QUEEN"]);

export class Pocket {
  element = element("div", { class: "pocket", role: "group", "data-name": "pocket", hidden: "" });
  #places;
  #color;

  /** @param {Color} color */
  constructor(color) {
    this.#color = color;
    this.#places = KINDS.map((kind) => {
      const piece = pieceOf(kind, color);
      const drop = `${piece}@`;
      return { kind, drop, piece, button: element("button", { type: "button", "data-drop": drop }, pieceImage(piece)) };
    });
    this.element.append(...this.#places.map(({ button }) => button));
  }

  /**
   * @param {Scene} scene
   * @param {string | undefined} selected
   */
  show({ status }, selected) {
    this.element.hidden = !status.fen.includes("[");
    if (this.element.hidden) return;
    const held = this.#color === "COLOR_WHITE" ? status.whitePocket : status.blackPocket;
    for (const { kind, drop, piece, button } of this.#places) {
      const count = held.filter((each) => each === kind).length;
      button.hidden = count === 0;
      button.disabled = status.result !== "GAME_RESULT_ONGOING";
      button.dataset.count = String(count);
      button.ariaPressed = String(drop === selected);
      button.ariaLabel = label(piece) + label("separator") + label("inPocket", count);
    }
  }
}

// Asks which of the server's promotions the player means.

import { byId, element } from "./dom.js";
import { label } from "./language.js";
import { pieceImage } from "./pieces.js";

/** @import { Color, Move } from "./types.js" */

const CHOICES = /** @type {const} */ ([
  { promotion: "PIECE_QUEEN", COLOR_WHITE: "Q", COLOR_BLACK: "q" },
  { promotion: "PIECE_ROOK", COLOR_WHITE: "R", COLOR_BLACK: "r" },
  { promotion: "PIECE_BISHOP", COLOR_WHITE: "B", COLOR_BLACK: "b" },
  { promotion: "PIECE_KNIGHT", COLOR_WHITE: "N", COLOR_BLACK: "n" },
]);

const dialog = byId("promotion", HTMLDialogElement);
byId("promotion-cancel", HTMLButtonElement).addEventListener("click", () => dialog.close());

/**
 * @param {Move[]} moves
 * @param {Color} color
 * @param {(uci: string) => void} onChoice Not called if the player backs out.
 */
export function askPromotion(moves, color, onChoice) {
  const buttons = CHOICES.flatMap((choice) => {
    const move = moves.find(({ promotion }) => promotion === choice.promotion);
    if (!move) return [];
    const button = element("button", { type: "button", "aria-label": label(choice[color]) }, pieceImage(choice[color]));
    button.addEventListener("click", () => {
      dialog.close();
      onChoice(move.uci);
    });
    return [button];
  });
  byId("promotion-pieces", HTMLElement).replaceChildren(...buttons);
  dialog.showModal();
}

// Asks what a pawn is to become.

import { byId, element } from "./dom.js";
import { label } from "./language.js";
import { pieceImage, pieceOf } from "./pieces.js";

/** @import { Color } from "./types.js" */

const CHOICES = /** @type {const} */ (["PIECE_QUEEN", "PIECE_ROOK", "PIECE_BISHOP", "PIECE_KNIGHT"]);
/** @type {Record<string, number>} */
const ARROWS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: +1, ArrowDown: +1 };

const dialog = byId("promotion", HTMLDialogElement);
const pieces = byId("promotion-pieces", HTMLElement);

export const cancelPromotion = () => dialog.close();

byId("promotion-cancel", HTMLButtonElement).addEventListener("click", cancelPromotion);

dialog.addEventListener("keydown", (event) => {
  const offset = ARROWS[event.key];
  if (!offset) return;
  event.preventDefault();
  const buttons = [...pieces.querySelectorAll("button")];
  const focused = buttons.findIndex((button) => button.matches(":focus"));
  buttons.at((focused + offset) % buttons.length)?.focus();
});

/**
 * @param {string} variant
 * @param {Color} color
 * @param {(letter: string) => void} onChoice Not called if the player backs out.
 */
export function askPromotion(variant, color, onChoice) {
  const choices = variant === "VARIANT_ANTICHESS" ? /** @type {const} */ ([...CHOICES, "PIECE_KING"]) : CHOICES;
  const buttons = choices.map((choice) => {
    const piece = pieceOf(choice, color);
    const button = element("button", { type: "button", "aria-label": label(piece) }, pieceImage(piece));
    button.addEventListener("click", () => {
      dialog.close();
      onChoice(piece.toLowerCase());
    });
    return button;
  });
  pieces.replaceChildren(...buttons);
  dialog.showModal();
}

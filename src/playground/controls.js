// Enables only those of the game's controls that can work now.

import { byId } from "./dom.js";
import { isFogged, isInPlay } from "./ruling.js";
import { inFull } from "./setup.js";

/** @import { Ruling } from "./ruling.js" */

/** @param {Ruling} ruling */
export function showControls({ game, status, boards }) {
  const isOn = !game.outcome;
  const { threefold, fiftyMoves } = inFull(game.rules);
  const enabled = {
    "#move-form > *, #pause": isInPlay(status),
    "#take-back": isOn && game.moves.length > 0 && boards.length === 1,
    "#arbiter [value]": isOn,
    // It would give away what the fog hides.
    "#export-pgn": !isFogged(status),
  };
  for (const [selector, works] of Object.entries(enabled)) {
    for (const control of document.querySelectorAll(selector)) control.toggleAttribute("disabled", !works);
  }
  byId("claim-with-move", HTMLElement).hidden = ![threefold, fiftyMoves].includes("DRAW_MODE_CLAIM");
  byId("move-board", HTMLElement).hidden = boards.length === 1;
}

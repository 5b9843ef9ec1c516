// The bar at one end of the board: a player's name, actions and clock. The buttons stay enabled,
// because whether an action is allowed is for the server to say.

import { Clock } from "./clock.js";
import { element } from "./dom.js";
import { pieceImage } from "./pieces.js";

/** @import { Color, Status } from "./types.js" */

const SIDES = /** @type {const} */ ({
  COLOR_WHITE: { name: "white", king: "K", timeLeft: "whiteTimeLeft" },
  COLOR_BLACK: { name: "black", king: "k", timeLeft: "blackTimeLeft" },
});

const ACTIONS = {
  PLAYER_ACTION_OFFER_DRAW: "offerDraw",
  PLAYER_ACTION_CLAIM_DRAW: "claimDraw",
  PLAYER_ACTION_TAKE_BACK: "takeBack",
  PLAYER_ACTION_RESIGN: "resign",
};

export class Player {
  #clock = new Clock();
  #bar;
  #color;

  /**
   * @param {HTMLElement} bar
   * @param {Color} color
   * @param {(player: Color, action: string) => void} onAction
   */
  constructor(bar, color, onAction) {
    this.#bar = bar;
    this.#color = color;
    const buttons = Object.entries(ACTIONS).map(([action, key]) => {
      const button = element("button", { type: "button", "data-label": key });
      button.addEventListener("click", () => onAction(color, action));
      return button;
    });
    bar.append(
      pieceImage(SIDES[color].king),
      element("h2", { "data-label": SIDES[color].name }),
      element("div", { class: "actions" }, ...buttons),
      this.#clock.element,
    );
  }

  /**
   * @param {Status} status
   * @param {number} askedAt
   */
  show(status, askedAt) {
    const toMove = status.turn === this.#color && status.result === "GAME_RESULT_ONGOING";
    this.#bar.classList.toggle("to-move", toMove);
    this.#bar.classList.toggle("may-claim", toMove && status.claimable.length > 0);
    this.#clock.show(status[SIDES[this.#color].timeLeft], toMove ? status.flagIn : undefined, askedAt);
  }
}

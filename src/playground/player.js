// The bar at one end of a board: a player's name, pocket, checks and clock, and a menu of the
// actions that the server would accept from them now.

import { milliseconds } from "./api.js";
import { Clock } from "./clock.js";
import { element, picture, setText } from "./dom.js";
import { label } from "./language.js";
import { pieceImage, pieceOf } from "./pieces.js";
import { boardLetter, sideOf } from "./ruling.js";
import { isClockWaiting } from "./session.js";

/** @import { Scene } from "./scene.js" */
/** @import { Color, Game, Status } from "./types.js" */

const ACTIONS = {
  PLAYER_ACTION_CLAIM_DRAW: "claimDraw",
  PLAYER_ACTION_BERSERK: "berserk",
  PLAYER_ACTION_OFFER_TAKE_BACK: "offerTakeBack",
  PLAYER_ACTION_OFFER_DRAW: "offerDraw",
  PLAYER_ACTION_ABORT: "abort",
  PLAYER_ACTION_RESIGN: "resign",
};

export class Player {
  #checks = element("span", { class: "checks", hidden: "" });
  #opener = element("button", { type: "button", class: "opener", "data-label": "actions", disabled: "" });
  #offersLeft = element("p", { class: "help" });
  /** @type {Map<string, HTMLButtonElement>} By action. */
  #buttons = new Map();
  #clock;
  #bar;
  #color;

  /**
   * @param {HTMLElement} bar
   * @param {{board: number, player: Color}} seat
   * @param {HTMLElement} pocket
   * @param {(action: string) => void} onAction
   */
  constructor(bar, { board, player }, pocket, onAction) {
    const name = () => [
      element("span", { "data-label": sideOf(player) }),
      element("span", { class: "board-letter" }, ` ${boardLetter(board)}`),
    ];
    this.#bar = bar;
    this.#color = player;
    this.#clock = new Clock(element("span", {}, ...name()));
    const [king, heading] = [pieceImage(pieceOf("PIECE_KING", player)), element("h2", {}, ...name())];
    bar.append(king, heading, pocket, this.#checks, this.#opener, this.#menu(onAction), this.#clock.element);
  }

  /** @param {(action: string) => void} onAction */
  #menu(onAction) {
    const menu = element("div", { class: "actions", popover: "" });
    for (const [action, key] of Object.entries(ACTIONS)) {
      const faces = [picture(`icons.svg#${key}`, "icon"), element("span", { "data-label": key })];
      const button = element("button", { type: "button", "data-name": key }, ...faces);
      button.addEventListener("click", () => {
        menu.hidePopover();
        onAction(action);
      });
      this.#buttons.set(action, button);
    }
    menu.append(...this.#buttons.values(), this.#offersLeft);
    // Its rows are chosen as it opens, so that none moves under a finger.
    menu.addEventListener("beforetoggle", () => {
      for (const button of this.#buttons.values()) button.hidden = button.disabled;
    });
    this.#opener.popoverTargetElement = menu;
    return menu;
  }

  /**
   * The game as it stands, whichever position is on the board.
   * @param {Game} game
   * @param {Status} status
   * @param {number} askedAt
   */
  showGame(game, status, askedAt) {
    const side = sideOf(this.#color);
    const [allowed, offersLeft] = [status[`${side}Actions`], status[`${side}OffersLeft`]];
    for (const [action, button] of this.#buttons) button.disabled = !allowed.includes(action);
    this.#opener.disabled = allowed.length === 0;
    this.#opener.classList.toggle("primary", allowed.includes("PLAYER_ACTION_CLAIM_DRAW"));
    setText(this.#offersLeft, offersLeft < 0 ? "" : label("offersLeft", offersLeft));

    const runs = status.clockRunning && status.turn === this.#color && !isClockWaiting(game);
    this.#clock.element.hidden = !game.clock;
    this.#clock.show(status[`${side}TimeLeft`], runs ? askedAt + milliseconds(status.delayLeft ?? "0s") : undefined);
  }

  /** @param {string | undefined} timeLeft */
  showPastTime(timeLeft) {
    this.#clock.show(timeLeft);
  }

  /** @param {Scene} scene */
  showPosition({ variant, status }) {
    this.#bar.classList.toggle("to-move", status.turn === this.#color && status.result === "GAME_RESULT_ONGOING");
    this.#checks.hidden = variant !== "VARIANT_THREE_CHECK";
    setText(this.#checks, label("checks", status[`${sideOf(this.#color)}Checks`] ?? 0));
  }
}

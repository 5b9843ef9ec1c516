// One board between its two players. Bughouse has two of these.

import { Board } from "./board.js";
import { byId, element } from "./dom.js";
import { Player } from "./player.js";
import { boardLetter, COLORS, sideOf } from "./ruling.js";
import { sceneOf } from "./scene.js";

/** @import { Attempt } from "./board.js" */
/** @import { Ruling } from "./ruling.js" */
/** @import { Fields } from "./session.js" */
/** @import { Color } from "./types.js" */
/** @import { View } from "./viewer.js" */

export class Table {
  #element = element("div", { class: "table" });
  #index;
  #board;
  #players;

  /**
   * @param {number} board
   * @param {(attempt: Attempt & {board: number}) => void} onAttempt
   * @param {(fields: Fields) => void} onAction
   */
  constructor(board, onAttempt, onAction) {
    const suffix = board ? boardLetter(board) : "";
    const squares = element("div", { id: `board${suffix}`, class: "board", dir: "ltr" });
    this.#index = board;
    this.#board = new Board(squares, (attempt) => onAttempt({ ...attempt, board }));
    this.#element.hidden = board > 0;
    this.#element.append(squares);
    this.#players = COLORS.map((player) => {
      const name = sideOf(player) + suffix;
      const bar = element("section", { id: name, class: "player", "data-name": name });
      this.#element[player === "COLOR_WHITE" ? "append" : "prepend"](bar);
      const pocket = this.#board.pockets[player].element;
      return new Player(bar, { board, player }, pocket, (action) => onAction({ board, player, action }));
    });
    byId("tables", HTMLElement).append(this.#element);
    // Partners sit side by side.
    if (board > 0) this.flip();
  }

  /**
   * @param {Ruling} ruling
   * @param {number} askedAt
   */
  showGame({ game, boards }, askedAt) {
    const status = boards[this.#index]?.status;
    this.#element.hidden = !status;
    this.#element.classList.toggle("paused", status?.paused ?? false);
    for (const player of this.#players) {
      if (status) player.showGame(game, status, askedAt);
      else player.showPastTime(undefined);
    }
  }

  /**
   * @param {View} view
   * @param {Color} seat
   */
  showView({ position, live, askedAt, pastTimes }, seat) {
    const board = position.boards[this.#index];
    if (!board) return;
    const scene = sceneOf(position.game.variant, board, seat);
    this.#board.show(scene);
    this.showGame(live, askedAt);
    for (const [side, player] of this.#players.entries()) {
      player.showPosition(scene);
      if (pastTimes) player.showPastTime(pastTimes[this.#index]?.[side]);
    }
  }

  flip() {
    this.#board.flip();
    this.#element.append(...[...this.#element.children].reverse());
  }
}

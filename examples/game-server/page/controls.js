// SPDX-License-Identifier: Apache-2.0
// The buttons, and the line above them that says how the game stands or asks a question.

import { button, element, fill, write } from "./dom.js";
import { hasFreeSeat, isOver, NOBODY, nameOf, premoveOf, sideOf } from "./state.js";

/** Each action's button, and the question that it asks first if it can end the game. @type {Record<string, string[]>} */
const WORDS = {
  BERSERK: ["Berserk", "Give up time from your clock?"],
  OFFER_TAKE_BACK: ["Take back"],
  ACCEPT_TAKE_BACK: ["Accept"],
  DECLINE_TAKE_BACK: ["Decline"],
  OFFER_DRAW: ["Offer draw", "Offer a draw?"],
  CLAIM_DRAW: ["Claim draw", "End the game in a draw?"],
  ACCEPT_DRAW: ["Accept", "End the game in a draw?"],
  DECLINE_DRAW: ["Decline"],
  ABORT: ["Abort", "Call the game off?"],
  RESIGN: ["Resign", "Resign the game?"],
};
// A place shows the first of its actions that is allowed, or else the last, disabled. So no button moves.
const PLACES = [
  ["BERSERK", "OFFER_TAKE_BACK"],
  ["CLAIM_DRAW", "OFFER_DRAW"],
  ["ABORT", "RESIGN"],
];
// These are meant whether or not a move crosses them on the way.
const AT_ANY_PLY = ["RESIGN", "ABORT", "BERSERK"];

export class Controls {
  #link;
  #state;
  /** The action that awaits a yes or a no. */
  #asked = "";

  /** @param {import("./site.js").Link} link @param {State} state */
  constructor(link, state) {
    this.#link = link;
    this.#state = state;
  }

  draw(state = this.#state) {
    this.#state = state;
    if (!this.#allows(this.#asked)) this.#asked = "";
    const places = state.seat === NOBODY || isOver(state) ? [] : PLACES;
    const actions = places.map((place) => place.find((it) => this.#allows(it)) ?? place[place.length - 1]);
    fill("actions", actions.map(this.#button, this));
    const [words, ...replies] = this.#prompt();
    write("status", words);
    fill("replies", replies);
    element("over").hidden = !isOver(state);
  }

  /** @param {string} action */
  #allows(action) {
    const { status, seat } = this.#state;
    const name = `PLAYER_ACTION_${action}`;
    if (seat === NOBODY || (hasFreeSeat(this.#state) && action !== "ABORT")) return false;
    return status[`${sideOf(seat)}Actions`].includes(name) && !this.#link.unanswered.some((it) => it.action === name);
  }

  /** @returns {[string, ...HTMLButtonElement[]]} */
  #prompt() {
    const { status, view } = this.#state;
    const action = this.#asked;
    if (action) {
      // "No" is where "Accept" was, so that a double tap ends no game.
      const yes = button("Yes", () => this.#send(action), { className: "primary", value: action });
      return [WORDS[action][1], button("No", () => this.#ask("")), yes];
    }
    if (isOver(this.#state)) return [status.message];
    if (hasFreeSeat(this.#state)) return ["Waiting for an opponent."];

    const offers = [
      { by: status.drawOfferedBy, words: "offers a draw", kind: "DRAW" },
      { by: status.takeBackOfferedBy, words: "asks to take back", kind: "TAKE_BACK" },
    ].filter(({ by }) => by !== NOBODY);
    const toAnswer = offers.find(({ kind }) => this.#allows(`DECLINE_${kind}`));
    if (toAnswer) {
      const replies = [`ACCEPT_${toAnswer.kind}`, `DECLINE_${toAnswer.kind}`].map(this.#button, this);
      return [`${nameOf(toAnswer.by)} ${toAnswer.words}.`, ...replies];
    }
    const words = [status.message, ...offers.map(({ by, words }) => `${nameOf(by)} ${words}.`)];
    if (!status.fen && !view) words.push("The fog lifts when the game ends.");
    const cancel = button("Cancel premove", () => this.#link.send({ premove: "", ply: null }));
    return premoveOf(this.#state) ? [words.join(" "), cancel] : [words.join(" ")];
  }

  /** @param {string} action */
  #button(action) {
    const [label, question] = WORDS[action];
    const press = () => (question ? this.#ask(action) : this.#send(action));
    return button(label, press, { disabled: !this.#allows(action), value: action });
  }

  /** @param {string} action */
  #ask(action) {
    this.#asked = action;
    this.draw();
    element("replies").querySelector("button")?.focus();
  }

  /** @param {string} action */
  #send(action) {
    const ply = AT_ANY_PLY.includes(action) ? null : this.#state.status.ply;
    this.#link.send({ action: `PLAYER_ACTION_${action}`, ply });
    this.draw();
  }
}

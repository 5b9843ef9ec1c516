// The score sheet: a row for each move, with comments, variations and a helpmate between the rows.

import { byId, element } from "./dom.js";
import { label } from "./language.js";
import { boardLetter } from "./ruling.js";

/** @import { Step } from "./tree.js" */

/** @type {Record<number, string>} */
const GLYPHS = {
  ...{ 1: "!", 2: "?", 3: "!!", 4: "??", 5: "!?", 6: "?!" },
  ...{ 7: " □", 10: " =", 13: " ∞", 14: " +=", 15: " =+", 16: " ±", 17: " ∓", 18: " +−", 19: " −+" },
};
/** These are for programs. The clocks show the times, and an evaluation stands beside its move. */
const COMMANDS = /\[%[^[\]]*\]/g;
const EVALUATION = /\[%eval\s+(#?[-+]?[\d.]+)/;

/** @param {Step} step */
const isByWhite = ({ ply }) => ply % 2 === 1;
/** @param {Step} step */
const numberOf = ({ ply }) => Math.ceil(ply / 2);
/** @param {string} comment */
export const readable = (comment) => comment.replace(COMMANDS, "").trim();

export class MoveList {
  #list = byId("moves", HTMLOListElement);
  /** @type {Map<Step, HTMLElement>} */
  #buttons = new Map();
  #onChoice;

  /** @param {(step: Step) => void} onChoice */
  constructor(onChoice) {
    this.#onChoice = onChoice;
  }

  /** @param {Step[]} line The start and the game's moves. */
  show(line) {
    // The button with the focus is about to be replaced.
    if (this.#list.contains(document.activeElement)) this.#list.focus({ preventScroll: true });
    this.#buttons.clear();
    const rows = document.createDocumentFragment();
    /** @param {(Node | string)[]} parts */
    const note = (parts) => parts.length > 0 && rows.append(element("li", { class: "note" }, ...parts));

    for (const step of line) {
      note(comment(step.startingComment));
      if (step.board !== undefined) {
        // As in BPGN, where a small letter is Black's move.
        const letter = isByWhite(step) ? boardLetter(step.board) : boardLetter(step.board).toLowerCase();
        rows.append(
          element("li", { class: `on-board-${step.board}` }, this.#button(step, `${numberOf(step)}${letter}. `)),
        );
      } else if (step.parent) {
        if (isByWhite(step) || !rows.lastElementChild?.matches(".pair")) {
          const number = element("span", { class: "number" }, `${numberOf(step)}.`);
          rows.append(element("li", { class: "pair" }, number, isByWhite(step) ? "" : element("span", {}, "…")));
        }
        rows.lastElementChild?.append(" ", this.#button(step, ""));
      }
      note([...comment(step.comment), ...this.#alternativesTo(step)]);
    }

    const helpmate = line.at(-1)?.children[0];
    if (helpmate) note([...comment(label("helpmateLine")), this.#variation(helpmate)]);
    this.#list.replaceChildren(rows);
  }

  /**
   * Scrolls the list alone: on a phone, scrolling the page would take the board out of sight.
   * @param {Step} step
   */
  mark(step) {
    this.#list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const button = this.#buttons.get(step);
    button?.setAttribute("aria-current", "step");
    this.#list.scrollTop = button ? button.offsetTop - (this.#list.clientHeight - button.offsetHeight) / 4 : 0;
  }

  /**
   * @param {Step} step
   * @returns {HTMLElement[]}
   */
  #alternativesTo(step) {
    const [first, ...others] = step.parent?.children ?? [];
    return step === first ? others.map((other) => this.#variation(other)) : [];
  }

  /** @param {Step} first */
  #variation(first) {
    const line = element("div", { class: "variation" });
    let isInterrupted = true;
    for (let step = /** @type {Step | undefined} */ (first); step; step = step.children[0]) {
      const number = isByWhite(step) ? `${numberOf(step)}. ` : isInterrupted ? `${numberOf(step)}… ` : "";
      const notes = [...comment(step.comment), ...(step === first ? [] : this.#alternativesTo(step))];
      line.append(...comment(step.startingComment), this.#button(step, number), " ", ...notes);
      isInterrupted = notes.length > 0;
    }
    return line;
  }

  /**
   * The list is the one tab stop, and the arrow keys move within it.
   * @param {Step} step
   * @param {string} number
   */
  #button(step, number) {
    const glyphs = step.nags.map((nag) => GLYPHS[nag] ?? ` $${nag}`).join("");
    const button = element("button", { type: "button", class: "san", tabindex: "-1" }, number + step.san + glyphs);
    const [, evaluation] = step.comment.match(EVALUATION) ?? [];
    if (evaluation) button.dataset.evaluation = evaluation;
    button.addEventListener("click", () => this.#onChoice(step));
    this.#buttons.set(step, button);
    return button;
  }
}

/** @param {string} text */
const comment = (text) => (readable(text) ? [element("bdi", { class: "comment" }, readable(text)), " "] : []);

// Asks before an act that cannot be undone.

import { byId, setText } from "./dom.js";
import { attempt, on } from "./events.js";
import { label } from "./language.js";
import { openedIn } from "./pgn.js";
import { haveSameMoves } from "./ruling.js";

/** @import { Session } from "./session.js" */

const dialog = byId("confirm", HTMLDialogElement);

/**
 * The first is on show. More can come from calls that were already on their way.
 * @type {{question: string, detail: string, onYes: () => unknown}[]}
 */
const questions = [];

/**
 * @param {string} question
 * @param {string} detail
 * @param {() => unknown} onYes
 */
export function askFirst(question, detail, onYes) {
  questions.push({ question, detail, onYes });
  showQuestion();
}

/**
 * Asks only if moves that were played here would be lost, in a game that is not over.
 * @param {Session} session
 * @param {() => unknown} replace
 */
export function askBeforeReplacing({ ruling, source }, replace) {
  const isUnderWay = ruling && !ruling.game.outcome && !haveSameMoves(ruling.game, openedIn(source)?.game);
  return isUnderWay ? askFirst(label("replaceGame"), label("gameIsLost"), replace) : replace();
}

function showQuestion() {
  const [first] = questions;
  if (!first) return;
  setText(byId("confirm-question", HTMLElement), first.question);
  setText(byId("confirm-detail", HTMLElement), first.detail);
  dialog.showModal();
}

/** @param {boolean} isYes */
function answer(isYes) {
  const asked = questions.shift();
  dialog.close();
  showQuestion();
  if (asked && isYes) attempt(asked.onYes);
}

on("click", "confirm-yes", () => answer(true));
on("click", "confirm-no", () => answer(false));
dialog.addEventListener("cancel", (event) => {
  event.preventDefault();
  answer(false);
});

// Where the game stands, in the server's words, and what it says of the position on the board.

import { byId, element, setText } from "./dom.js";
import { hasLabel, label, labelOrKey, pageLanguage } from "./language.js";
import { readable } from "./move-list.js";
import { boardLetter, isFogged } from "./ruling.js";
import { isClockWaiting } from "./session.js";

/** @import { Ruling } from "./ruling.js" */
/** @import { View } from "./viewer.js" */

/** @type {Record<string, string>} */
const SCORES = { GAME_RESULT_WHITE_WINS: "1–0", GAME_RESULT_BLACK_WINS: "0–1", GAME_RESULT_DRAW: "½–½" };

/**
 * Only the game's own moves have a score, so that no other line's ending is taken for its verdict.
 * @param {View} view
 */
export function showVerdict(view) {
  const message = byId("message", HTMLElement);
  const { game, status } = view.position;
  const text = headline(view);
  const isNewEnding = game.outcome && message.textContent !== text;
  setText(message, text);
  setText(byId("score", HTMLElement), (view.line === "game" && SCORES[status.result]) || "");
  if (isNewEnding) message.closest(".verdict")?.scrollIntoView({ block: "nearest" });
}

/** @param {View} view */
function headline({ line, position: { status, boards } }) {
  if (line === "helpmate") return label("inHelpmate");
  if (line === "variation") return label("inVariation", status.message);
  if (status.paused && status.result === "GAME_RESULT_ONGOING") return label("paused");
  if (boards.length === 1) return status.message;
  return boards.map((board, index) => `${boardLetter(index)}: ${board.status.message}`).join("\n");
}

/** @param {Ruling} ruling The game's own, whichever position is on the board. */
export function showNotices({ game, status }) {
  byId("helpmate", HTMLElement).hidden = status.helpmate.length === 0;
  byId("paused", HTMLElement).hidden = !status.paused || Boolean(game.outcome);
  byId("moves-hidden", HTMLElement).hidden = !isFogged(status);

  const help = kindsOf(game).map((variant) => labelOrKey(`${variant}_HELP`));
  setText(byId("variant-help", HTMLElement), help.join(" "));
  byId("variant-help", HTMLElement).hidden = help.length === 0;
}

/**
 * The variants that make a game differ from chess.
 * @param {Ruling["game"]} game
 */
const kindsOf = ({ variant, chess960 }) =>
  [variant, ...(chess960 ? ["VARIANT_CHESS960"] : [])].filter((kind) => hasLabel(`${kind}_HELP`));

/** @param {View} view */
export function showFacts({ step, position: { game, status, boards } }) {
  const lastMove = step.parent ? label("lastMove", step.san) : "";
  setText(byId("last-move", HTMLElement), `${lastMove} ${readable(step.comment)}`.trim());

  const counts = [label("repetitions", status.repetitionCount), label("quietPlies", status.quietPlies)];
  const facts = [
    ...[game.rules.ruleset, ...kindsOf(game)].map(labelOrKey),
    ...(isFogged(status) || boards.length > 1 ? [] : counts),
    ...(isClockWaiting(game) ? [label("clockWaits")] : []),
  ];
  byId("facts", HTMLElement).replaceChildren(...facts.map((fact) => element("li", {}, fact)));

  const { opening } = status;
  // Openings have names in English only.
  const name = opening && pageLanguage() === "en" ? ` ${opening.name}` : "";
  byId("opening", HTMLElement).replaceChildren(...(opening ? [element("b", {}, opening.eco), name] : []));
}

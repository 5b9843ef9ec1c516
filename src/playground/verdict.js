// Where the game stands, in the server's words.

import { byId, element, setText } from "./dom.js";
import { label, labelOrKey } from "./language.js";

/** @import { Game, Ruling, Status } from "./types.js" */

/** @type {Record<string, string>} */
const SCORES = { GAME_RESULT_WHITE_WINS: "1–0", GAME_RESULT_BLACK_WINS: "0–1", GAME_RESULT_DRAW: "½–½" };

/** @param {Ruling} ruling */
export function showVerdict({ game, status }) {
  const last = status.history.at(-1)?.move;
  setText(byId("last-move", HTMLElement), last ? label("lastMove", last.san) : "");
  setText(byId("message", HTMLElement), status.message);
  setText(byId("score", HTMLElement), SCORES[status.result] ?? "");
  byId("helpmate", HTMLElement).hidden = status.helpmate.length === 0;
  setText(byId("helpmate-moves", HTMLElement), status.helpmate.join(" "));
  showFacts(game, status);
  showOffer(game);
}

/**
 * @param {Game} game
 * @param {Status} status
 */
function showFacts(game, status) {
  const facts = [
    labelOrKey(game.rules.ruleset),
    ...(game.variant === "VARIANT_CHESS960" ? [label("chess960")] : []),
    label("repetitions", status.repetitionCount),
    label("quietPlies", status.quietPlies),
  ];
  byId("facts", HTMLElement).replaceChildren(...facts.map((fact) => element("li", {}, fact)));
}

/** @param {Game} game */
function showOffer(game) {
  const pending = game.drawOffers?.pending ?? "COLOR_UNSPECIFIED";
  const stands = pending !== "COLOR_UNSPECIFIED";
  const text = stands ? label("drawOffered", label(pending === "COLOR_WHITE" ? "white" : "black")) : "";
  byId("offer", HTMLElement).hidden = !stands;
  setText(byId("offer-text", HTMLElement), text);
  setText(byId("offer-message", HTMLElement), text);
}

// The card of an imported PGN: a choice of its games, and the tags and findings of the one on the board.

import { byId, element } from "./dom.js";
import { label } from "./language.js";
import { openedIn } from "./pgn.js";

/** @import { Source } from "./pgn.js" */

const card = byId("record", HTMLElement);
export const gameChoice = byId("record-games", HTMLSelectElement);

/** @type {Source | undefined} */
let shown;

/** @param {Source | undefined} source */
export function showRecord(source) {
  const opened = openedIn(source);
  card.hidden = !opened;
  // Drawing it again would have a screen reader repeat the findings after every move.
  if (!source || !opened || source === shown) return;
  if (source.games !== shown?.games) listGames(source);
  shown = source;
  gameChoice.selectedIndex = source.index;

  const pairs = Object.entries(opened.tags)
    .sort(([a], [b]) => a.localeCompare(b))
    .flatMap(([name, value]) => [element("dt", {}, name), element("dd", {}, element("bdi", {}, value))]);
  const problems = [
    ...opened.findings.map(({ ply, message }) => `${label("atPly", ply)} ${message}`),
    ...unreadGames(source),
  ];
  byId("tags", HTMLElement).replaceChildren(...pairs);
  byId("findings", HTMLElement).replaceChildren(...problems.map((text) => element("li", { class: "finding" }, text)));
}

/**
 * A sentence for each game that cannot be read.
 * @param {Source} source
 */
export function unreadGames({ games }) {
  return games.flatMap(({ error }, index) =>
    // The name of the request's field is for developers.
    error ? [`${label("unreadGame", index + 1)} ${error.message.replace(/^pgn: /, "")}`] : [],
  );
}

/** @param {Source} source */
function listGames({ games }) {
  byId("record-choice", HTMLElement).hidden = games.length === 1;
  gameChoice.replaceChildren();
  for (const [index, { tags, game }] of games.entries()) {
    const option = new Option(`${index + 1}. ${tags.White ?? "?"} – ${tags.Black ?? "?"}`);
    option.disabled = !game;
    gameChoice.add(option);
  }
}

// The score sheet.

import { byId, element } from "./dom.js";

/** @import { Status } from "./types.js" */

const list = byId("moves", HTMLOListElement);

/** @param {Status} status */
export function showMoves({ history, ply }) {
  const rows = document.createDocumentFragment();
  for (const [index, { move }] of history.entries()) {
    const playedAt = ply - history.length + index;
    const byWhite = playedAt % 2 === 0;
    if (byWhite || index === 0) {
      const number = element("span", { class: "number" }, `${Math.floor(playedAt / 2) + 1}.`);
      rows.append(element("li", {}, number, byWhite ? "" : element("span", {}, "…")));
    }
    rows.lastElementChild?.append(" ", element("span", { class: "san" }, move.san));
  }
  list.replaceChildren(rows);
  list.scrollTop = list.scrollHeight;
}

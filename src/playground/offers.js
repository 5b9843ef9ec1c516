// What waits for a player: an offer with its answers, or premoves that can be withdrawn.

import { byId, element, setText } from "./dom.js";
import { label } from "./language.js";
import { boardLetter, COLORS, opponentOf, premovesOf, sideOf } from "./ruling.js";

/** @import { Label } from "./labels.js" */
/** @import { Ruling } from "./ruling.js" */
/** @import { Fields } from "./session.js" */
/** @import { Color } from "./types.js" */

/** @typedef {{text: string, answers: [Label, Fields][]}} Notice */

const OFFERS = /** @type {const} */ ([
  { field: "drawOfferedBy", text: "drawOffered", subject: "DRAW" },
  { field: "takeBackOfferedBy", text: "takeBackOffered", subject: "TAKE_BACK" },
]);

const box = byId("offers", HTMLElement);
const spoken = byId("offer-message", HTMLElement);

/**
 * @param {Ruling} ruling
 * @param {readonly Color[]} seen Whose premoves may be shown.
 * @param {(fields: Fields) => void} onAnswer
 */
export function showOffers(ruling, seen, onAnswer) {
  const notices = ruling.game.outcome ? [] : [...offersIn(ruling), ...premovesIn(ruling, seen)];
  const sentences = notices.map(({ text }) => text).join(" ");
  if (sentences === spoken.textContent) return;
  setText(spoken, sentences);
  box.replaceChildren(...notices.map((notice) => draw(notice, onAnswer)));
  // A premove is marked on the board, which must stay where it is for the next move.
  if (offersIn(ruling).length > 0) box.firstElementChild?.scrollIntoView({ block: "nearest" });
}

/**
 * In bughouse an offer is the team's, and stands on both boards.
 * @param {Ruling} ruling
 * @returns {Notice[]}
 */
function offersIn({ status, boards }) {
  return OFFERS.flatMap(({ field, text, subject }) =>
    COLORS.filter((color) => color === status[field]).map((asker) => ({
      text: label(text, label(boards.length > 1 ? `${sideOf(asker)}Team` : sideOf(asker))),
      answers: [
        ["accept", { player: opponentOf(asker), action: `PLAYER_ACTION_ACCEPT_${subject}` }],
        ["decline", { player: opponentOf(asker), action: `PLAYER_ACTION_DECLINE_${subject}` }],
      ],
    })),
  );
}

/**
 * @param {Ruling} ruling
 * @param {readonly Color[]} seen
 * @returns {Notice[]}
 */
function premovesIn({ boards }, seen) {
  return boards.flatMap(({ views }, board) =>
    seen.flatMap((player) => {
      const moves = premovesOf(views, player).join(" ");
      const name = label(sideOf(player)) + (boards.length > 1 ? ` ${boardLetter(board)}` : "");
      const withdrawal = { board, player, action: "PLAYER_ACTION_SET_PREMOVES", lines: [] };
      return moves ? [{ text: `${label("premoves", name)} ${moves}`, answers: [["withdraw", withdrawal]] }] : [];
    }),
  );
}

/**
 * @param {Notice} notice
 * @param {(fields: Fields) => void} onAnswer
 */
function draw({ text, answers }, onAnswer) {
  const buttons = answers.map(([key, fields]) => {
    const button = element("button", { type: "button", class: key === "accept" ? "primary" : "" }, label(key));
    button.addEventListener("click", () => onAnswer(fields));
    return button;
  });
  const attributes = { class: "notice", role: "group", "aria-label": text };
  return element("div", attributes, element("p", {}, text), element("div", { class: "row" }, ...buttons));
}

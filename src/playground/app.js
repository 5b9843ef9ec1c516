// Connects the page's controls to the session, and its rulings to the page.

import { showAlert, showError, showRejection } from "./alert.js";
import { call } from "./api.js";
import { Board } from "./board.js";
import { byId } from "./dom.js";
import { chooseLanguage, label, translatePage } from "./language.js";
import { showMoves } from "./move-list.js";
import { Player } from "./player.js";
import { ImportedRecord } from "./record.js";
import { Session } from "./session.js";
import { chosenRules, chosenSettings, offerRulesets } from "./setup.js";
import { showVerdict } from "./verdict.js";

/** @import { Color, Ruling } from "./types.js" */

const table = byId("table", HTMLElement);
const typedMove = byId("move", HTMLInputElement);
const pasted = byId("text", HTMLTextAreaElement);

const session = new Session(show, showError);
const board = new Board(byId("board", HTMLElement), (uci) => session.move(uci));
const record = new ImportedRecord((game) => session.open(game));
const players = [
  new Player(byId("white", HTMLElement), "COLOR_WHITE", act),
  new Player(byId("black", HTMLElement), "COLOR_BLACK", act),
];

/**
 * @param {Ruling} ruling
 * @param {number} askedAt
 */
function show(ruling, askedAt) {
  board.show(ruling);
  for (const player of players) player.show(ruling.status, askedAt);
  showVerdict(ruling);
  showRejection(ruling.rejection);
  showMoves(ruling.status);
}

/** @param {string} [fen] */
async function start(fen) {
  if (!(await session.start(chosenSettings(fen)))) return;
  record.close();
  table.scrollIntoView({ block: "nearest" });
}

/**
 * @param {Color} player
 * @param {string} action
 */
function act(player, action) {
  const intendedMove = action === "PLAYER_ACTION_CLAIM_DRAW" ? typedMove.value.trim() : "";
  return session.act(player, action, intendedMove || undefined);
}

/** @param {string} action */
async function answerOffer(action) {
  const player = session.game?.drawOffers?.pending === "COLOR_WHITE" ? "COLOR_BLACK" : "COLOR_WHITE";
  // The button that had the focus is gone once the offer is.
  if (await act(player, action)) byId("moves", HTMLElement).focus({ preventScroll: true });
}

/** A refused move stays in the box, selected, to be corrected or typed over. */
async function playTypedMove() {
  const move = typedMove.value;
  const ruling = await session.move(move);
  if (typedMove.value !== move) return;
  if (ruling && !ruling.rejection) typedMove.value = "";
  else typedMove.select();
}

/** @param {(text: string) => unknown} use */
function withPastedText(use) {
  return pasted.value.trim() ? use(pasted.value) : showAlert(label("nothingPasted"));
}

/** @param {string} pgn */
async function importPgn(pgn) {
  if (!(await record.import(pgn, chosenRules()))) showAlert(label("noGames"));
}

async function exportPgn() {
  const reply = await call("export-pgn", { game: session.game, tags: record.tagsFor(session.game) });
  pasted.value = /** @type {{pgn: string}} */ (reply).pgn;
  pasted.focus();
  pasted.select();
}

function flip() {
  board.flip();
  table.append(...[...table.children].reverse());
}

/** @param {Event} event */
async function switchLanguage({ target }) {
  if (!(target instanceof HTMLButtonElement)) return;
  chooseLanguage(target.value);
  await Promise.all([session.adjudicate(), record.translate()]);
}

async function openPage() {
  translatePage();
  const reply = await call("rulesets");
  offerRulesets(/** @type {{rulesets: {ruleset: string}[]}} */ (reply).rulesets);
  await session.start(chosenSettings());
}

/**
 * @param {"click" | "submit"} type
 * @param {string} id
 * @param {(event: Event) => unknown} handler
 */
function on(type, id, handler) {
  byId(id, HTMLElement).addEventListener(type, async (event) => {
    event.preventDefault();
    try {
      await handler(event);
    } catch (error) {
      showError(error);
    }
  });
}

on("submit", "setup", () => start());
on("submit", "move-form", playTypedMove);
on("click", "accept", () => answerOffer("PLAYER_ACTION_ACCEPT_DRAW"));
on("click", "decline", () => answerOffer("PLAYER_ACTION_DECLINE_DRAW"));
on("click", "load-fen", () => withPastedText(start));
on("click", "import-pgn", () => withPastedText(importPgn));
on("click", "export-pgn", exportPgn);
on("click", "flip", flip);
on("click", "languages", switchLanguage);
openPage().catch(showError);

// Connects the page's controls to the session, and its rulings to the page.

import { readField, writeFields } from "./address.js";
import { clearAlert, showAlert, showError, showRejection } from "./alert.js";
import { askBeforeReplacing, askFirst } from "./confirm.js";
import { showControls } from "./controls.js";
import { byId } from "./dom.js";
import { attempt, ignoreRepeatedPresses, on } from "./events.js";
import { chooseLanguage, label, language, languageChoice, translatePage } from "./language.js";
import { MoveList } from "./move-list.js";
import { showOffers } from "./offers.js";
import { openedIn } from "./pgn.js";
import { enablePgn, hideExport, takePastedFen } from "./pgn-box.js";
import { cancelPromotion } from "./promotion.js";
import { showRecord } from "./record.js";
import { COLORS, isFogged, opponentOf } from "./ruling.js";
import { isFaultOfAddress, savedGame, saveGame } from "./saved-game.js";
import { FIRST_RETRY_MS, Session } from "./session.js";
import { chosenSettings, fillEmptyFen, offerRulesets, sayIfCastlingIsDropped } from "./setup.js";
import { enableStepping, flipButton, showSteps } from "./steps.js";
import { Table } from "./table.js";
import { showFacts, showNotices, showVerdict } from "./verdict.js";
import { Viewer } from "./viewer.js";

/** @import { Attempt } from "./board.js" */
/** @import { Ruling } from "./ruling.js" */
/** @import { Fields } from "./session.js" */
/** @import { Step } from "./tree.js" */
/** @import { View } from "./viewer.js" */

const typedMove = byId("move", HTMLInputElement);
const seats = byId("seats", HTMLFieldSetElement);

const session = new Session({ onAsk: clearAlert, onRuling: showRuling, onError: showError });
const moveList = new MoveList(goTo);
const viewer = new Viewer(showLine, showView);
const tables = [0, 1].map((board) => new Table(board, playOnBoard, act));

/**
 * @param {Ruling} ruling
 * @param {number} askedAt
 */
async function showRuling(ruling, askedAt) {
  const { source } = session;
  for (const table of tables) table.showGame(ruling, askedAt);
  hideExport();
  showRecord(source);
  showNotices(ruling);
  showControls(ruling);
  if (ruling.game.outcome) cancelPromotion();
  if (ruling.rejection) showRejection(ruling.rejection);
  if (ruling.lostPremoves) showAlert(label("premoveDropped"));
  await Promise.all([viewer.show(ruling, askedAt, openedIn(source)?.nodes), saveGame(ruling.game, source)]);
}

/**
 * @param {Step[]} line
 * @param {Step | undefined} step
 */
function showLine(line, step) {
  moveList.show(line);
  if (step) moveList.mark(step);
}

/** @param {View} view */
function showView(view) {
  const { position, live } = view;
  const seat = chosenSeat() ?? position.status.turn;
  seats.hidden = !isFogged(position.status);
  for (const table of tables) table.showView(view, seat);
  showVerdict(view);
  showFacts(view);
  showOffers(live, isFogged(live.status) ? [seat] : COLORS, act);
  showSteps(viewer);
  moveList.mark(view.step);
}

/** Whose view of the fog is wanted. Unset, it is that of the side to move. */
function chosenSeat() {
  return COLORS.find((color) => !seats.hidden && seats.querySelector(`[value="${color}"]:checked`));
}

/** @param {Step | undefined} step */
function goTo(step) {
  if (step) clearAlert();
  return attempt(() => viewer.goTo(step));
}

/** Whether the board shows the position that a move would be played in. If not, it says so. */
function atPresent() {
  const isThere = viewer.view?.step === viewer.present;
  if (!isThere) showAlert(label("notPresent"));
  return isThere;
}

/** @param {Attempt & {board: number}} played */
function playOnBoard({ kind, ...fields }) {
  return attempt(() => {
    if (kind === "possibleCastle")
      return viewer.step === viewer.present && session.move(fields, { onlyIfCastling: true });
    return atPresent() && (kind === "premove" ? session.premove(fields) : session.move(fields));
  });
}

/**
 * An action that would end the game asks first, with the verdict that it would bring.
 * @param {Fields} fields
 */
function act(fields) {
  /** @param {(verdict: string) => void} [insteadOfEnding] */
  const send = async (insteadOfEnding) => {
    const pressed = document.activeElement;
    const ruling = await session.act(fields, insteadOfEnding);
    // A button goes when its action does, and must not take the focus with it.
    const isGone = pressed?.matches(":disabled") || pressed?.getClientRects().length === 0;
    if (ruling && isGone) byId("moves", HTMLElement).focus({ preventScroll: true });
  };
  return attempt(() => send((verdict) => askFirst(label("endGame"), verdict, send)));
}

/** @param {Event} event */
function actAsArbiter({ target }) {
  if (!(target instanceof HTMLButtonElement) || !session.ruling) return;
  const { turn, ply } = session.ruling.status;
  if (target.id === "pause") return act({ action: "PLAYER_ACTION_PAUSE" });
  if (target.value) return act({ action: "PLAYER_ACTION_DECLARE_RESULT", result: target.value });
  return act({ player: opponentOf(turn), action: "PLAYER_ACTION_TAKE_BACK", expectedPly: ply });
}

/**
 * The box is free at once for the next move. One that is not played comes back, selected, to be
 * corrected or typed over.
 * @param {Event} event
 */
async function useTypedMove(event) {
  if (!atPresent()) return;
  const move = typedMove.value;
  const choice = byId("move-board", HTMLSelectElement);
  const board = choice.hidden ? 0 : choice.selectedIndex;
  if (event instanceof SubmitEvent && event.submitter?.id === "claim-with-move") {
    const player = session.ruling?.boards[board]?.status.turn;
    return act({ board, player, action: "PLAYER_ACTION_CLAIM_DRAW", intendedMove: move });
  }
  typedMove.value = "";
  const ruling = await session.move({ move, board, player: chosenSeat() }).catch(showError);
  if ((ruling && !ruling.rejection) || typedMove.value) return;
  typedMove.value = move;
  typedMove.select();
}

async function startGame() {
  await offerRulesets();
  fillEmptyFen(takePastedFen);
  const settings = chosenSettings();
  const ruling = await session.start(settings);
  byId("tables", HTMLElement).scrollIntoView({ block: "nearest" });
  if (ruling) sayIfCastlingIsDropped(settings.fen, ruling.game);
}

function flip() {
  for (const table of tables) table.flip();
}

async function switchLanguage() {
  if (!session.ruling) return chooseLanguage(languageChoice.value);
  await session.translate(languageChoice.value).finally(() => {
    languageChoice.value = language();
  });
}

/** Opens the game in the address, or a new one whose clock waits for the first move. */
async function openGame() {
  await offerRulesets();
  if (session.ruling) return;
  try {
    const saved = await savedGame();
    await (saved ? session.open(saved.game, saved.source) : session.start(chosenSettings(), { clockWaits: true }));
  } catch (error) {
    if (!isFaultOfAddress(error)) throw error;
    await session.start({}, { clockWaits: true });
    showAlert(label("damagedLink"));
  }
}

/** @param {number} retryDelay If the server does not answer. It doubles each time. */
async function openPage(retryDelay) {
  try {
    await openGame();
  } catch (error) {
    setTimeout(() => attempt(() => openPage(retryDelay * 2)), retryDelay);
    throw error;
  }
}

ignoreRepeatedPresses();
enableStepping(viewer, goTo);
enablePgn(session);
on("submit", "setup", () => askBeforeReplacing(session, startGame));
on("submit", "move-form", useTypedMove);
on("click", "arbiter", actAsArbiter);
on("click", "resume", () => act({ action: "PLAYER_ACTION_RESUME" }));
on("change", "language", switchLanguage);
on("change", "seats", () => viewer.view && showView(viewer.view));
on("click", "show-helpmate", () => {
  byId("moves", HTMLElement).focus({ preventScroll: true });
  byId("steps", HTMLElement).scrollIntoView({ block: "nearest" });
  return goTo(viewer.present?.children[0]);
});
flipButton.addEventListener("click", () => {
  flip();
  writeFields({ flipped: readField("flipped") ? "" : "1" });
});

if (readField("flipped")) flip();
translatePage();
attempt(() => openPage(FIRST_RETRY_MS));

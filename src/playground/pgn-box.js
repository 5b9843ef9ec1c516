// Importing and exporting: the box for pasted text, the box for exported text, and the choice of a game.

import { showAlert } from "./alert.js";
import { askBeforeReplacing, askFirst } from "./confirm.js";
import { byId, setText } from "./dom.js";
import { on } from "./events.js";
import { label } from "./language.js";
import { openedIn, readPgn, writePgn } from "./pgn.js";
import { gameChoice, unreadGames } from "./record.js";
import { moveCount } from "./ruling.js";
import { chosenImport, chosenLetters, sayIfCastlingIsDropped } from "./setup.js";

/** @import { Source } from "./pgn.js" */
/** @import { Session } from "./session.js" */

const pasted = byId("text", HTMLTextAreaElement);
const exported = byId("exported", HTMLTextAreaElement);

/** One line that starts with ranks between slashes. The server judges the rest. */
const LIKE_A_FEN = /^(\w[\w~]*\/){3}.*$/;

/** Takes a FEN out of the box for pasted text, and leaves anything else there. */
export function takePastedFen() {
  const [fen = ""] = pasted.value.trim().match(LIKE_A_FEN) ?? [];
  if (fen) pasted.value = "";
  return fen;
}

/** @param {Session} session */
export function enablePgn(session) {
  on("click", "import-pgn", () => importPasted(session));
  on("click", "export-pgn", () => exportGame(session));
  on("change", "record-games", () => {
    const { source } = session;
    if (!source) return;
    const index = gameChoice.selectedIndex;
    // The list names the game on the board until the other one has taken its place.
    gameChoice.selectedIndex = source.index;
    return offerToOpen(session, { ...source, index });
  });
}

/** An export is of the game as it stood, so any new ruling puts it away. */
export function hideExport() {
  byId("export", HTMLElement).hidden = true;
  setText(byId("left-out", HTMLElement), "");
}

/**
 * A text with no game that can be read changes nothing.
 * @param {Session} session
 */
async function importPasted(session) {
  if (!pasted.value.trim()) return showAlert(label("nothingPasted"));
  const source = await readPgn({ pgn: pasted.value, ...chosenImport() });
  if (!openedIn(source)) return showAlert(unreadGames(source)[0] ?? label("noGames"));
  await offerToOpen(session, source);
}

/**
 * @param {Session} session
 * @param {Source} source
 */
function offerToOpen(session, source) {
  const { game, tags } = openedIn(source) ?? {};
  if (!game) return;
  const open = async () => {
    await session.open(game, source, { shown: false });
    byId("tables", HTMLElement).scrollIntoView({ block: "nearest" });
    sayIfCastlingIsDropped(tags?.FEN, game);
  };
  return moveCount(game) > 0
    ? askBeforeReplacing(session, open)
    : askFirst(label("replaceGame"), label("noMoves"), open);
}

/** @param {Session} session */
async function exportGame({ ruling, source }) {
  if (!ruling) return;
  const { pgn, leftOut } = await writePgn(ruling, source, chosenLetters());
  setText(byId("left-out", HTMLElement), leftOut.length ? label("leftOut", leftOut.join(label("separator"))) : "");
  byId("export", HTMLElement).hidden = false;
  exported.value = pgn;
  exported.focus();
  exported.select();
}

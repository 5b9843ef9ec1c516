// Keeps the game in the address, with the PGN that it came from, and reads both back.

import { DamagedLink, isOwnAddress, pack, readField, tabState, unpack, writeFields } from "./address.js";
import { CallError } from "./api.js";
import { readPgn, writeImported } from "./pgn.js";
import { withTurnStart } from "./session.js";

/** @import { Source } from "./pgn.js" */
/** @import { Game } from "./types.js" */

/** @type {{source: Source | undefined, packed: string}} */
let savedSource = { source: undefined, packed: "" };

/**
 * A link has only the open game of a text. A reload has all of it as it was pasted, and so its warnings.
 * @param {Game} game
 * @param {Source | undefined} source
 */
export async function saveGame(game, source) {
  const packed = await pack(game);
  try {
    if (source !== savedSource.source) {
      savedSource = { source, packed: source ? await pack(await writeImported(source)) : "" };
    }
  } finally {
    tabState.record = source && { request: source.request, index: source.index };
    // If the PGN could not be written, the game is kept without it until the next ruling.
    writeFields({ game: packed, pgn: source === savedSource.source ? savedSource.packed : "" });
  }
}

/**
 * After a reload the clock has run on. In a link it waits for the next move, or the game would be
 * lost on time before anybody saw it.
 * @returns {Promise<{game: Game, source: Source | undefined} | undefined>}
 */
export async function savedGame() {
  if (!readField("game")) return undefined;
  const game = /** @type {Game | null} */ (await unpack(readField("game")));
  if (!game?.fen) throw new DamagedLink("the address holds no game");
  return { game: isOwnAddress ? game : withTurnStart(game, undefined), source: await savedRecord(game) };
}

/** @param {Game} game */
async function savedRecord({ rules }) {
  const record = /** @type {Omit<Source, "games"> | undefined} */ (tabState.record);
  if (record) return { ...(await readPgn(record.request, { shown: false })), index: record.index };
  if (!readField("pgn")) return undefined;
  return readPgn({ pgn: String(await unpack(readField("pgn"))), rules }, { shown: false });
}

/**
 * Whether asking again would fail in the same way.
 * @param {unknown} error
 */
export const isFaultOfAddress = (error) =>
  error instanceof DamagedLink || (error instanceof CallError && error.isRefusal);

// The calls that read and write PGN.

import { CallError, call } from "./api.js";
import { label, language } from "./language.js";
import { haveSameMoves } from "./ruling.js";
import { mainLine, nodesOf } from "./tree.js";

/** @import { Ruling } from "./ruling.js" */
/** @import { Game, ImportedGame, PgnNode } from "./types.js" */

/**
 * @typedef {{pgn: string, rules?: object, variant?: string, notationLanguage?: string, languageCode?: string}} Import
 *
 * @typedef {object} Source An imported text, and which of its games is open.
 * @property {Import} request
 * @property {ImportedGame[]} games
 * @property {number} index -1 if none can be read.
 */

/** The server writes these from the game, and play can change the ending. */
const ENDING_TAGS = /^(Result|Termination|TerminationDetails)$/i;
/** These are true only of the moves that they came with. */
const LAST_POSITION_TAGS = /^(PlyCount|CurrentPosition|WhiteClock|BlackClock)$/i;

/**
 * Whether a node has more than a move of the main line.
 * @param {PgnNode} node
 * @param {number} index
 */
const isNote = ({ comment, startingComment, nags, parent }, index) =>
  Boolean(comment || startingComment || nags.length) || (index > 0 && parent !== index - 1);

/** @param {Source | undefined} source */
export const openedIn = (source) => source?.games[source.index];

/**
 * @param {Import} request
 * @param {{shown?: boolean}} [options]
 * @returns {Promise<Source>} Open at the first game that can be read.
 */
export async function readPgn({ languageCode = language(), ...request }, options) {
  const reply = await call("import-pgn", { ...request, includeTree: true, languageCode }, options);
  const { games } = /** @type {{games: ImportedGame[]}} */ (reply);
  return { request, games, index: games.findIndex(({ game }) => game) };
}

/**
 * The game as it stands, with all of its source that still holds.
 * @param {Ruling} ruling
 * @param {Source | undefined} source
 * @param {string | undefined} notationLanguage
 */
export function writePgn(ruling, source, notationLanguage) {
  const { game } = ruling;
  const opened = openedIn(source);
  if (!opened) return write({ game, notationLanguage, includeOpening: true }, {});

  const hasSameMoves = haveSameMoves(game, opened.game);
  const hasSameEnding = hasSameMoves && JSON.stringify(game.outcome) === JSON.stringify(opened.game?.outcome);
  const tags = Object.entries(opened.tags).filter(
    ([name]) => (hasSameEnding || !ENDING_TAGS.test(name)) && (hasSameMoves || !LAST_POSITION_TAGS.test(name)),
  );
  const nodes = game.partner ? opened.nodes : nodesOf(mainLine(ruling, opened.nodes));
  return write({ game, nodes, notationLanguage }, Object.fromEntries(tags));
}

/**
 * The open game as it was imported.
 * @param {Source} source
 */
export async function writeImported(source) {
  const { game, nodes, tags = {} } = openedIn(source) ?? {};
  return (await write({ game, nodes }, tags, { shown: false })).pgn;
}

/**
 * The server names a tag that it refuses, such as one that contradicts the game, and it is left out.
 * @param {{game: Game | undefined} & Record<string, unknown>} fields
 * @param {Record<string, string>} tags
 * @param {{shown?: boolean}} [options]
 * @returns {Promise<{pgn: string, leftOut: string[]}>}
 */
async function write(fields, tags, options) {
  try {
    const { pgn } = /** @type {{pgn: string}} */ (await call("export-pgn", { ...fields, tags }, options));
    return { pgn, leftOut: [] };
  } catch (error) {
    const field = error instanceof CallError ? error.field : undefined;
    // A match's notes are kept only with the moves that they came with.
    if (fields.game?.partner && fields.nodes && field?.startsWith("nodes")) {
      const { nodes, ...rest } = fields;
      const { pgn, leftOut } = await write(rest, tags, options);
      const hadNotes = /** @type {PgnNode[]} */ (nodes).some(isNote);
      return { pgn, leftOut: hadNotes ? [label("notes"), ...leftOut] : leftOut };
    }
    const refused = Object.keys(tags).find((name) => field === `tags[${JSON.stringify(name)}]`);
    if (refused === undefined) throw error;
    const { [refused]: _, ...others } = tags;
    const { pgn, leftOut } = await write(fields, others, options);
    return { pgn, leftOut: [refused, ...leftOut] };
  }
}

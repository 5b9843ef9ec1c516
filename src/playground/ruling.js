// A reply, sorted by board: one board, or A and B in bughouse, whichever of them was asked about.

/** @import { Color, Game, Rejection, Reply, Status, Views } from "./types.js" */

/**
 * @typedef {object} BoardRuling
 * @property {Status} status
 * @property {Views | undefined} views
 * @property {Rejection} [rejection]
 *
 * @typedef {object} Ruling
 * @property {Game} game
 * @property {Status} status Of the first board.
 * @property {BoardRuling[]} boards
 * @property {Rejection} [rejection]
 * @property {boolean} [lostPremoves] Whether a premove was dropped unplayed.
 */

export const COLORS = /** @type {const} */ (["COLOR_WHITE", "COLOR_BLACK"]);

/**
 * How the API's fields for a player begin.
 * @param {string} color
 */
export const sideOf = (color) => (color === "COLOR_WHITE" ? "white" : "black");

/** @param {string} color */
export const opponentOf = (color) => (color === "COLOR_WHITE" ? "COLOR_BLACK" : "COLOR_WHITE");

/** @param {number} board */
export const boardLetter = (board) => "AB".charAt(board);

/**
 * @param {Reply} reply
 * @param {number} board The one that was asked about.
 * @returns {Ruling}
 */
export function rulingOf({ game, status, views, rejection }, board = 0) {
  const asked = { status, views, rejection };
  if (!status.partner) return { game, status, rejection, boards: [asked] };
  const other = { status: status.partner, views: views?.partner };
  const [a, b] = board === 0 ? [asked, other] : [other, asked];
  return { game, status: a.status, rejection, boards: [a, b] };
}

/** @param {Status} status */
export const isInPlay = ({ result, paused }) => result === "GAME_RESULT_ONGOING" && !paused;

/** @param {Status} status */
export const isFogged = ({ fen }) => !fen;

/**
 * How many moves a game holds, on all its boards.
 * @param {Game} game
 */
export const moveCount = ({ moves, partner }) => moves.length + (partner?.moves.length ?? 0);

/**
 * @param {Game} game
 * @param {Game | undefined} other Unset stands for a game with no moves.
 */
export const haveSameMoves = (game, other) =>
  String([game.moves, game.partner?.moves]) === String([other?.moves, other?.partner?.moves]);

/**
 * A player's premoves, in UCI. The page keeps one line, in which every other move is `*`.
 * @param {Views | undefined} views
 * @param {Color} color
 */
export const premovesOf = (views, color) => views?.[sideOf(color)]?.lines[0]?.moves.filter((_, ply) => ply % 2) ?? [];

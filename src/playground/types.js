// The parts of chessarbiter.v1's JSON that the page reads. The proto files are the reference.

/**
 * @typedef {"COLOR_WHITE" | "COLOR_BLACK"} Color
 *
 * @typedef {object} Game Sent back whole with each call, fields unknown here included.
 * @property {string} fen
 * @property {string[]} moves
 * @property {string} variant
 * @property {{ruleset: string}} rules
 * @property {{pending: Color | "COLOR_UNSPECIFIED"}} [drawOffers]
 *
 * @typedef {object} Move
 * @property {string} uci
 * @property {string} san
 * @property {string} fromSquare
 * @property {string} toSquare
 * @property {string} promotion
 *
 * @typedef {object} Status
 * @property {string} result
 * @property {string} message
 * @property {Color} turn
 * @property {number} ply
 * @property {boolean} inCheck
 * @property {number} repetitionCount
 * @property {number} quietPlies
 * @property {string[]} claimable
 * @property {string} [whiteTimeLeft]
 * @property {string} [blackTimeLeft]
 * @property {string} [flagIn]
 * @property {Move[]} legalMoves
 * @property {{move: Move}[]} history
 * @property {string[]} helpmate
 *
 * @typedef {{reason: string, message: string, squares: string[]}} Rejection
 *
 * @typedef {{game: Game, status: Status, rejection?: Rejection}} Ruling The reply to any call about a game.
 *
 * @typedef {object} ImportedGame
 * @property {Record<string, string>} tags
 * @property {Game} [game]
 * @property {{ply: number, message: string}[]} findings
 * @property {{message: string}} [error]
 */

export {};

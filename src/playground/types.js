// The parts of chessarbiter.v1's JSON that the page reads. The proto files are the reference.

/**
 * @typedef {"COLOR_WHITE" | "COLOR_BLACK"} Color
 *
 * @typedef {object} Game Sent back whole with each call, fields unknown here included.
 * @property {string} fen
 * @property {string} initialFen
 * @property {string[]} moves
 * @property {string} variant
 * @property {boolean} [chess960]
 * @property {Rules} rules
 * @property {GameClock} [clock]
 * @property {object} [outcome]
 * @property {{fen: string, initialFen: string, moves: string[], clock?: GameClock, order: string}} [partner]
 *
 * @typedef {{ruleset: string, threefold?: string, fiftyMoves?: string}} Rules
 *
 * @typedef {object} GameClock
 * @property {string} whiteRemaining
 * @property {string} blackRemaining
 * @property {string} [turnStartTime]
 * @property {string[]} remainingBeforeMove
 *
 * @typedef {object} Move
 * @property {string} uci
 * @property {string} san
 * @property {string[]} explodedSquares
 *
 * @typedef {object} Status
 * @property {string} result
 * @property {string} message
 * @property {Color} turn
 * @property {number} ply
 * @property {string} fen Empty under fog.
 * @property {string} lastMove
 * @property {string} checkedSquare
 * @property {number} repetitionCount
 * @property {number} quietPlies
 * @property {string} [whiteTimeLeft]
 * @property {string} [blackTimeLeft]
 * @property {boolean} clockRunning
 * @property {string} [delayLeft]
 * @property {string} [flagIn]
 * @property {boolean} paused
 * @property {Destinations[]} destinations
 * @property {Destinations[]} premoveDestinations
 * @property {string} drawOfferedBy
 * @property {string} takeBackOfferedBy
 * @property {number} whiteOffersLeft
 * @property {number} blackOffersLeft
 * @property {{move: Move, timeLeft?: string}[]} history
 * @property {string[]} helpmate
 * @property {string[]} whiteActions
 * @property {string[]} blackActions
 * @property {string[]} whitePocket
 * @property {string[]} blackPocket
 * @property {number} [whiteChecks]
 * @property {number} [blackChecks]
 * @property {{eco: string, name: string}} [opening]
 * @property {Status} [partner]
 *
 * @typedef {{fromSquare: string, toSquares: string[], promotes: boolean}} Destinations
 *
 * @typedef {object} Secrets One player's `View`.
 * @property {{moves: string[]}[]} lines
 * @property {string} board
 * @property {string[]} visibleSquares
 * @property {Destinations[]} destinations
 * @property {Destinations[]} premoveDestinations
 * @property {string} lastMove
 *
 * @typedef {{white?: Secrets, black?: Secrets, partner?: Views}} Views
 *
 * @typedef {{reason: string, message: string, squares: string[]}} Rejection
 *
 * @typedef {object} Reply To any call about a game.
 * @property {Game} game
 * @property {Status} status
 * @property {Views} [views]
 * @property {Rejection} [rejection]
 * @property {Move} [move]
 * @property {Move[]} [automaticMoves]
 *
 * @typedef {object} PgnNode
 * @property {number} parent
 * @property {string} move
 * @property {string} san
 * @property {string} fen
 * @property {string} comment
 * @property {string} startingComment
 * @property {number[]} nags
 *
 * @typedef {object} ImportedGame
 * @property {Record<string, string>} tags
 * @property {Game} [game]
 * @property {{ply: number, message: string}[]} findings
 * @property {PgnNode[]} nodes
 * @property {{message: string}} [error]
 *
 * @typedef {object} Failure A `google.rpc.Status`.
 * @property {string} message
 * @property {{fieldViolations?: {field: string, description: string}[], locale?: string, message?: string}[]} [details]
 */

export {};

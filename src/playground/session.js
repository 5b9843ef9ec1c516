// What a backend does: keep the one `Game`, send it with each call, and run one timer for the flag.

import { call, milliseconds } from "./api.js";
import { chooseLanguage, language } from "./language.js";
import { readPgn } from "./pgn.js";
import { COLORS, premovesOf, rulingOf } from "./ruling.js";

/** @import { Source } from "./pgn.js" */
/** @import { Ruling } from "./ruling.js" */
/** @import { Color, Game, Reply, Views } from "./types.js" */

/**
 * @typedef {object} Fields Of a request. `board` is 1 for bughouse's second.
 * @property {number} [board]
 * @property {Color} [player]
 * @property {number} [expectedPly]
 * @property {string} [move]
 * @property {string} [action]
 * @property {string} [intendedMove]
 * @property {string} [result]
 * @property {{moves: string[]}[]} [lines]
 * @property {string} [languageCode]
 */

const LONGEST_TIMEOUT_MS = 2 ** 31 - 1;
export const FIRST_RETRY_MS = 2000;

/**
 * A clock runs from its `turnStartTime`. A game that nobody here has started, such as an imported
 * one, is kept without that time until a move is played in it.
 * @param {Game} game
 */
export const isClockWaiting = (game) => Boolean(game.clock && !game.clock.turnStartTime && !game.outcome);

/**
 * @template {Game | NonNullable<Game["partner"]>} T
 * @param {T} game
 * @param {string | undefined} turnStartTime
 * @returns {T}
 */
export const withTurnStart = (game, turnStartTime) => ({
  ...game,
  clock: game.clock && { ...game.clock, turnStartTime },
  ...("partner" in game && game.partner && { partner: withTurnStart(game.partner, turnStartTime) }),
});

/** Calls go one at a time, so that each sends the game that the one before returned. None is dropped. */
export class Session {
  /** @type {Ruling | undefined} */
  #last;
  /** @type {Source | undefined} */
  #source;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #flagTimer = 0;
  #page;

  /**
   * @param {object} page
   * @param {() => void} page.onAsk
   * @param {(ruling: Ruling, askedAt: number) => Promise<void>} page.onRuling
   * @param {(error: unknown) => void} page.onError For a call that nobody awaits. The others throw.
   */
  constructor(page) {
    this.#page = page;
  }

  get ruling() {
    return this.#last;
  }

  /** The PGN that the game came from, if any. */
  get source() {
    return this.#source;
  }

  /**
   * @param {object} settings Fields of a NewGameRequest.
   * @param {{clockWaits?: boolean}} options
   */
  start(settings, { clockWaits = false } = {}) {
    return this.#inTurn(async (now) => {
      const reply = await ask("new-game", { ...settings, now });
      this.#source = undefined;
      return rulingOf(clockWaits ? { ...reply, game: withTurnStart(reply.game, undefined) } : reply);
    });
  }

  /**
   * @param {Game} game One from a PGN or from the address.
   * @param {Source | undefined} source
   * @param {{shown?: boolean}} [options]
   */
  open(game, source, options) {
    return this.#inTurn(async (now) => {
      const reply = await askAbout(game, now, "adjudicate", {}, options);
      this.#source = source;
      return rulingOf(reply);
    });
  }

  /**
   * @param {Fields} fields
   * @param {{onlyIfCastling?: boolean}} options For what may not be meant as a move: other refusals are dropped.
   */
  move(fields, { onlyIfCastling = false } = {}) {
    return this.#aboutGame(async (last, now) => {
      const reply = await askAbout(last.game, now, "apply-move", fields);
      const isQuiet = onlyIfCastling && !reply.rejection?.reason.startsWith("REJECTION_REASON_CASTLING_");
      return following(last, fields, isQuiet ? { ...reply, rejection: undefined } : reply);
    });
  }

  /**
   * Adds to a player's premoves, in place of one by the same piece. If it arrives just after the
   * opponent's move, `expectedPly` has the server play it at once.
   * @param {Fields & {board: number, player: Color, move: string}} fields
   */
  premove({ move, ...seat }) {
    return this.#aboutGame(async (last, now) => {
      const isKept = (/** @type {string} */ other) => other.includes("@") || other.slice(0, 2) !== move.slice(0, 2);
      const premoves = [...premovesOf(last.boards[seat.board]?.views, seat.player).filter(isKept), move];
      const lines = [{ moves: premoves.flatMap((uci) => ["*", uci]) }];
      const fields = { ...seat, action: "PLAYER_ACTION_SET_PREMOVES", lines };
      return following(last, fields, await askAbout(last.game, now, "apply-action", fields));
    });
  }

  /**
   * @param {Fields} fields
   * @param {(verdict: string) => void} [insteadOfEnding] If the action ends the game, this is called
   * and the reply is not kept. The server stores nothing, so the action has then not happened.
   */
  act(fields, insteadOfEnding) {
    return this.#aboutGame(async (last, now) => {
      const reply = await askAbout(last.game, now, "apply-action", fields);
      if (!insteadOfEnding || !reply.game.outcome || reply.rejection) return following(last, fields, reply);
      insteadOfEnding(reply.status.message);
      return undefined;
    });
  }

  /**
   * The page changes its language only once it has all the server's sentences in the new one.
   * @param {string} languageCode
   */
  translate(languageCode) {
    return this.#aboutGame(async ({ game }, now) => {
      const source = this.#source;
      const [reply, reread] = await Promise.all([
        askAbout(game, now, "adjudicate", { languageCode }),
        source && readPgn({ ...source.request, languageCode }, { shown: false }),
      ]);
      chooseLanguage(languageCode);
      this.#source = source && reread && { ...source, games: reread.games };
      return rulingOf(reply);
    });
  }

  /** @param {(last: Ruling, now: string) => Promise<Ruling | undefined>} request */
  async #aboutGame(request) {
    const known = this.#last;
    return known && this.#inTurn((now) => request(this.#last ?? known, now));
  }

  /**
   * If the call fails or gives no ruling, the game stays as it was.
   * @param {(now: string) => Promise<Ruling | undefined>} request
   */
  #inTurn(request) {
    const askedAt = Date.now();
    this.#page.onAsk();
    const answered = this.#queue.then(async () => {
      const ruling = await request(new Date(askedAt).toISOString());
      if (!ruling) return undefined;
      this.#last = ruling;
      const { flagIn } = ruling.status;
      clearTimeout(this.#flagTimer);
      if (flagIn && !isClockWaiting(ruling.game)) this.#adjudicateIn(askedAt + milliseconds(flagIn) - Date.now());
      await this.#page.onRuling(ruling, askedAt).catch(this.#page.onError);
      return ruling;
    });
    this.#queue = answered.catch(() => {});
    return answered;
  }

  /**
   * A timer that fires early does no harm: the reply says how long is left.
   * @param {number} delay In milliseconds.
   * @param {number} retryDelay If that call fails. It doubles each time.
   */
  #adjudicateIn(delay, retryDelay = FIRST_RETRY_MS) {
    const adjudicate = () =>
      this.#aboutGame(async ({ game }, now) => rulingOf(await askAbout(game, now, "adjudicate", {})));
    /** @param {unknown} error */
    const retry = (error) => {
      this.#page.onError(error);
      this.#adjudicateIn(retryDelay, retryDelay * 2);
    };
    clearTimeout(this.#flagTimer);
    this.#flagTimer = setTimeout(() => adjudicate().catch(retry), Math.min(Math.ceil(delay), LONGEST_TIMEOUT_MS));
  }
}

/** @param {Views | undefined} views */
const premoveCount = (views) => COLORS.flatMap((color) => premovesOf(views, color)).length;

/**
 * The ruling on a move or an action.
 * @param {Ruling} last The one before it.
 * @param {Fields} fields
 * @param {Reply} reply
 * @returns {Ruling}
 */
function following(last, { board = 0, lines }, reply) {
  const { game, views, rejection, automaticMoves = [] } = reply;
  const planned = lines ? (lines[0]?.moves.length ?? 0) / 2 : premoveCount(last.boards[board]?.views);
  const lostPremoves = !rejection && !game.outcome && planned > automaticMoves.length + premoveCount(views);
  return { ...rulingOf(reply, board), lostPremoves };
}

/**
 * A clock that waits is started for the call, and waits again unless a move was played.
 * @param {Game} game
 * @param {string} now
 * @param {string} route
 * @param {Fields} fields
 * @param {{shown?: boolean}} [options]
 */
async function askAbout(game, now, route, { board, ...fields }, options) {
  const waits = isClockWaiting(game);
  const about = { board: board ? "BOARD_B" : undefined, game: waits ? withTurnStart(game, now) : game, now };
  const reply = await ask(route, { ...fields, ...about }, options);
  return waits && !reply.move ? { ...reply, game: withTurnStart(reply.game, undefined) } : reply;
}

/**
 * @param {string} route
 * @param {{languageCode?: string, now: string}} fields
 * @param {{shown?: boolean}} [options]
 */
async function ask(route, { languageCode = language(), ...fields }, options) {
  const wishes = {
    moveDetail: "MOVE_DETAIL_DESTINATIONS",
    includePremoves: true,
    includeHistory: true,
    includeActions: true,
    includeOpening: true,
    languageCode,
  };
  return /** @type {Reply} */ (await call(route, { ...fields, ...wishes }, options));
}

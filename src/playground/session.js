// What a backend does: keep the one `Game`, send it with each call, and run one timer for the flag.

import { call, milliseconds } from "./api.js";
import { language } from "./language.js";

/** @import { Color, Game, Ruling } from "./types.js" */

const LONGEST_TIMEOUT_MS = 2 ** 31 - 1;
const FIRST_RETRY_MS = 2000;

export class Session {
  /** @type {Ruling | undefined} */
  #last;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #flagTimer = 0;
  #onRuling;
  #onError;

  /**
   * @param {(ruling: Ruling, askedAt: number) => void} onRuling
   * @param {(error: unknown) => void} onError
   */
  constructor(onRuling, onError) {
    this.#onRuling = onRuling;
    this.#onError = onError;
  }

  get game() {
    return this.#last?.game;
  }

  /** @param {object} settings Fields of a NewGameRequest. */
  start(settings) {
    return this.#ask("new-game", () => settings);
  }

  /** @param {Game} game One that came from a PGN. */
  open(game) {
    return this.#ask("legal-moves", () => ({ game }), { shown: false });
  }

  /** @param {string} move */
  move(move) {
    return this.#askAboutGame("apply-move", { move, expectedPly: this.#last?.status.ply });
  }

  /**
   * @param {Color} player
   * @param {string} action
   * @param {string} [intendedMove]
   */
  act(player, action, intendedMove) {
    return this.#askAboutGame("apply-action", { player, action, intendedMove, expectedPly: this.#last?.status.ply });
  }

  adjudicate() {
    return this.#askAboutGame("adjudicate", {});
  }

  /**
   * @param {string} route
   * @param {object} fields
   */
  async #askAboutGame(route, fields) {
    return this.game && this.#ask(route, () => ({ ...fields, game: this.game }));
  }

  /**
   * Calls go one at a time, so that each sends the game that the one before returned.
   * @param {string} route
   * @param {() => object} fields
   * @param {{shown?: boolean}} [options]
   * @returns {Promise<Ruling | undefined>} Nothing if the call failed; the game is then as it was.
   */
  #ask(route, fields, options) {
    const askedAt = Date.now();
    const common = {
      now: new Date(askedAt).toISOString(),
      moveDetail: "MOVE_DETAIL_FULL",
      includeHistory: true,
      languageCode: language(),
    };
    const answered = this.#queue.then(async () => {
      try {
        const ruling = /** @type {Ruling} */ (await call(route, { ...fields(), ...common }, options));
        this.#last = ruling;
        const { flagIn } = ruling.status;
        clearTimeout(this.#flagTimer);
        if (flagIn) this.#adjudicateIn(askedAt + milliseconds(flagIn) - Date.now());
        this.#onRuling(ruling, askedAt);
        return ruling;
      } catch (error) {
        this.#onError(error);
        return undefined;
      }
    });
    this.#queue = answered;
    return answered;
  }

  /**
   * A timer that fires early does no harm: the reply says how long is left.
   * @param {number} delay In milliseconds.
   * @param {number} retryDelay If that call fails. It doubles each time.
   */
  #adjudicateIn(delay, retryDelay = FIRST_RETRY_MS) {
    const adjudicate = async () => {
      if (!(await this.adjudicate())) this.#adjudicateIn(retryDelay, retryDelay * 2);
    };
    clearTimeout(this.#flagTimer);
    this.#flagTimer = setTimeout(adjudicate, Math.min(Math.ceil(delay), LONGEST_TIMEOUT_MS));
  }
}

// Which position is on the board. The server describes each one, so the page replays no move itself.

import { call } from "./api.js";
import { language } from "./language.js";
import { boardLetter, rulingOf } from "./ruling.js";
import { isClockWaiting } from "./session.js";
import { mainLine, pathTo, stepAfter } from "./tree.js";

/** @import { Ruling } from "./ruling.js" */
/** @import { Step } from "./tree.js" */
/** @import { Game, GameClock, PgnNode, Reply, Status } from "./types.js" */

/**
 * @typedef {object} View
 * @property {Step} step
 * @property {"game" | "variation" | "helpmate"} line Where the step is.
 * @property {Ruling} position The game's own ruling at the present, and otherwise that of the moves so far.
 * @property {Ruling} live The game's own ruling.
 * @property {number} askedAt When its times were true.
 * @property {(string | undefined)[][]} [pastTimes] By board, White's and Black's. Never set while
 * the game's clocks are in use, since those must stay in sight.
 */

const NULL_MOVE = "0000";

export class Viewer {
  /** @type {Step[]} */
  #line = [];
  /** @type {Step | undefined} The one asked for last. */
  #step;
  /** @type {View | undefined} */
  #view;
  /** @type {{ruling: Ruling, askedAt: number} | undefined} */
  #live;
  #onLine;
  #onView;

  /**
   * @param {(line: Step[], step: Step | undefined) => void} onLine
   * @param {(view: View) => void} onView When a step's position is known, and no sooner.
   */
  constructor(onLine, onView) {
    this.#onLine = onLine;
    this.#onView = onView;
  }

  get step() {
    return this.#step;
  }

  /** What is on the board. */
  get view() {
    return this.#view;
  }

  get start() {
    return this.#line[0];
  }

  /** Where the game stands. Only a helpmate goes on from it. */
  get present() {
    return this.#line.at(-1);
  }

  /**
   * Goes to the present, unless the game has neither moved on nor ended.
   * @param {Ruling} ruling
   * @param {number} askedAt
   * @param {PgnNode[] | undefined} nodes
   */
  async show(ruling, askedAt, nodes) {
    const isSameGame = courseOf(this.#live?.ruling) === courseOf(ruling);
    const stayAt = isSameGame && this.#step !== this.present ? this.#step : undefined;
    const line = mainLine(ruling, nodes ?? []);
    const draw = (/** @type {Step | undefined} */ step) => {
      this.#onLine(line, step);
      return this.goTo(step);
    };
    this.#live = { ruling, askedAt };
    this.#line = line;
    await draw(stayAt ? sameStep(stayAt, line[0]) : this.present);

    const { game, status } = ruling;
    if (status.helpmate.length === 0) return;
    const mate = await describe(game, { initialFen: status.fen, moves: status.helpmate });
    let last = line.at(-1);
    for (const { move } of mate.status.history) last = stepAfter(last, { move: move.uci, san: move.san });
    await draw(stayAt ? sameStep(stayAt, line[0]) : this.#step);
  }

  /** @param {Step | undefined} step Nothing happens without one. */
  async goTo(step) {
    if (!step || !this.#live) return;
    this.#step = step;
    const { ruling: live, askedAt } = this.#live;
    if (step === this.present) return this.#draw({ step, line: "game", position: live, live, askedAt });

    const path = pathTo(step);
    try {
      const position = await describe(live.game, movesAlong(path, live.game));
      if (step === this.#step) this.#draw({ step, position, live, askedAt, ...this.#place(path, live) });
    } catch (error) {
      const shown = this.#view?.live === live ? this.#view : undefined;
      if (step === this.#step) this.#step = shown?.step;
      if (!this.#step) await this.goTo(this.present);
      throw error;
    }
  }

  /** @param {View} view */
  #draw(view) {
    this.#view = view;
    this.#onView(view);
  }

  /**
   * @param {Step[]} path
   * @param {Ruling} live
   * @returns {Pick<View, "line" | "pastTimes">}
   */
  #place(path, { game, boards }) {
    const isPlayed = path.at(-1) === this.#line[path.length - 1];
    const line = isPlayed ? "game" : path.some((step) => step === this.present) ? "helpmate" : "variation";
    if (!game.outcome && !isClockWaiting(game)) return { line };
    const clocks = [game.clock, game.partner?.clock];
    const pastTimes = boards.map(({ status }, board) => timesAfter(movesOn(board, path).length, status, clocks[board]));
    return { line, pastTimes: isPlayed ? pastTimes : [] };
  }
}

/** @param {Ruling | undefined} ruling */
const courseOf = (ruling) =>
  JSON.stringify([ruling?.game.initialFen, ruling?.game.moves, ruling?.game.partner?.moves, ruling?.status.result]);

/**
 * The step of a new tree that the same moves lead to, or the last on the way there.
 * @param {Step} old
 * @param {Step | undefined} start
 */
function sameStep(old, start) {
  let step = start;
  for (const { move } of pathTo(old).slice(1)) {
    const next = step?.children.find((child) => child.move === move);
    if (!next) break;
    step = next;
  }
  return step;
}

/**
 * @param {number} board
 * @param {Step[]} path
 */
const movesOn = (board, path) => path.slice(1).flatMap((step) => ((step.board ?? 0) === board ? [step.move] : []));

/**
 * The fields of a `Game` that lead to the end of a path.
 * @param {Step[]} path
 * @param {Game} game
 */
function movesAlong(path, { initialFen, partner }) {
  // A `Game` holds no null move, so the replay starts after the last one.
  const pass = path.findLastIndex(({ move }) => move === NULL_MOVE);
  if (pass > 0) return { initialFen: path[pass]?.fen, moves: movesOn(0, path.slice(pass)) };
  const order = path.map(({ board }) => (board === undefined ? "" : boardLetter(board))).join("");
  return {
    initialFen,
    moves: movesOn(0, path),
    partner: partner && { initialFen: partner.initialFen, moves: movesOn(1, path), order },
  };
}

/**
 * @param {Game} game
 * @param {object} moves
 */
async function describe({ variant, chess960, rules }, moves) {
  // Stepping is spared the search for a dead position.
  const game = { variant, chess960, rules: { ...rules, materialDraw: "MATERIAL_RULE_NONE" }, ...moves };
  const request = { game, includeHistory: true, includeOpening: true, languageCode: language() };
  return rulingOf(/** @type {Reply} */ (await call("adjudicate", request, { shown: false })));
}

/**
 * Each side has the time that it had after its last move, or else before its first.
 * @param {number} played How many of the board's moves.
 * @param {Status} status
 * @param {GameClock | undefined} clock
 */
function timesAfter(played, { history, ply }, clock) {
  const before = clock?.remainingBeforeMove ?? [];
  /** @param {number} index Of that side's next move. */
  const timeBefore = (index) => history[index - 2]?.timeLeft ?? before[index - history.length + before.length];
  const isWhiteToMove = (ply - history.length + played) % 2 === 0;
  const [white, black] = isWhiteToMove ? [played, played + 1] : [played + 1, played];
  // A side that has not moved at all still has what it started with.
  const isUnmoved = (/** @type {number} */ index) => index < 2 && index >= history.length;
  return [
    isUnmoved(white) ? clock?.whiteRemaining : timeBefore(white),
    isUnmoved(black) ? clock?.blackRemaining : timeBefore(black),
  ];
}

// SPDX-License-Identifier: Apache-2.0
// Questions that several parts of the page ask of a state.

export const [WHITE, BLACK, NOBODY] = ["COLOR_WHITE", "COLOR_BLACK", "COLOR_UNSPECIFIED"];

/** A watcher looks from White's side. @param {string} color @returns {Side} */
export const sideOf = (color) => (color === BLACK ? "black" : "white");
export const nameOf = (/** @type {string} */ color) => (color === BLACK ? "Black" : "White");

export const isOver = (/** @type {State} */ state) => state.status.result !== "GAME_RESULT_ONGOING";
export const hasFreeSeat = (/** @type {State} */ state) => state.names.length < 2 && !isOver(state);
export const isPlaying = (/** @type {State} */ state) => state.seat !== NOBODY && !hasFreeSeat(state) && !isOver(state);
export const premoveOf = (/** @type {State} */ state) => state.view?.lines[0]?.moves[1];

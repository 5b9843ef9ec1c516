// SPDX-License-Identifier: Apache-2.0
// Each player's name and clock. The counting between two states is for show, and decides nothing.

import { element, write } from "./dom.js";
import { BLACK, hasFreeSeat, isOver, sideOf, WHITE } from "./state.js";

const LOW_SECONDS = 10;

/** @param {State} state @param {number} passed The seconds since it was true. @param {Pulse["away"]} away */
export function drawPlayers(state, passed, away) {
  const { status } = state;
  const isUnderWay = !isOver(state) && !hasFreeSeat(state);
  for (const [index, color] of [WHITE, BLACK].entries()) {
    const side = sideOf(color);
    const place = side === sideOf(state.seat) ? "bottom" : "top";
    const isToMove = isUnderWay && status.turn === color;
    const left = Number.parseFloat(status[`${side}TimeLeft`]) - (isToMove && status.clockRunning ? passed : 0);

    const notes = [];
    if (isUnderWay && color in away) notes.push(`Away, ${wholeSeconds(away[color])} s to return`);
    if (isToMove && !status.clockRunning && status.flagIn) {
      notes.push(`${wholeSeconds(Number.parseFloat(status.flagIn) - passed)} s for the first move`);
    }
    if (status[`${side}Checks`]) notes.push(`Checks given: ${status[`${side}Checks`]}`);

    write(`${place}-name`, state.names[index] ?? "Free seat");
    write(`${place}-note`, notes.join(" · "));
    write(`${place}-clock`, clockFace(left));
    element(place).classList.toggle("to-move", isToMove);
    element(place).classList.toggle("low", left < LOW_SECONDS);
  }
}

const wholeSeconds = (/** @type {number} */ seconds) => Math.max(0, Math.ceil(seconds));

/** @param {number} seconds */
function clockFace(seconds) {
  const tenths = Math.max(0, Math.floor(seconds * 10));
  const face = `${Math.floor(tenths / 600)}:${String(Math.floor(tenths / 10) % 60).padStart(2, "0")}`;
  return seconds < LOW_SECONDS ? `${face}.${tenths % 10}` : face;
}

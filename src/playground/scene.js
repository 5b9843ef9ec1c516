// What is drawn on one board: all of `status`, or under fog what one player sees.

import { COLORS, isFogged, isInPlay, premovesOf, sideOf } from "./ruling.js";

/** @import { BoardRuling } from "./ruling.js" */
/** @import { Color, Destinations, Status } from "./types.js" */

/**
 * @typedef {object} Scene
 * @property {string} variant
 * @property {Status} status
 * @property {string} fen
 * @property {string} lastMove
 * @property {readonly Color[]} movers Whose pieces can be picked up.
 * @property {Destinations[]} destinations
 * @property {Destinations[]} premoveDestinations
 * @property {string[]} premoves
 * @property {string[]} refused
 * @property {string[] | undefined} visible Unset if all is.
 */

/**
 * @param {string} variant
 * @param {BoardRuling} board
 * @param {Color} seat Whose view is wanted under fog.
 * @returns {Scene}
 */
export function sceneOf(variant, { status, views, rejection }, seat) {
  const view = isFogged(status) ? views?.[sideOf(seat)] : undefined;
  const { lastMove, destinations, premoveDestinations } = view ?? status;
  const movers = view ? [seat] : COLORS;
  return {
    variant,
    status,
    fen: view?.board ?? status.fen,
    lastMove,
    movers,
    destinations: isInPlay(status) ? destinations : [],
    premoveDestinations,
    premoves: movers.flatMap((color) => premovesOf(views, color)),
    refused: rejection?.squares ?? [],
    visible: view?.visibleSquares,
  };
}

// The moves that can be stepped through: the game's, a PGN's variations, and a helpmate.

/** @import { Ruling } from "./ruling.js" */
/** @import { PgnNode } from "./types.js" */

/**
 * @typedef {object} Step A move and the position after it. The first of a tree is the start, with no move.
 * @property {Step | undefined} parent
 * @property {Step[]} children The first goes on with this line, and the others are its alternatives.
 * @property {number} ply
 * @property {number} [board] Set in bughouse.
 * @property {string} move In UCI.
 * @property {string} san
 * @property {string} [fen]
 * @property {string} comment
 * @property {string} startingComment
 * @property {number[]} nags
 */

/**
 * The start and each move of the game. Imported comments and variations stay with the moves that
 * are still there, and an imported line that play has left becomes a variation.
 * @param {Ruling} ruling
 * @param {PgnNode[]} nodes
 */
export function mainLine(ruling, nodes) {
  if (ruling.game.partner) return lineOfBothBoards(ruling);
  const { history, ply } = ruling.status;
  const start = stepAfter(undefined, { ...nodes[0], ply: ply - history.length });
  const imported = [start];
  for (const node of nodes.slice(1)) imported.push(stepAfter(imported[node.parent], node));

  const line = [start];
  let last = start;
  for (const { move } of history) {
    const parent = last;
    const step = parent.children.find((child) => child.move === move.uci) ?? stepAfter(parent, { move: move.uci });
    step.san = move.san;
    parent.children = [step, ...parent.children.filter((child) => child !== step)];
    line.push(step);
    last = step;
  }
  last.children = [];
  return line;
}

/**
 * A bughouse match, in the order of play.
 * @param {Ruling} ruling
 */
function lineOfBothBoards({ game, boards }) {
  const unplayed = boards.map(({ status: { history, ply } }, board) =>
    history.map(({ move }, index) => ({ board, ply: ply - history.length + index + 1, move: move.uci, san: move.san })),
  );
  const order = [...(game.partner?.order ?? "")].map((letter) => unplayed["AB".indexOf(letter)]?.shift());
  const line = [stepAfter(undefined, {})];
  // A match with moves on one board alone need not give their order.
  for (const fields of [...order, ...unplayed.flat()]) line.push(stepAfter(line.at(-1), { ...fields }));
  return line;
}

/**
 * @param {Step | undefined} parent
 * @param {Partial<Omit<Step, "parent">>} fields
 * @returns {Step}
 */
export function stepAfter(parent, fields) {
  const blank = { ply: (parent?.ply ?? 0) + 1, move: "", san: "", comment: "", startingComment: "", nags: [] };
  const step = { ...blank, ...fields, parent, children: [] };
  parent?.children.push(step);
  return step;
}

/**
 * From the start to `step`, both included.
 * @param {Step} step
 */
export function pathTo(step) {
  const path = [];
  for (let at = /** @type {Step | undefined} */ (step); at; at = at.parent) path.push(at);
  return path.reverse();
}

/**
 * The tree as the `nodes` of an ExportPgnRequest.
 * @param {Step[]} line From `mainLine`.
 */
export function nodesOf(line) {
  const queue = line.slice(0, 1).map((step) => ({ step, parent: 0 }));
  for (const [index, { step }] of queue.entries()) {
    for (const child of step.children) queue.push({ step: child, parent: index });
  }
  return queue.map(({ step: { move, comment, startingComment, nags }, parent }) => ({
    parent,
    move,
    comment,
    startingComment,
    nags,
  }));
}

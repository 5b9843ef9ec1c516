// What a move costs a Node.js program: its CPU, on all threads, in each way of playing the same games.
// Usage, after sdk/build and sdk/check: node sdk/js/bench/run.js [--quick] [--pgn FILE]

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import path from "node:path";
import { createInterface } from "node:readline";
import { parseArgs } from "node:util";
import { connect } from "@chess-arbiter/client";
import { embed } from "@chess-arbiter/embedded";
import { embedded, onKeptBoard, throughClient, throughGrpc } from "./ways.js";

/** @import { Way } from "./ways.js" */

const ROOT = path.resolve(import.meta.dirname, "../../..");
const DATA = process.env.ARBITER_TEST_DATA ?? path.join(ROOT, "../shared/data");
const [GAMES, PLIES] = [20, 60];
const { values: flags } = parseArgs({
  options: { quick: { type: "boolean" }, pgn: { type: "string", default: path.join(DATA, "lichess-games.pgn") } },
});
const [WARM_UPS, ROUNDS] = flags.quick ? [0, 1] : [5, 15];

async function startServer() {
  const binary = path.resolve(ROOT, process.env.ARBITER_BIN ?? "target/release/chess-arbiter");
  const server = spawn(binary, ["--listen", "127.0.0.1:0", "--log-format", "json", "--workers", "1"]);
  process.on("exit", () => server.kill("SIGKILL"));
  const [line] = await once(createInterface(server.stderr), "line");
  return JSON.parse(line).address;
}

const arbiter = await embed();
const address = await startServer();
const start = arbiter.newGame().game.fen;
const games = arbiter
  .importPgn({
    pgn: readFileSync(flags.pgn, "utf8")
      .split(/^(?=\[Event )/m, 10 * GAMES)
      .join(""),
  })
  .games.flatMap(({ game }) =>
    game && game.initialFen === start && game.moves.length > PLIES ? [game.moves.slice(0, PLIES)] : [],
  )
  .slice(0, GAMES);
if (games.length < GAMES) throw new Error(`${flags.pgn} has fewer than ${GAMES} games of over ${PLIES} plies`);

/** @param {Way} way */
const oneByOne = (way) => async () => {
  const counts = [];
  for (const moves of games) counts.push(await way(moves));
  return counts;
};
/** @param {Way} way */
const together = (way) => () => Promise.all(games.map(way));

const [client, grpc] = [throughClient(connect(address)), throughGrpc(address)];
const [CHESSOPS, LONE, MANY] = [
  "chessops, on a board that it keeps",
  "grpc-js, a lone call",
  `grpc-js, ${GAMES} in flight`,
];
const trials = [
  { name: CHESSOPS, play: oneByOne(onKeptBoard), rivals: [] },
  { name: "@chess-arbiter/embedded", play: oneByOne(embedded(arbiter)), rivals: [CHESSOPS] },
  { name: LONE, play: oneByOne(grpc), rivals: [] },
  { name: MANY, play: together(grpc), rivals: [] },
  { name: "@chess-arbiter/client, a lone call", play: oneByOne(client), rivals: [LONE] },
  { name: `@chess-arbiter/client, ${GAMES} in flight`, play: together(client), rivals: [LONE, MANY] },
];

const expected = String(games.map(onKeptBoard));
/** @type {Record<string, number>[]} Microseconds for a move, by trial. */
const rounds = [];
for (let round = -WARM_UPS; round < ROUNDS; round++) {
  /** @type {Record<string, number>} */
  const costs = {};
  for (const { name, play } of round % 2 ? trials.toReversed() : trials) {
    // A quick way is repeated, so that it is not charged much for the garbage of the one before it.
    const [before, began] = [process.cpuUsage(), performance.now()];
    let moves = 0;
    do {
      if (String(await play()) !== expected) throw new Error(`the destinations differ with ${name}`);
      moves += GAMES * PLIES;
    } while (!flags.quick && performance.now() - began < 200);
    const { user, system } = process.cpuUsage(before);
    costs[name] = (user + system) / moves;
  }
  if (round >= 0) rounds.push(costs);
}

/** @param {(costs: Record<string, number>) => number} figure */
const median = (figure) => rounds.map(figure).sort((a, b) => a - b)[ROUNDS >> 1];

console.log(`Node.js ${process.versions.node}: a trimmed move with clocks and destinations; chessops keeps no clock.`);
console.log(`The first ${PLIES} plies of ${GAMES} games. Medians of ${ROUNDS} rounds; a ratio is taken within each.\n`);
console.log("| Caller | CPU for a move | Ratio |\n|---|---|---|");
for (const { name, rivals } of trials) {
  const ratios = rivals.map((rival) => `${median((costs) => costs[name] / costs[rival]).toFixed(2)} × ${rival}`);
  console.log(`| ${name} | ${median((costs) => costs[name]).toFixed(0)} µs | ${ratios.join("; ")} |`);
}
process.exit();

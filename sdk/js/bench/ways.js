// The ways in which a Node.js program can play a game's moves. Each returns how many squares the pieces could go to.

import path from "node:path";
import { promisify } from "node:util";
import grpc from "@grpc/grpc-js";
import { loadSync } from "@grpc/proto-loader";
import { Chess, parseUci } from "chessops";
import { chessgroundDests } from "chessops/compat";

/** @import { Arbiter, Destinations } from "@chess-arbiter/client" */
/** @import { EmbeddedArbiter } from "@chess-arbiter/embedded" */
/** @typedef {(moves: string[]) => number | Promise<number>} Way */

const moveDetail = "MOVE_DETAIL_DESTINATIONS";
const NEW_GAME = { trimHistory: true, timeControl: { initial: "600s", increment: "2s" } };

/** @param {{ destinations: Pick<Destinations, "toSquares">[] }} status */
const countIn = (status) => status.destinations.reduce((sum, it) => sum + it.toSquares.length, 0);

/** @type {Way} */
export function onKeptBoard(moves) {
  const board = Chess.default();
  let count = 0;
  for (const text of moves) {
    const move = parseUci(text);
    if (!move || !board.isLegal(move)) throw new Error(`chessops refuses ${text}`);
    board.play(move);
    if (!board.outcome()) for (const targets of chessgroundDests(board).values()) count += targets.length;
  }
  return count;
}

/**
 * @param {EmbeddedArbiter} arbiter
 * @returns {Way}
 */
export const embedded = (arbiter) => (moves) => {
  let { game } = arbiter.newGame(NEW_GAME);
  let count = 0;
  for (const move of moves) {
    const reply = arbiter.applyMove({ game, move, elapsed: "1.250s", moveDetail });
    game = reply.game;
    count += countIn(reply.status);
  }
  return count;
};

/**
 * @param {Arbiter} arbiter
 * @returns {Way}
 */
export const throughClient = (arbiter) => async (moves) => {
  let { game } = await arbiter.newGame(NEW_GAME);
  let count = 0;
  for (const move of moves) {
    const reply = await arbiter.applyMove({ game, move, elapsed: "1.250s", moveDetail });
    game = reply.game;
    count += countIn(reply.status);
  }
  return count;
};

/**
 * @param {string} address
 * @returns {Way}
 */
export function throughGrpc(address) {
  const includeDirs = [path.resolve(import.meta.dirname, "../../../proto")];
  const definition = loadSync("chessarbiter/v1/service.proto", { includeDirs, arrays: true });
  const service = /** @type {grpc.ServiceDefinition} */ (definition["chessarbiter.v1.ArbiterService"]);
  const Stub = grpc.makeGenericClientConstructor(service, "ArbiterService");
  const stub = new Stub(address, grpc.credentials.createInsecure(), { "grpc.enable_http_proxy": 0 });
  const [newGame, applyMove] = [stub.NewGame, stub.ApplyMove].map((method) => promisify(method).bind(stub));
  const timeControl = { initial: { seconds: 600 }, increment: { seconds: 2 } };
  const elapsed = { seconds: 1, nanos: 250_000_000 };
  return async (moves) => {
    let { game } = await newGame({ ...NEW_GAME, timeControl });
    let count = 0;
    for (const move of moves) {
      const reply = await applyMove({ game, move, elapsed, moveDetail }, { deadline: Date.now() + 10_000 });
      game = reply.game;
      count += countIn(reply.status);
    }
    return count;
  };
}

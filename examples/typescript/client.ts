// SPDX-License-Identifier: Apache-2.0
// Plays a short timed game through chess-arbiter.

import { readFileSync } from "node:fs";
import * as grpc from "@grpc/grpc-js";
import { terminationToJSON } from "./gen/chessarbiter/v1/game.js";
import { ApplyMoveRequest, NewGameRequest } from "./gen/chessarbiter/v1/play.js";
import { ArbiterServiceClient } from "./gen/chessarbiter/v1/service.js";
import { rejectionReasonToJSON } from "./gen/chessarbiter/v1/status.js";

// For a call and all its retries.
const DEADLINE_MS = 10_000;

const arbiter = new ArbiterServiceClient(
  process.argv[2] ?? "127.0.0.1:50051",
  grpc.credentials.createInsecure(),
  // Round-robin balancing and the retry policy.
  { "grpc.service_config": readFileSync("../service-config.json", "utf8") },
);

type Method<Request, Reply> = (
  request: Request,
  metadata: grpc.Metadata,
  options: grpc.CallOptions,
  callback: (error: grpc.ServiceError | null, reply: Reply) => void,
) => unknown;

/** Makes one call, with a deadline, as a promise. */
function call<Request, Reply>(method: Method<Request, Reply>, request: Request): Promise<Reply> {
  const options = { deadline: Date.now() + DEADLINE_MS };
  return new Promise((resolve, reject) => {
    method.call(arbiter, request, new grpc.Metadata(), options, (error, reply) =>
      error ? reject(error) : resolve(reply),
    );
  });
}

async function play(): Promise<void> {
  const timeControl = { initial: { seconds: 180 }, increment: { seconds: 2 } };
  let { game } = await call(arbiter.newGame, NewGameRequest.create({ timeControl }));

  for (const move of ["f3", "e5", "Ke3", "g4", "Qh4"]) {
    const request = ApplyMoveRequest.create({ game, move, elapsed: { seconds: 5 } });
    const reply = await call(arbiter.applyMove, request);
    game = reply.game; // The one value to store, also after a rejection.
    if (reply.rejection) {
      // A player's mistake is an answer.
      const reason = rejectionReasonToJSON(reply.rejection.reason);
      console.log(`${move} refused, ${reason}: ${reply.rejection.message}`);
    } else {
      console.log(`${reply.move?.san} played`);
    }
  }

  const ending = game?.outcome && terminationToJSON(game.outcome.termination);
  console.log(`${ending}, White has ${game?.clock?.whiteRemaining?.seconds} s left`);
}

async function sendABrokenGame(): Promise<void> {
  const request = ApplyMoveRequest.create({ game: { fen: "not a position" }, move: "e4" });
  await call(arbiter.applyMove, request).catch((error: grpc.ServiceError) => {
    // A caller's mistake is an error that names the field.
    if (error.code !== grpc.status.INVALID_ARGUMENT) throw error;
    console.log(`bad request: ${error.details}`);
  });
}

try {
  await play();
  await sendABrokenGame();
} finally {
  arbiter.close();
}

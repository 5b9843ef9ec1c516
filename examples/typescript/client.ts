// SPDX-License-Identifier: Apache-2.0
// Plays a short timed game through chess-arbiter.

import { readFileSync, writeFileSync } from "node:fs";
import * as pb from "@bufbuild/protobuf";
import * as grpc from "@grpc/grpc-js";
import { type Game, GameSchema, TerminationSchema } from "./gen/chessarbiter/v1/game_pb.js";
import { Ruleset } from "./gen/chessarbiter/v1/rules_pb.js";
import { ArbiterService } from "./gen/chessarbiter/v1/service_pb.js";
import { RejectionReasonSchema } from "./gen/chessarbiter/v1/status_pb.js";

// For a call and all its retries.
const DEADLINE_MS = 10_000;
// gRPC retries only a request that fits this. The server takes up to 4 MiB.
const RETRY_BUFFER_BYTES = 5 << 20;
// By default, gRPC waits ever longer between tries to connect, up to two minutes.
const RECONNECT_MS = 250;
// In place of a database.
const GAME_FILE = "game.json";

const { newGame, applyMove } = ArbiterService.method;
const arbiter = new grpc.Client(
  process.argv[2] ?? "127.0.0.1:50051",
  grpc.credentials.createInsecure(),
  {
    // Round-robin balancing and the retry policy.
    "grpc.service_config": readFileSync("../service-config.json", "utf8"),
    "grpc.per_rpc_retry_buffer_size": RETRY_BUFFER_BYTES,
    "grpc.initial_reconnect_backoff_ms": RECONNECT_MS,
    "grpc.max_reconnect_backoff_ms": RECONNECT_MS,
    "grpc.dns_min_time_between_resolutions_ms": RECONNECT_MS,
  },
);

/** Makes one call, with a deadline, as a promise. */
function call<Request extends pb.DescMessage, Reply extends pb.DescMessage>(
  { name, input, output }: pb.DescMethodUnary<Request, Reply>,
  request: pb.MessageInitShape<Request>,
): Promise<pb.MessageShape<Reply>> {
  return new Promise((resolve, reject) => {
    arbiter.makeUnaryRequest(
      `/${ArbiterService.typeName}/${name}`,
      (message) => Buffer.from(pb.toBinary(input, message)),
      (bytes) => pb.fromBinary(output, bytes),
      pb.create(input, request),
      // grpc-js does not read this from the service config.
      new grpc.Metadata({ waitForReady: true }),
      { deadline: Date.now() + DEADLINE_MS },
      (error, reply) => (reply ? resolve(reply) : reject(error)),
    );
  });
}

/** Writes the standard proto3 JSON, which REST takes too. JSON.stringify would not. */
function store({ game }: { game?: Game }): void {
  if (!game) throw new Error("the reply has no game");
  writeFileSync(GAME_FILE, pb.toJsonString(GameSchema, game));
}

function load(): Game {
  return pb.fromJsonString(GameSchema, readFileSync(GAME_FILE, "utf8"));
}

async function play(): Promise<void> {
  const timeControl = { initial: { seconds: 180n }, increment: { seconds: 2n } };
  store(await call(newGame, { rules: { ruleset: Ruleset.FIDE }, timeControl }));

  for (const move of ["f3", "e5", "Ke3", "g4", "Qh4"]) {
    const time = { case: "elapsed", value: { seconds: 5n } } as const;
    const reply = await call(applyMove, { game: load(), move, time });
    store(reply); // Its game is the one value to store, also after a rejection.
    if (reply.rejection) {
      // A player's mistake is an answer.
      const reason = pb.enumToJson(RejectionReasonSchema, reply.rejection.reason);
      console.log(`${move} refused, ${reason}: ${reply.rejection.message}`);
    } else {
      console.log(`${reply.move?.san} played`);
    }
  }

  const { outcome, clock } = load();
  const ending = outcome && pb.enumToJson(TerminationSchema, outcome.termination);
  console.log(`${ending}, White has ${clock?.whiteRemaining?.seconds} s left`);
}

async function sendABrokenGame(): Promise<void> {
  const request = { game: { fen: "not a position" }, move: "e4" };
  await call(applyMove, request).catch((error: grpc.ServiceError) => {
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

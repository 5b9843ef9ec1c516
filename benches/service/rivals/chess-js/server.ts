// ApplyMove as a team would serve it with grpc-js.

import * as grpc from "@grpc/grpc-js";
import { loadSync } from "@grpc/proto-loader";
import { join } from "node:path";

import type { ArbiterServiceHandlers } from "./generated/chessarbiter/v1/ArbiterService";
import type { ProtoGrpcType } from "./generated/service";
import { applyMove } from "./referee";

const definition = loadSync("chessarbiter/v1/service.proto", {
  includeDirs: [join(__dirname, "../proto")],
  longs: Number,
  enums: String,
  defaults: true,
  oneofs: true,
});
const proto = grpc.loadPackageDefinition(definition) as unknown as ProtoGrpcType;

const handlers: Pick<ArbiterServiceHandlers, "ApplyMove"> = {
  ApplyMove(call, callback) {
    try {
      callback(null, applyMove(call.request));
    } catch (error) {
      callback({ code: grpc.status.INVALID_ARGUMENT, details: String(error) });
    }
  },
};

const server = new grpc.Server();
server.addService(proto.chessarbiter.v1.ArbiterService.service, handlers);
server.bindAsync("127.0.0.1:0", grpc.ServerCredentials.createInsecure(), (error, port) => {
  if (error) throw error;
  console.error(JSON.stringify({ message: "listening", address: `127.0.0.1:${port}` }));
});

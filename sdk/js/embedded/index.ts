import { methods } from "../common/calls.js";
import { ArbiterError, readError } from "../common/error.js";
import type { Calls } from "../common/generated/messages.js";
import { writeRequest } from "../common/request.js";
import initialize, { call, memoryBytes, __wbg_reset_state as reset } from "./generated/binding.js";
import packed from "./generated/wasm.js";

export * from "../common/index.js";

/** The arbiter in this thread. A call returns its reply, or throws an `ArbiterError`. */
export type EmbeddedArbiter = Calls;

/** WebAssembly's memory never shrinks, and a hard search takes hundreds of MiB. */
const KEPT_BYTES = 64 << 20;

const encoder = new TextEncoder();
/** Most requests fit, and a new array for each would cost 3% of a move. */
const reused = new Uint8Array(64 << 10);

let loading: Promise<EmbeddedArbiter> | undefined;
/** A call that runs out of memory or stack leaves the instance in any state, so the next gets a new one. */
let wasCutOff = false;

/** Loads the arbiter, once for each thread. It keeps no game, so one serves any number of them. */
export async function embed(): Promise<EmbeddedArbiter> {
  loading ??= load();
  return { ...(await loading) };
}

async function load(): Promise<EmbeddedArbiter> {
  // The WebAssembly is inside a module, so that no bundler or web server needs to be told of a file.
  const binary = atob(packed);
  const bytes = new Uint8Array(binary.length).map((_, index) => binary.charCodeAt(index));
  const unpacked = new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
  await initialize({ module_or_path: await unpacked.arrayBuffer() });
  return methods((rpc) => (request) => answer(rpc.name, writeRequest(request)));
}

function answer(rpc: string, request: string): unknown {
  try {
    if (wasCutOff) reset();
    wasCutOff = false;
    return JSON.parse(call(rpc, toUtf8(request)));
  } catch (thrown) {
    wasCutOff = typeof thrown !== "string";
    const cause = `the arbiter could not finish this call: ${thrown}`;
    throw readError(String(thrown)) ?? new ArbiterError("INTERNAL", cause, { reason: "INTERNAL" });
  } finally {
    if (!wasCutOff && memoryBytes() > KEPT_BYTES) reset();
  }
}

function toUtf8(text: string): Uint8Array {
  const { read, written } = encoder.encodeInto(text, reused);
  return read === text.length ? reused.subarray(0, written) : encoder.encode(text);
}

import { methods, type Rpc } from "../common/calls.js";
import { ArbiterError } from "../common/error.js";
import type { Calls } from "../common/generated/messages.js";
import { writeRequest } from "../common/request.js";
import { Batcher } from "./batcher.js";
import { Call } from "./call.js";
import type { CallOptions, ConnectOptions } from "./options.js";
import { Replicas } from "./replicas.js";
import { readTarget } from "./target.js";
import { Transport } from "./transport.js";

export * from "../common/index.js";
export type * from "./options.js";

type RemoteCalls = {
  [Name in keyof Calls]: (
    ...args: [...request: Parameters<Calls[Name]>, options?: CallOptions]
  ) => Promise<ReturnType<Calls[Name]>>;
};

/** The service. A call resolves to its reply, or rejects with an `ArbiterError`. */
export interface Client extends RemoteCalls {
  /** Closes the connections and cancels the calls in flight. An idle client does not keep a process alive. */
  close(): void;
}

const DEFAULT_TIMEOUT_MS = 10_000;
const MAX_TIMER_MS = 2 ** 31 - 1;

/**
 * Makes a client, to be shared by all games. It connects when it is first called.
 *
 * @param address Such as "http://127.0.0.1:50051". Calls are spread over every IP address of its host, or of
 * several, given as an array or with commas between them.
 */
export function connect(address: string | readonly string[], options: ConnectOptions = {}): Client {
  const addresses = [address ?? []].flat().flatMap((it) => it.split(/[\s,]+/).filter(Boolean));
  if (addresses.length === 0) throw new TypeError('address: one is needed, such as "http://127.0.0.1:50051"');
  const usualTimeoutMs = checked(options.timeoutMs ?? DEFAULT_TIMEOUT_MS);
  const replicas = new Replicas(addresses.map((it) => readTarget(it, options.tls)));
  const transport = new Transport(replicas);
  const batcher = new Batcher(transport);
  const open = new Set<Call>();
  let isClosed = false;

  async function ask(rpc: Rpc, request: unknown, { timeoutMs, signal }: CallOptions = {}): Promise<unknown> {
    if (isClosed) throw closed();
    if (signal?.aborted) throw aborted();
    const call = new Call(transport, rpc, writeRequest(request), checked(timeoutMs ?? usualTimeoutMs));
    const abort = () => call.fail(aborted());
    signal?.addEventListener("abort", abort);
    open.add(call);
    batcher.send(call);
    try {
      return await call.response;
    } catch (error) {
      // Only here does the stack lead to the caller.
      if (error instanceof Error) Error.captureStackTrace(error);
      throw error;
    } finally {
      open.delete(call);
      signal?.removeEventListener("abort", abort);
    }
  }

  return {
    ...methods<RemoteCalls>((rpc) => ask.bind(undefined, rpc)),
    close() {
      isClosed = true;
      for (const call of open) call.fail(closed());
      replicas.close();
    },
  };
}

const closed = () => new ArbiterError("CANCELLED", "the client is closed");
const aborted = () => new ArbiterError("CANCELLED", "the call's signal was aborted");

function checked(timeoutMs: number): number {
  if (!(timeoutMs >= 0)) throw new RangeError(`timeoutMs: ${timeoutMs} is not a number of milliseconds`);
  return Math.min(timeoutMs, MAX_TIMER_MS);
}

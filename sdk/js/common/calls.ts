import type { Calls } from "./generated/messages.js";
import { RPCS } from "./generated/rpcs.js";

export type Rpc = (typeof RPCS)[keyof Calls];

/** A client or an embedded arbiter. Code that awaits each call works with both. */
export type Arbiter = {
  [Name in keyof Calls]: (
    ...request: Parameters<Calls[Name]>
  ) => ReturnType<Calls[Name]> | Promise<ReturnType<Calls[Name]>>;
};

/** An object with one method for each RPC. */
export function methods<Methods>(method: (rpc: Rpc) => (request: unknown) => unknown): Methods {
  return Object.fromEntries(Object.values(RPCS).map((rpc) => [rpc.key, method(rpc)])) as Methods;
}

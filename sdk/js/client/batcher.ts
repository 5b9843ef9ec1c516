import { RPCS } from "../common/generated/rpcs.js";
import type { Call } from "./call.js";
import { Errand } from "./errand.js";
import { isSlow, type Transport } from "./transport.js";

/** A call that is longer gains little from company, and the service may queue it behind other large work. */
const MAX_CALL_LENGTH = 8 << 10;
const MAX_CALLS = 32;
/** A batch is answered in order, so one that takes longer than this may be held up by one call's search. */
const PATIENCE_MS = 50;

/**
 * Sends the calls of one turn of the event loop as a `Batch`. A batch is only a short cut: a call that it does
 * not answer soon and well is sent alone, so that it gets its own error and waits for no neighbour.
 */
export class Batcher {
  readonly #transport: Transport;
  #gathered: Call[] = [];
  /** When each batch in flight was sent, oldest first. */
  readonly #unanswered = new Map<Call[], number>();
  #watch: NodeJS.Timeout | undefined;

  constructor(transport: Transport) {
    this.#transport = transport;
  }

  send(call: Call): void {
    if (!call.rpc.fitsInBatch || isSlow(call.rpc) || call.body.length > MAX_CALL_LENGTH) call.sendAlone();
    else if (this.#gathered.push(call) === 1) setImmediate(() => this.#flush());
  }

  #flush(): void {
    const calls = this.#gathered.filter((call) => !call.isOver);
    this.#gathered = [];
    for (let start = 0; start < calls.length; start += MAX_CALLS) {
      const group = calls.slice(start, start + MAX_CALLS);
      if (group.length === 1) group[0]?.sendAlone();
      else void this.#sendTogether(group);
    }
  }

  async #sendTogether(calls: Call[]): Promise<void> {
    const errand = new Errand();
    let open = calls.length;
    const onEnd = () => --open === 0 && errand.end();
    for (const call of calls) call.onEnd = onEnd;
    this.#unanswered.set(calls, performance.now());
    this.#watch ??= setInterval(() => this.#splitOldest(), PATIENCE_MS).unref();

    const body = `{"calls":[${calls.map((call) => `{"${call.rpc.key}":${call.body}}`).join()}]}`;
    const response = await this.#transport.send(RPCS.batch, body, errand).catch(() => undefined);
    this.#unanswered.delete(calls);
    const replies = (response as { replies?: Record<string, unknown>[] } | undefined)?.replies;
    for (const [index, call] of calls.entries()) {
      const reply = replies?.[index]?.[call.rpc.key];
      if (reply) call.answer(reply);
      else call.sendAlone();
    }
  }

  /** Only one at a time, so that a service that is slow for everyone is not sent everything twice. */
  #splitOldest(): void {
    const [oldest] = this.#unanswered;
    if (!oldest) {
      clearInterval(this.#watch);
      this.#watch = undefined;
      return;
    }
    const [calls, sentAt] = oldest;
    if (performance.now() - sentAt < PATIENCE_MS) return;
    this.#unanswered.delete(calls);
    // It may be this process that was busy, so an answer that has arrived is read first.
    setImmediate(() => {
      for (const call of calls) call.sendAlone();
    });
  }
}

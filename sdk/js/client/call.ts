import type { Rpc } from "../common/calls.js";
import { ArbiterError } from "../common/error.js";
import { Errand } from "./errand.js";
import type { Transport } from "./transport.js";

/** A call that has been made and not yet answered. Whatever settles it first stops the rest of its work. */
export class Call extends Errand {
  readonly rpc: Rpc;
  readonly body: string;
  readonly response: Promise<unknown>;
  /** Tells the batch that holds the call that it has ended. */
  onEnd: (() => void) | undefined;
  readonly #transport: Transport;
  readonly #deadline: NodeJS.Timeout;
  #resolve!: (response: unknown) => void;
  #reject!: (error: unknown) => void;
  #isSentAlone = false;

  constructor(transport: Transport, rpc: Rpc, body: string, timeoutMs: number) {
    super();
    this.rpc = rpc;
    this.body = body;
    this.#transport = transport;
    this.response = new Promise((resolve, reject) => {
      this.#resolve = resolve;
      this.#reject = reject;
    });
    this.#deadline = setTimeout(() => {
      const cause = `${rpc.name} got no answer in ${timeoutMs} ms${transport.trouble ? `: ${transport.trouble}` : ""}`;
      this.fail(new ArbiterError("DEADLINE_EXCEEDED", cause, { reason: "TIMED_OUT" }));
    }, timeoutMs);
  }

  sendAlone(): void {
    if (this.isOver || this.#isSentAlone) return;
    this.#isSentAlone = true;
    this.#transport.send(this.rpc, this.body, this).then(
      (response) => this.answer(response),
      (error) => this.fail(error),
    );
  }

  answer(response: unknown): void {
    this.#resolve(response);
    this.end();
  }

  fail(error: unknown): void {
    this.#reject(error);
    this.end();
  }

  override end(): void {
    if (this.isOver) return;
    super.end();
    clearTimeout(this.#deadline);
    this.onEnd?.();
  }
}

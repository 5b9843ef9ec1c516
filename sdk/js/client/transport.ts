import type { Rpc } from "../common/calls.js";
import { ArbiterError, type ErrorCode, readError } from "../common/error.js";
import type { Errand } from "./errand.js";
import type { Answer } from "./replica.js";
import type { Replicas } from "./replicas.js";

const FIRST_BACKOFF_MS = 25;
/** Behind a balancer, this bounds the wait after the service's return. */
const MAX_BACKOFF_MS = 500;

/** What a status means when it comes from a proxy. */
const PROXY_CODES: Record<number, ErrorCode> = {
  401: "UNAUTHENTICATED",
  403: "PERMISSION_DENIED",
  404: "NOT_FOUND",
  413: "RESOURCE_EXHAUSTED",
  429: "UNAVAILABLE",
  502: "UNAVAILABLE",
  503: "UNAVAILABLE",
  504: "UNAVAILABLE",
};

/** Whether no game waits for such a call, and it often takes long. */
export const isSlow = (rpc: Rpc): boolean => rpc.key === "analyzeWinnability" || rpc.key === "importPgn";

/** Gets a request answered by some replica. A reply depends on the request alone, so any may be sent again. */
export class Transport {
  readonly #replicas: Replicas;
  #lastRefusal: string | undefined;

  constructor(replicas: Replicas) {
    this.#replicas = replicas;
  }

  /** What now keeps calls from being answered, if that is known. */
  get trouble(): string | undefined {
    return this.#replicas.trouble ?? this.#lastRefusal;
  }

  /** Goes on until there is a response or a lasting error. It gives nothing if the errand ends first. */
  async send(rpc: Rpc, body: string, errand: Errand): Promise<unknown> {
    for (let tries = 0; !errand.isOver; ) {
      const replica = this.#replicas.pick();
      if (!replica) {
        const { refusal } = this.#replicas;
        if (refusal) throw refusal;
        await this.#replicas.changed(errand);
        continue;
      }
      const answer = await replica.exchange(rpc, isSlow(rpc), body, errand);
      if (!answer) continue;
      this.#lastRefusal = undefined;
      if (answer.status === 200) return responseIn(answer);
      const error = readError(answer.body) ?? foreignError(answer);
      if (error.code !== "UNAVAILABLE") throw error;
      this.#lastRefusal = error.message;
      const backoff = Math.min(FIRST_BACKOFF_MS * 2 ** tries++, MAX_BACKOFF_MS);
      if (!errand.isOver) await errand.sleep((backoff * (1 + Math.random())) / 2);
    }
    return undefined;
  }
}

function responseIn(answer: Answer): unknown {
  try {
    return JSON.parse(answer.body);
  } catch {
    throw foreignError(answer);
  }
}

function foreignError({ status, body }: Answer): ArbiterError {
  const cause = `something other than the arbiter answered with HTTP ${status}: ${JSON.stringify(body.slice(0, 200))}`;
  return new ArbiterError(PROXY_CODES[status] ?? "UNKNOWN", cause);
}

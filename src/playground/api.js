// The REST door.

import { showExchange } from "./exchange.js";
import { sayIfSlow, whileWaiting } from "./waiting.js";

/** @import { Failure } from "./types.js" */

const DEADLINE_MS = 35_000;

/** The server, or a proxy before it, answered with an error. */
export class CallError extends Error {
  /**
   * @param {number} status
   * @param {Failure | undefined} failure
   */
  constructor(status, failure) {
    super(failure?.message ?? `HTTP ${status}`);
    const details = failure?.details ?? [];
    /** Whether the request itself is at fault. */
    this.isRefusal = status === 400 || status === 413;
    const [violation] = details.flatMap((detail) => detail.fieldViolations ?? []);
    /** The field at fault, as a path. */
    this.field = violation?.field;
    /** What is wrong with that field, in English. */
    this.description = violation?.description;
    /** The cause in the request's language, where a visitor's own text is at fault. */
    this.localized = details.find((detail) => detail.locale)?.message;
  }
}

/** No answer came. */
export class Unreachable extends Error {}

/**
 * @param {string} route Such as "apply-move".
 * @param {object} [body] Without one the call is a GET.
 * @param {{shown?: boolean}} options A follow-up is not shown, so that the call it follows stays in view.
 * @returns {Promise<unknown>}
 */
export async function call(route, body, { shown = true } = {}) {
  const url = new URL(`v1/${route}`, document.baseURI).href;
  const { response, reply } = await whileWaiting(sayIfSlow(send(url, body)));
  if (shown) showExchange(url, body, response.status, reply);
  if (!response.ok) throw new CallError(response.status, reply?.error);
  return reply;
}

/**
 * @param {string} url
 * @param {object} [body]
 */
async function send(url, body) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  try {
    const response = await fetch(url, { ...(body && post), signal: AbortSignal.timeout(DEADLINE_MS) });
    const isJson = response.headers.get("Content-Type")?.includes("json");
    return { response, reply: await (isJson ? response.json() : response.text()) };
  } catch (cause) {
    throw new Unreachable(url, { cause });
  }
}

/** @param {string} duration Such as "1.5s". */
export const milliseconds = (duration) => Number.parseFloat(duration) * 1000;

// The REST door.

import { showExchange } from "./exchange.js";

const DEADLINE_MS = 35_000;

let callsInFlight = 0;

/** The server, or a proxy before it, answered with an error. */
export class CallError extends Error {}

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
  countCalls(+1);
  const { response, reply } = await send(url, body).finally(() => countCalls(-1));
  if (shown || !response.ok) showExchange(url, body, response.status, reply);
  if (!response.ok) throw new CallError(reply?.error?.message ?? `HTTP ${response.status}`);
  return reply;
}

/**
 * The pointer shows progress while any call is out.
 * @param {number} change
 */
function countCalls(change) {
  callsInFlight += change;
  document.querySelector("main")?.toggleAttribute("data-waiting", callsInFlight > 0);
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

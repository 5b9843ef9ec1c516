// The pointer shows progress while the page waits for anything, and a slow or lost server is said.

import { byId } from "./dom.js";

const SLOW_MS = 1000;

let pending = 0;
/** @type {Set<Promise<unknown>>} */
const slowCalls = new Set();

/**
 * @template T
 * @param {Promise<T>} work
 */
export function whileWaiting(work) {
  count(+1);
  return work.finally(() => count(-1));
}

/** @param {number} change */
function count(change) {
  pending += change;
  document.querySelector("main")?.toggleAttribute("data-waiting", pending > 0);
}

/**
 * @template T
 * @param {Promise<T>} call
 */
export function sayIfSlow(call) {
  const timer = setTimeout(() => {
    slowCalls.add(call);
    showConnection();
  }, SLOW_MS);
  return call.finally(() => {
    clearTimeout(timer);
    slowCalls.delete(call);
    showConnection();
  });
}

function showConnection() {
  byId("slow", HTMLElement).hidden = slowCalls.size === 0;
}

addEventListener("offline", () => byId("offline", HTMLElement).removeAttribute("hidden"));
addEventListener("online", () => byId("offline", HTMLElement).setAttribute("hidden", ""));

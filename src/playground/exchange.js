// The panel with the last request, as curl, and its reply.

import { curlCommand } from "./curl.js";
import { byId, element } from "./dom.js";
import { jsonTree } from "./json-tree.js";
import { label } from "./language.js";

const curl = byId("curl", HTMLElement);
const copied = byId("copied", HTMLElement);
const httpStatus = byId("http-status", HTMLElement);

/**
 * @param {string} url
 * @param {object | undefined} body
 * @param {number} status
 * @param {unknown} reply
 */
export function showExchange(url, body, status, reply) {
  // Splitting on a group leaves the top-level field names at the odd places.
  const parts = curlCommand(url, body).split(/^( {2}"\w+")/m);
  curl.replaceChildren(...parts.map((part, index) => (index % 2 ? element("span", { class: "name" }, part) : part)));
  copied.textContent = "";
  httpStatus.textContent = `HTTP ${status}`;
  httpStatus.classList.toggle("failed", status >= 400);
  byId("reply", HTMLElement).replaceChildren(jsonTree(reply));
}

byId("copy", HTMLButtonElement).addEventListener("click", async () => {
  try {
    await navigator.clipboard.writeText(curl.textContent);
    copied.textContent = label("copied");
  } catch {
    // Browsers withhold the clipboard from plain HTTP on any host but localhost.
    getSelection()?.selectAllChildren(curl);
    copied.textContent = label("copyByHand");
  }
});

// What a reload keeps and a link shares. It is all in the fragment, which browsers send to no server.

import { whileWaiting } from "./waiting.js";

const fields = new URLSearchParams(location.hash.slice(1));

/** Whether this tab wrote the address itself, as it has before a reload. */
export const isOwnAddress = history.state !== null;

/**
 * What this tab keeps for a reload besides, being too long for a link.
 * @type {{record?: unknown}}
 */
export const tabState = { ...history.state };

/** A packed field is cut short or mistyped. */
export class DamagedLink extends Error {}

// Following a link that differs only in its fragment loads nothing by itself.
addEventListener("hashchange", () => location.reload());

/** @param {string} name */
export const readField = (name) => fields.get(name) ?? "";

/** @param {Record<string, string>} changes An empty value removes its field. */
export function writeFields(changes) {
  for (const [name, value] of Object.entries(changes)) {
    if (value) fields.set(name, value);
    else fields.delete(name);
  }
  history.replaceState(tabState, "", `#${fields}`);
}

/**
 * JSON, deflated, in the base64 of URLs.
 * @param {unknown} value
 */
export async function pack(value) {
  const deflated = new Blob([JSON.stringify(value)]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await whileWaiting(new Response(deflated).arrayBuffer()));
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/**
 * @param {string} packed
 * @returns {Promise<unknown>}
 */
export async function unpack(packed) {
  try {
    const bytes = Uint8Array.from(atob(packed.replaceAll("-", "+").replaceAll("_", "/")), (c) => c.charCodeAt(0));
    const inflated = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
    return await whileWaiting(new Response(inflated).json());
  } catch (cause) {
    throw new DamagedLink("the address cannot be unpacked", { cause });
  }
}

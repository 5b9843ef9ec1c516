// SPDX-License-Identifier: Apache-2.0
// The page's side of the server's routes.

const NO_SUCH_GAME = 4404;
// The server sends a pulse each second.
const SILENCE_MS = 3000;
// Longer, so that a slow network gets through at last.
const CONNECT_MS = 6000;
const REQUEST_MS = 10000;

const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-").padEnd(16, "-");

export const gameId = encodeURIComponent(new URLSearchParams(location.search).get("game") ?? "");
// All the tabs of a browser share it, and so share their seat.
localStorage.token ??= newId();

/** @param {string} path @param {object} [body] */
export async function request(path, body) {
  const options = { method: body ? "POST" : "GET", body: JSON.stringify(body) };
  const response = await fetch(path, { ...options, signal: AbortSignal.timeout(REQUEST_MS) }).catch(() => {
    throw new Error("The server cannot be reached. Try again.");
  });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/** @param {string} game @param {string} name */
export async function takeSeat(game, name) {
  await request(`/games/${game}/seats`, { name, token: localStorage.token });
}

/** A game's socket. It reconnects by itself, and sends each command again until it is answered. */
export class Link {
  /** @type {"connecting" | "live" | "lost" | "no such game"} */
  condition = "connecting";
  /** @type {Map<string, Command & { sentAt: number }>} */
  #unanswered = new Map();
  /** @type {WebSocket | undefined} */
  #socket;
  #watchdog = 0;
  #on;

  /** @param {{ state(state: State): void, pulse(pulse: Pulse): void, answer(answer: Answer, to?: Command): void }} on */
  constructor(on) {
    this.#on = on;
    this.connect();
  }

  get unanswered() {
    return [...this.#unanswered.values()];
  }

  /** @param {Command} command */
  send(command) {
    const id = newId();
    this.#unanswered.set(id, { ...command, sentAt: performance.now() });
    this.#transmit(id, command);
  }

  connect() {
    if (this.#socket) Object.assign(this.#socket, { onmessage: null, onclose: null }).close();
    const socket = new WebSocket(`${location.origin.replace("http", "ws")}/games/${gameId}/socket`);
    socket.onopen = () => {
      socket.send(localStorage.token);
      for (const [id, { sentAt, ...command }] of this.#unanswered) this.#transmit(id, command);
    };
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = ({ code }) => {
      clearTimeout(this.#watchdog);
      this.condition = code === NO_SUCH_GAME ? "no such game" : "lost";
      if (this.condition === "lost") this.#reconnectIn(300);
    };
    this.#socket = socket;
    this.#reconnectIn(CONNECT_MS);
  }

  /** @param {string} id @param {Command} command */
  #transmit(id, command) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify({ id, ...command }));
  }

  /** Unless a message comes first. @param {number} milliseconds */
  #reconnectIn(milliseconds) {
    clearTimeout(this.#watchdog);
    this.#watchdog = setTimeout(() => {
      this.condition = "lost";
      this.connect();
    }, milliseconds);
  }

  /** @param {State | { pulse: Pulse } | Answer} message */
  #receive(message) {
    this.condition = "live";
    this.#reconnectIn(SILENCE_MS);
    if ("status" in message) return this.#on.state(message);
    if ("pulse" in message) return this.#on.pulse(message.pulse);
    const command = this.#unanswered.get(message.id ?? "");
    this.#unanswered.delete(message.id ?? "");
    this.#on.answer(message, command);
  }
}

// SPDX-License-Identifier: Apache-2.0
// A game's page: passes each state on to its parts, and says what has happened or gone wrong.

import { Board } from "./board.js";
import { Controls } from "./controls.js";
import { attempt, element, fill, notify, onSubmit, PREMOVE_DROPPED, write } from "./dom.js";
import { drawPlayers } from "./players.js";
import { gameId, Link, request, takeSeat } from "./site.js";
import { hasFreeSeat, isOver, NOBODY, premoveOf } from "./state.js";

const SLOW_SECONDS = 1.5;

const link = new Link({ state: onState, pulse: onPulse, answer: onAnswer });
/** @type {State} */
let state;
/** @type {(Board | Controls)[]} */
let parts;
/** When the state's clocks were true, and since when the server has held the game up, on this page's clock. */
let [stateTime, heldSince] = [0, Infinity];
/** @type {Pulse["away"]} */
let away = {};

const now = () => performance.now() / 1000;

/** @param {State} next */
function onState(next) {
  const last = state ?? next;
  [state, stateTime, heldSince] = [next, now() - next.age, Infinity];
  // The new player may be this browser, in this tab or another. A socket learns its seat as it opens.
  if (next.seat === NOBODY && next.names.length > last.names.length) link.connect();
  const news = newsOf(last, next);
  if (news || isOver(next) !== isOver(last) || next.status.ply !== last.status.ply) notify(news);
  draw();
}

/** @param {Pulse} pulse */
function onPulse(pulse) {
  heldSince = pulse.heldFor ? now() - pulse.heldFor : Infinity;
  away = pulse.away;
}

/** @param {Answer} answer @param {Command} [command] */
function onAnswer({ error, rejection }, command) {
  const refusal = error ?? rejection?.message;
  if (refusal) notify(refusal);
  else if (command?.premove && command.ply === state.status.ply - 1) notify(PREMOVE_DROPPED);
  draw();
}

/** What has gone from the state, which nothing else on the page would show. @param {State} last @param {State} next */
function newsOf(last, next) {
  const [was, is] = [last.status, next.status];
  if (isOver(next)) return "";
  if (is.ply < was.ply) return "The move was taken back.";
  if (premoveOf(last) && is.ply === was.ply + 1) return PREMOVE_DROPPED;
  if (was.drawOfferedBy !== NOBODY && is.drawOfferedBy === NOBODY) return "The draw was declined.";
  if (was.takeBackOfferedBy !== NOBODY && is.takeBackOfferedBy === NOBODY) return "The take-back was declined.";
  return "";
}

function draw() {
  element("game").hidden = false;
  element("sit").hidden = !hasFreeSeat(state) || state.seat !== NOBODY;
  element("invite").hidden = !hasFreeSeat(state) || state.seat === NOBODY;
  const variant = element("variant").querySelector(`[value="${state.wish.variant}"]`)?.textContent ?? "Standard";
  write("title", state.wish.chess960 ? `${variant} 960` : variant);
  parts ??= [new Board(link, state), new Controls(link, state)];
  for (const part of parts) part.draw(state);
  drawMoves();
  tick();
}

function drawMoves() {
  const turns = state.moves.flatMap((move, ply) => (ply % 2 ? [] : [[move, state.moves[ply + 1] ?? ""]]));
  const text = (/** @type {string} */ textContent) => Object.assign(document.createElement("span"), { textContent });
  const rows = turns.map(([white, black]) => {
    const row = document.createElement("li");
    row.append(text(`${white} `), text(`${black} `));
    return row;
  });
  fill("moves", rows);
  element("moves").scrollTo(element("moves").scrollWidth, element("moves").scrollHeight);
}

function tick() {
  write("trouble", trouble());
  if (state) drawPlayers(state, Math.max(0, Math.min(now(), heldSince) - stateTime), away);
}

function trouble() {
  if (link.condition === "no such game") return "There is no such game.";
  if (link.condition === "connecting") return now() > SLOW_SECONDS ? "Connecting…" : "";
  if (link.condition === "lost") {
    return `No connection. Reconnecting… ${link.unanswered.length ? "What you did will be sent then." : ""}`;
  }
  if (now() - heldSince > SLOW_SECONDS) return "Waiting for the arbiter. The clocks are stopped.";
  if (link.unanswered.some(({ sentAt }) => now() - sentAt / 1000 > SLOW_SECONDS)) return "Waiting for the server…";
  const isOverdue = now() - stateTime > Number.parseFloat(state?.status.flagIn ?? "") + SLOW_SECONDS;
  return isOverdue ? "Waiting for the arbiter." : "";
}

async function downloadPgn() {
  const pgn = await (await request(`/games/${gameId}/pgn`)).blob();
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(pgn), download: `${gameId}.pgn` }).click();
}

onSubmit("sit", (name) => takeSeat(gameId, name));
element("pgn").onclick = ({ target }) => attempt(/** @type {HTMLButtonElement} */ (target), downloadPgn);
element("link").value = location.href;
element("link").onfocus = () => element("link").select();
setInterval(tick, 100);

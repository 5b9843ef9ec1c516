// SPDX-License-Identifier: Apache-2.0
// Draws the state that the server sends, and sends back what the visitor does.

import { Chessboard, INPUT_EVENT_TYPE } from "cm-chessboard/src/Chessboard.js";
import { MARKER_TYPE, Markers } from "cm-chessboard/src/extensions/markers/Markers.js";

/**
 * A `GameStatus` as JSON, and some fields of the server's own.
 * @typedef {{
 *   fen: string, moves: string[], names: string[], seat: string, age: number,
 *   ply: number, turn: string, result: string, message: string, clockRunning: boolean,
 *   whiteTimeLeft: string, blackTimeLeft: string, whiteActions: string[], blackActions: string[],
 *   destinations: { fromSquare: string, toSquares: string[] }[],
 * }} State
 */

const [WHITE, BLACK, WATCHER] = ["COLOR_WHITE", "COLOR_BLACK", "COLOR_UNSPECIFIED"];
// These are meant whether or not a move crosses them on the way.
const AT_ANY_PLY = ["PLAYER_ACTION_RESIGN", "PLAYER_ACTION_BERSERK"];
const OFFERS = { PLAYER_ACTION_DECLINE_DRAW: "offers a draw", PLAYER_ACTION_DECLINE_TAKE_BACK: "asks to take back" };

const element = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (document.getElementById(id));
// A message that is sent again keeps its id, and so counts once.
const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");
const game = encodeURIComponent(new URLSearchParams(location.search).get("game") ?? "");

/** @type {WebSocket} */
let socket;
/** @type {State} */
let state;
let stateTime = 0;
/** @type {{ id: string, move: string, ply: number, promotion: string } | null} A move or premove not yet played. */
let pending = null;

element(game ? "game" : "create").hidden = false;
const board = new Chessboard(element("board"), { assetsUrl: "/board/assets/", extensions: [{ class: Markers }] });

/** @param {string} path @param {string} body */
async function post(path, body) {
  const response = await fetch(path, { method: "POST", body });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/** @param {string} id @param {() => Promise<void>} handler */
function onSubmit(id, handler) {
  element(id).onsubmit = (event) => {
    event.preventDefault();
    handler().catch((error) => notify(error.message));
  };
}

/** @param {string} text */
function notify(text) {
  element("notice").textContent = text;
}

/** @param {object} message */
function send(message) {
  if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

function connect() {
  socket = new WebSocket(`${location.origin.replace("http", "ws")}/games/${game}/socket`);
  socket.onopen = () => {
    notify("");
    socket.send(localStorage.getItem(game) ?? "");
    // The first state shows whether the pending move got through.
    socket.addEventListener("message", () => pending && send(pending), { once: true });
  };
  socket.onmessage = ({ data }) => receive(JSON.parse(data));
  socket.onclose = () => {
    if (!state) return notify("There is no such game, or the server is down. Reload to try again.");
    notify("Reconnecting…");
    setTimeout(connect, 300);
  };
}

/** @param {State | { rejection: { message: string } } | { error: string }} message */
function receive(message) {
  if ("fen" in message) {
    if (message.ply !== state?.ply) notify("");
    const isOver = message.result !== "GAME_RESULT_ONGOING";
    if (pending && (message.ply > pending.ply || message.ply < state.ply || isOver)) pending = null;
    [state, stateTime] = [message, performance.now() - message.age * 1000];
  } else {
    notify("error" in message ? message.error : message.rejection.message);
    pending = null;
  }
  draw();
}

function draw() {
  const isOver = state.result !== "GAME_RESULT_ONGOING";
  const isWaiting = state.names.length < 2 && !isOver;
  const isPlaying = state.seat !== WATCHER && !isOver;
  const side = state.seat === BLACK ? "b" : "w";
  if (board.getOrientation() !== side) board.setOrientation(side);
  board.setPosition(state.fen);
  if (!isPlaying) board.disableMoveInput();
  else if (!board.isMoveInputEnabled()) board.enableMoveInput(onBoardInput, side);
  drawPending();
  drawPlayers();

  const actions = { [WHITE]: state.whiteActions, [BLACK]: state.blackActions }[state.seat] ?? [];
  element("actions").replaceChildren(...actions.map(button));
  element("status").textContent = isWaiting ? "Waiting for players. Share this page's address." : state.message;
  element("offers").textContent = [...offers("White", state.blackActions), ...offers("Black", state.whiteActions)].join(
    " ",
  );
  element("moves").textContent = state.moves.join(" ");
  element("sit").hidden = !isWaiting || isPlaying;
  element("promote").hidden = !isPlaying;
  element("over").hidden = !isOver;
}

/**
 * An offer stands for as long as the opponent may decline it.
 * @param {string} player @param {string[]} opponentActions
 */
function offers(player, opponentActions) {
  return Object.entries(OFFERS)
    .filter(([decline]) => opponentActions.includes(decline))
    .map(([, words]) => `${player} ${words}.`);
}

function drawPending() {
  board.removeMarkers(MARKER_TYPE.square);
  for (const square of pending?.move.match(/../g) ?? []) board.addMarker(MARKER_TYPE.square, square);
}

/** The running clock counts down between two states. That is for show, and decides nothing. */
function drawPlayers() {
  if (!state) return;
  const players = [
    { color: WHITE, name: state.names[0], time: state.whiteTimeLeft },
    { color: BLACK, name: state.names[1], time: state.blackTimeLeft },
  ];
  for (const { color, name, time } of players) {
    const place = (color === BLACK) === (state.seat === BLACK) ? "bottom" : "top";
    const passed = state.clockRunning && state.turn === color ? (performance.now() - stateTime) / 1000 : 0;
    const seconds = Math.ceil(Math.max(0, Number.parseFloat(time) - passed));
    element(`${place}-name`).textContent = name ?? "…";
    element(`${place}-clock`).textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  }
}

/** @param {string} action */
function button(action) {
  const words = action.replace("PLAYER_ACTION_", "").replaceAll("_", " ");
  return Object.assign(document.createElement("button"), {
    textContent: words[0] + words.slice(1).toLowerCase(),
    onclick: () => send({ id: newId(), action, ply: AT_ANY_PLY.includes(action) ? null : state.ply }),
  });
}

/** @param {{ type: string, squareFrom: string, squareTo: string }} input */
function onBoardInput({ type, squareFrom, squareTo }) {
  const isMyTurn = state.turn === state.seat;
  const targets = state.destinations.find(({ fromSquare }) => fromSquare === squareFrom)?.toSquares ?? [];
  if (type === INPUT_EVENT_TYPE.moveInputStarted) {
    if (pending && !isMyTurn) {
      pending = null;
      send({ move: null });
    }
    board.addLegalMovesMarkers(targets.map((to) => ({ to })));
  } else if (type !== INPUT_EVENT_TYPE.movingOverSquare) {
    board.removeLegalMovesMarkers();
  }
  if (type === INPUT_EVENT_TYPE.validateMoveInput && (!isMyTurn || targets.includes(squareTo))) {
    const ply = state.ply + (isMyTurn ? 0 : 1);
    pending = { id: newId(), move: squareFrom + squareTo, ply, promotion: element("piece").value };
    send(pending);
  }
  drawPending();
  // A piece may be picked up, but only the server's next state moves it.
  return type === INPUT_EVENT_TYPE.moveInputStarted;
}

onSubmit("create", async () => {
  const control = { initial: `${element("minutes").valueAsNumber * 60}s`, increment: `${element("increment").value}s` };
  location.search = `game=${(await post("/games", JSON.stringify(control))).game}`;
});

onSubmit("sit", async () => {
  localStorage.setItem(game, (await post(`/games/${game}/seats`, element("name").value)).token);
  location.reload();
});

if (game) {
  element("pgn").setAttribute("href", `/games/${game}/pgn`);
  setInterval(drawPlayers, 100);
  connect();
}

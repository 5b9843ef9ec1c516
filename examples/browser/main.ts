import {
  type Color,
  embed,
  type Game,
  type GameStatus,
  type PlayerAction,
  type Rejection,
} from "@chess-arbiter/embedded";
import { createBoard } from "./board";
import { find } from "./dom";
import { showPlayers } from "./players";

const WANTED = { moveDetail: "MOVE_DETAIL_DESTINATIONS", includeActions: true, includeHistory: true } as const;

const arbiter = await embed();
const showBoard = createBoard(play);
let game: Game;
let flagTimer: number | undefined;

function start(): void {
  const [initial, increment] = find<HTMLSelectElement>("#control").value.split(" ");
  const rules = { clockStart: "CLOCK_START_AFTER_BOTH_HAVE_MOVED" } as const;
  show(arbiter.newGame({ rules, timeControl: { initial, increment }, now: new Date(), ...WANTED }));
}

function play(move: string): void {
  show(arbiter.applyMove({ game, move, now: new Date(), ...WANTED }));
}

function act(player: Color, action: PlayerAction): void {
  show(arbiter.applyAction({ game, player, action, now: new Date(), ...WANTED }));
}

function adjudicate(): void {
  show(arbiter.adjudicate({ game, now: new Date(), ...WANTED }));
}

function show(reply: { game: Game; status: GameStatus; rejection?: Rejection }): void {
  const { status, rejection } = reply;
  game = reply.game;
  clearTimeout(flagTimer);
  if (status.flagIn) flagTimer = setTimeout(adjudicate, 1000 * Number.parseFloat(status.flagIn));

  showBoard(status);
  showPlayers(status, act);
  const isOver = status.result !== "GAME_RESULT_ONGOING";
  find("#message").textContent = rejection && !isOver ? rejection.message : status.message;
  find("#moves").textContent = status.history
    .map(({ move }, ply) => (ply % 2 ? move.san : `${ply / 2 + 1}.\u00a0${move.san}`))
    .join(" ");
}

find("#setup").onsubmit = (event) => {
  event.preventDefault();
  start();
};
// A phone stops the timers of a page that is out of sight.
document.addEventListener("visibilitychange", adjudicate);
start();

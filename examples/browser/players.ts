import type { Color, GameStatus, PlayerAction } from "@chess-arbiter/embedded";
import { button, find } from "./dom";

let ticker: number | undefined;

/** Shows each player's buttons and clock. The clocks only count down: the arbiter says when a flag has fallen. */
export function showPlayers(status: GameStatus, act: (player: Color, action: PlayerAction) => void): void {
  const players = [
    { id: "#white", color: "COLOR_WHITE", timeLeft: status.whiteTimeLeft, actions: status.whiteActions },
    { id: "#black", color: "COLOR_BLACK", timeLeft: status.blackTimeLeft, actions: status.blackActions },
  ] as const;
  const shownAt = Date.now();
  clearInterval(ticker);
  for (const { id, color, timeLeft = "0s", actions } of players) {
    find(`${id} .actions`).replaceChildren(...actions.map((it) => button(label(it), () => act(color, it))));
    const clock = find(`${id} .clock`);
    const isRunning = status.clockRunning && status.turn === color;
    const tick = () => {
      clock.textContent = digits(Number.parseFloat(timeLeft) - (isRunning ? (Date.now() - shownAt) / 1000 : 0));
    };
    clock.classList.toggle("running", isRunning);
    tick();
    if (isRunning) ticker = setInterval(tick, 100);
  }
}

function label(action: PlayerAction): string {
  const words = action.replace("PLAYER_ACTION_", "").replace("OFFER_TAKE", "TAKE").replaceAll("_", " ");
  return words[0] + words.slice(1).toLowerCase();
}

function digits(seconds: number): string {
  const whole = Math.ceil(Math.max(seconds, 0));
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

// A user's program. sdk/check compiles and runs it in an empty folder, with one package installed.

import type { Arbiter, Game, GameResult } from "#package";

export async function foolsMate(arbiter: Arbiter): Promise<void> {
  const start = Date.UTC(2026, 0, 1);
  let game: Game = (await arbiter.newGame({ timeControl: { initial: "60s" }, now: new Date(start) })).game;
  let result: GameResult | undefined;
  for (const [ply, move] of ["f3", "e5", "g4", "Qh4"].entries()) {
    const reply = await arbiter.applyMove({ game, move, now: new Date(start + 1000 * (ply + 1)) });
    game = JSON.parse(JSON.stringify(reply.game));
    result = reply.status.result;
  }
  if (result !== "GAME_RESULT_BLACK_WINS" || game.clock?.whiteRemaining !== "58s")
    throw new Error(JSON.stringify(game));
}

export function mistakes(arbiter: Arbiter): void {
  // @ts-expect-error: there is no such field.
  arbiter.applyMove({ game: {}, mvoe: "e4" });
  // @ts-expect-error: there is no such value.
  arbiter.applyAction({ game: {}, action: "RESIGN" });
  // @ts-expect-error: a duration has a unit.
  arbiter.adjudicate({ game: {}, elapsed: 5 });
}

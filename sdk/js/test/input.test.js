import assert from "node:assert/strict";
import { test } from "node:test";
import { ArbiterError as ClientError, connect } from "@chess-arbiter/client";
import { ArbiterError as EmbeddedError, embed } from "@chess-arbiter/embedded";
import { outcomeOf } from "./cases.js";
import { startServer } from "./harness.js";

const circular = {};
circular.game = circular;
const nested = JSON.parse(`${'{"game":'.repeat(2000)}{}${"}".repeat(2000)}`);

const BAD = [
  [{ game: {}, move: "e4", expectedPly: Number.NaN }, "expected_ply", /not a finite number/],
  [{ game: { clock: { turnStartTime: new Date("soon") } } }, "game.clock.turn_start_time", /Date is invalid/],
  [{ game: Promise.resolve({}), move: "e4" }, "game", /await/],
  [{ game: { moves: new Set(["e4"]) }, move: "e4" }, "game.moves", /array/],
  [{ game: {}, expectedPly: 1n }, undefined, /BigInt/],
  [circular, undefined, /circular/],
  [() => {}, undefined, /object/],
  [nested, "game", /game/],
  [{ move: "e4" }, "game", /./],
  [{ game: { moves: ["e4", "e5", "Ke3"] }, move: "e4" }, "game.moves[2]", /Ke3/],
  [{ game: {}, move: "e4".repeat(3 << 20) }, undefined, /larger than the limit/],
];

test("bad input is the same error from both, and the next call is answered", async (t) => {
  const arbiters = [connect((await startServer(t)).origin), await embed()];
  for (const [request, field, cause] of BAD) {
    const [remote, embedded] = await Promise.all(arbiters.map((it) => outcomeOf(it, { name: "applyMove", request })));
    assert.deepEqual(remote, embedded);
    assert.equal(remote.error.field, field);
    assert.match(remote.error.cause, cause);
    for (const arbiter of arbiters) assert.equal((await arbiter.applyMove({ game: {}, move: "e4" })).move.uci, "e2e4");
  }
});

test("a request outside ASCII arrives whole at any length", async (t) => {
  for (const arbiter of [connect((await startServer(t)).origin), await embed()]) {
    for (const count of [1, 21_000, 21_840, 30_000, 2]) {
      const comment = "♞".repeat(count);
      const { games } = await arbiter.importPgn({ pgn: `1. e4 {${comment}} *`, includeTree: true });
      assert.ok(JSON.stringify(games).includes(`"${comment}"`), `${count} characters`);
    }
  }
});

test("either package's class catches the other's error, and no other", async (t) => {
  const client = connect((await startServer(t)).origin);
  await assert.rejects(client.applyMove({}), EmbeddedError);
  const arbiter = await embed();
  assert.throws(() => arbiter.applyMove({}), ClientError);
  assert.ok(!(new Error("other") instanceof ClientError));
});

test("an embedded call returns at once, and takes a Date for a time", async () => {
  const { newGame, applyMove } = await embed();
  const { game } = newGame({ now: new Date(0) });
  assert.equal(applyMove({ game, move: "e4", now: new Date(2500) }).status.whiteTimeLeft, "597.500s");
});

test("an embedded arbiter outlives calls that are cut off half way", async () => {
  const arbiter = await embed();
  const request = { game: { moves: ["e4", "e5"] }, move: "Nf3", moveDetail: "MOVE_DETAIL_FULL" };
  const wanted = arbiter.applyMove(request);
  let faults = 0;
  // On the way back from an overflow, the stack runs out at each depth of the call in turn.
  const overflow = () => {
    try {
      return overflow();
    } catch (error) {
      if (error.code === "INTERNAL") faults++;
      return arbiter.applyMove(request);
    }
  };
  assert.deepEqual(overflow(), wanted);
  assert.deepEqual(arbiter.applyMove(request), wanted);
  assert.ok(faults > 0);
});

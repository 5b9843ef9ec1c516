import assert from "node:assert/strict";
import { test } from "node:test";
import { connect } from "@chess-arbiter/client";
import { slowFlagFall, startServer } from "./harness.js";

const E4 = { game: {}, move: "e4" };
const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));

async function start(t, flags) {
  const server = await startServer(t, flags);
  const arbiter = connect(server.origin, { timeoutMs: 60_000 });
  await arbiter.listRulesets();
  t.after(arbiter.close);
  return { server, arbiter };
}

test("calls made together are one batch, and each gets its own reply", async (t) => {
  const { server, arbiter } = await start(t);
  const moves = [..."abcdefgh"].flatMap((file) => [`${file}2${file}3`, `${file}2${file}4`]);
  const request = { game: {} };
  const replies = await Promise.all(moves.map((move) => arbiter.applyMove(Object.assign(request, { move }))));
  assert.deepEqual(
    replies.map((reply) => reply.move.uci),
    moves,
  );
  assert.equal(await server.calls("Batch"), 1);
});

test("more calls than a batch holds are all answered", async (t) => {
  const { arbiter } = await start(t);
  const replies = await Promise.all(
    many(5000, (index) => arbiter.newGame({ chess960Number: index % 960, variant: "VARIANT_CHESS960" })),
  );
  assert.equal(new Set(replies.map((reply) => reply.game.fen)).size, 960);
  for (const [index, reply] of replies.entries()) assert.deepEqual(reply, replies[index % 960]);
});

test("requests and replies that are too large together are answered", async (t) => {
  const { arbiter } = await start(t);
  const shuffling = (plies) => ({
    rules: { ruleset: "RULESET_ANALYSIS" },
    moves: many(plies, (ply) => ["Nf3", "Nf6", "Ng1", "Ng8"][ply % 4]),
  });
  const wordy = { game: shuffling(1320), includeHistory: true };
  const long = { game: shuffling(19_000) };
  for (const [request, count] of [
    [wordy, 32],
    [long, 40],
  ]) {
    const alone = await arbiter.adjudicate(request);
    for (const reply of await Promise.all(many(count, () => arbiter.adjudicate(request))))
      assert.deepEqual(reply, alone);
  }
});

test("a move does not wait for its neighbour's search", async (t) => {
  const { server, arbiter } = await start(t, ["--call-timeout", "5m"]);
  const order = [];
  const searches = many(3, (index) => arbiter.adjudicate(slowFlagFall(index)).then(() => order.push("search")));
  await Promise.any([...searches, arbiter.applyMove(E4).then(() => order.push("move"))]);
  assert.deepEqual(order, ["move"]);
  await searches[0];
  assert.equal(await server.calls("ApplyMove"), 1);
  arbiter.close();
  await Promise.allSettled(searches);
});

test("a call's deadline or signal ends that call alone", async (t) => {
  const { server, arbiter } = await start(t);
  server.signal("SIGSTOP");
  const controller = new AbortController();
  const hurried = arbiter.applyMove(E4, { timeoutMs: 20 });
  const aborted = arbiter.applyMove(E4, { signal: controller.signal });
  const patient = arbiter.applyMove(E4);
  await assert.rejects(hurried, { code: "DEADLINE_EXCEEDED", message: /ApplyMove got no answer in 20 ms/ });
  controller.abort();
  await assert.rejects(aborted, { code: "CANCELLED" });
  await assert.rejects(arbiter.applyMove(E4, { signal: controller.signal }), { code: "CANCELLED" });
  server.signal("SIGCONT");
  assert.equal((await patient).move.uci, "e2e4");
});

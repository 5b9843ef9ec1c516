import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { connect } from "@chess-arbiter/client";
import { embed } from "@chess-arbiter/embedded";
import { build, preview } from "vite";
import { assertOutcomes, outcomeOf, recordCases } from "./cases.js";
import { startBrowser, startServer } from "./harness.js";

const SCRATCH = path.resolve(import.meta.dirname, "../target/test");

async function inOrder(arbiter, steps) {
  const outcomes = [];
  for (const step of steps) outcomes.push(await outcomeOf(arbiter, step));
  return outcomes;
}

test("every case gives the server's answer", async (t) => {
  const server = await startServer(t, ["--call-timeout", "5m"]);
  const steps = await recordCases(server);
  const client = connect(server.origin, { timeoutMs: 120_000 });
  t.diagnostic(`${steps.length} steps`);
  mkdirSync(SCRATCH, { recursive: true });

  await t.test("through the client, one at a time", async () => assertOutcomes(steps, await inOrder(client, steps)));

  await t.test("through the client, all at once", async () => {
    const before = await server.calls("Batch");
    assertOutcomes(steps, await Promise.all(steps.map((step) => outcomeOf(client, step))));
    const explicit = steps.filter((step) => step.name === "batch").length;
    assert.ok((await server.calls("Batch")) > before + explicit);
  });

  await t.test("embedded in Node.js", async () => assertOutcomes(steps, await inOrder(await embed(), steps)));

  await t.test("embedded in Chromium, through Vite, on the page and in a worker", async (t) => {
    const outDir = path.join(SCRATCH, "bundled");
    const config = {
      root: path.join(import.meta.dirname, "page"),
      logLevel: "error",
      build: { outDir, emptyOutDir: true },
    };
    await build(config);
    const site = await preview({ ...config, preview: { host: "127.0.0.1", port: 0 } });
    t.after(() => site.close());
    const page = await (await startBrowser(t)).newPage();
    await page.goto(site.resolvedUrls.local[0]);
    // As text, since Playwright takes long over large objects.
    const asked = JSON.stringify(steps.map(({ name, request }) => ({ name, request })));
    const wanted = JSON.parse(JSON.stringify(steps));
    for (const place of ["onPage", "inWorker"]) {
      const run = ([place, source, asked]) => globalThis[place](source, asked);
      assertOutcomes(wanted, JSON.parse(await page.evaluate(run, [place, outcomeOf.toString(), asked])));
    }
  });

  await t.test("and has the generated type", () => {
    const shape = (reply) =>
      JSON.stringify(reply, (_, it) => (Array.isArray(it) ? it.slice(0, 1) : it && Object(it) === it ? it : 0));
    const answered = steps.filter((step) => step.outcome.reply);
    const distinct = new Map(answered.map((step) => [step.name + shape(step.outcome.reply), step]));
    const lines = [...distinct.values()].map(({ name, outcome: { reply } }) => {
      const stored = reply.game ? `(${JSON.stringify(reply.game)}) satisfies GameInput;` : "";
      return `(${JSON.stringify(reply)}) satisfies ReturnType<Calls["${name}"]>;${stored}`;
    });
    const file = path.join(SCRATCH, "replies.ts");
    writeFileSync(file, ['import type { Calls, GameInput } from "@chess-arbiter/client";', ...lines].join("\n"));
    const tsc = ["tsc", "--ignoreConfig", "--noEmit", "--strict", "--module", "nodenext", file];
    const { status, stdout } = spawnSync("npx", tsc, { encoding: "utf8" });
    assert.equal(status, 0, stdout.slice(0, 2000));
  });
});

// examples/browser, built with the packed file and played on a phone's screen.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import axe from "axe-core";
import { createServer, preview } from "vite";
import { ROOT, startBrowser } from "./harness.js";

const root = path.resolve(import.meta.dirname, "../target/test/example");
const local = { host: "127.0.0.1", port: 0 };

test("the example", async (t) => {
  const filter = (file) => !/\/(node_modules|dist)$/.test(file);
  cpSync(path.join(ROOT, "examples/browser"), root, { recursive: true, filter });
  const built = spawnSync("npm", ["run", "build"], { cwd: root, encoding: "utf8" });
  assert.equal(built.status, 0, built.stdout + built.stderr);
  const site = await preview({ root, logLevel: "error", preview: local });
  t.after(() => site.close());

  const browser = await startBrowser(t);
  const context = await browser.newContext({ viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });
  const page = await context.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  await page.clock.install({ time: 0 });
  await page.goto(site.resolvedUrls.local[0]);

  const square = (name) => page.locator(`#board [aria-label^="${name}"]`);
  const says = (text) => page.getByRole("status").filter({ hasText: text }).waitFor();
  const press = (name, within = "body") => page.locator(within).getByRole("button", { name }).tap();
  const marked = (mark) =>
    page.locator(`#board .${mark}`).evaluateAll((all) => all.map((it) => it.ariaLabel.slice(0, 2)));
  const clocks = () => page.getByRole("timer").allTextContents();
  const play = async (moves) => {
    for (const name of moves.match(/\w\d/g)) await square(name).tap();
  };
  await says("White to move");
  await page.clock.pauseAt(3_600_000);
  await context.setOffline(true);
  t.beforeEach(() => press("New game"));

  await t.test("shows where a piece can go, says why a move is illegal, and ends in mate", async () => {
    await play("g1");
    assert.deepEqual(await marked("target"), ["f3", "h3"]);
    await play("g3");
    await says(/knight/i);
    await play("f2f3 e7e5 g2g4 d8h4");
    await says(/checkmate/i);
    assert.deepEqual([await marked("checked"), await marked("moved")], [["e1"], ["d8", "h4"]]);
    assert.match(await page.locator("#moves").textContent(), /^1\.\sf3 e5 2\.\sg4 Qh4#$/);
  });

  await t.test("runs the clocks, and a flag falls by itself", async () => {
    await play("e2e4 e7e5");
    await page.clock.runFor(10_000);
    assert.deepEqual(await clocks(), ["3:00", "2:50"]);
    await play("g1f3");
    assert.deepEqual(await clocks(), ["3:00", "2:52"]);
    await page.clock.fastForward(180_000);
    await says(/time/);
    assert.deepEqual(await clocks(), ["0:00", "2:52"]);
  });

  await t.test("promotes to the piece that is chosen, and castles", async () => {
    await play("g2g4 h7h5 g4h5 g7g6 h5g6 a7a6 g6g7 a6a5 g7h8");
    await press("Cancel", "dialog");
    await play("h8");
    await press("Knight", "dialog");
    await square("h8, white knight").waitFor();
    await play("a5a4 g1f3 a4a3 f1h3 b7b6 e1g1");
    await square("f1, white rook").waitFor();
  });

  await t.test("has buttons for a draw, fits the screen and is accessible", async () => {
    await play("e2e4 e7e5");
    await press("Offer draw", "#white");
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    await page.clock.resume();
    await page.evaluate(axe.source);
    assert.deepEqual((await page.evaluate(() => axe.run())).violations, []);
    await press("Accept draw", "#black");
    await says(/agree/);
    assert.deepEqual(errors, []);
  });

  await t.test("runs under Vite's development server too", async (t) => {
    const development = await (await createServer({ root, logLevel: "error", server: local })).listen();
    t.after(() => development.close());
    const other = await browser.newPage();
    await other.goto(development.resolvedUrls.local[0]);
    await other.getByText("White to move").waitFor();
  });
});

// examples/game-server, started by its README's command, in the browsers of two players and a watcher.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cp, mkdtemp, readFile, rm } from "node:fs/promises";
import net from "node:net";
import { tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { after, afterEach, before, test } from "node:test";
import { ROOT, startBrowser, startServer } from "./harness.js";

const NAME = "<img src=x> Ann";
const PHONE = { viewport: { width: 320, height: 568 }, hasTouch: true, isMobile: true };

let arbiter, toArbiter, toSite, origin, browser, copy, example;
const faults = [];

/** A relay to a port of ours, which can hold all traffic back without closing anything. */
async function startRelay(port) {
  const sockets = new Set();
  let isSilent = false;
  const server = net.createServer((near) => {
    const far = net.connect(port, "127.0.0.1");
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      sockets.add(from.setNoDelay());
      from.on("data", (data) => to.write(data)).on("error", () => {});
      from.on("close", () => sockets.delete(from) && to.end());
      if (isSilent) from.pause();
    }
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  const silence = (value) => {
    isSilent = value;
    for (const socket of sockets) value ? socket.pause() : socket.resume();
  };
  return { host: `127.0.0.1:${server.address().port}`, silence };
}

/** Starts a fresh copy, so that nothing installed earlier can help it. */
async function startExample() {
  copy = await mkdtemp(path.join(tmpdir(), "game-server-"));
  const filter = (file) => !/\/(\.venv|node_modules)$/.test(file);
  for (const part of ["proto", "examples/game-server", "sdk/python/client"]) {
    await cp(path.join(ROOT, part), path.join(copy, part), { recursive: true, filter });
  }
  const flags = ["--arbiter", toArbiter.host, "--port", "0"];
  example = spawn("examples/game-server/start", flags, { cwd: copy, stdio: ["ignore", "pipe", "inherit"] });
  return new Promise((resolve, reject) => {
    createInterface(example.stdout).once("line", (line) => resolve(line.replace("Open ", "")));
    example.once("close", (code) => reject(new Error(`the example exited with ${code}`)));
  });
}

before(async () => {
  arbiter = await startServer();
  toArbiter = await startRelay(new URL(arbiter.origin).port);
  origin = await startExample();
  toSite = await startRelay(new URL(origin).port);
  browser = await startBrowser();
});

afterEach(async () => {
  toArbiter.silence(false);
  toSite.silence(false);
  await Promise.all(browser.contexts().map((context) => context.close()));
  assert.deepEqual(faults.splice(0), []);
});

after(async () => {
  await browser?.close();
  example?.kill();
  arbiter?.stop();
  await rm(copy, { recursive: true, maxRetries: 5 });
});

async function open(url, options) {
  const page = await (await browser.newContext(options)).newPage();
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => new URL(request.url()).origin !== new URL(url).origin && faults.push(request.url()));
  await page.goto(url);
  return page;
}

const button = (page, name) => page.getByRole("button", { name, exact: true });
const press = (page, name) => button(page, name).click();
const shows = (page, selector, hasText) => page.locator(selector, { hasText }).waitFor();
const bothSee = (players, moves) => Promise.all(players.map((page) => shows(page, "#moves", moves)));
const square = (page, name) => page.locator(`rect[data-square="${name}"]`);
const hasPiece = (page, piece, name) => page.locator(`[data-square="${name}"][data-piece="${piece}"]`).waitFor();
const marked = (page, kind) =>
  page.locator(`#board g:has(> .marker-${kind})`).evaluateAll((all) => all.map((it) => it.dataset.square).sort());
const isToMove = (page) => page.locator("#bottom.to-move").waitFor();
// Black's board turns some frames after the rest of the page is drawn.
const isTurned = (page) => page.locator('rect[data-square="h1"][x="0"][y="0"]').waitFor();

async function confirm(page, name) {
  await press(page, name);
  await press(page, "Yes");
}

async function dragTo(page, from, to) {
  await from.hover({ force: true });
  await page.mouse.down();
  await to.hover({ force: true });
  await to.hover({ force: true });
  await page.mouse.up();
}

const drag = (page, move) => dragTo(page, ...move.match(/../g).map((name) => square(page, name)));

async function tap(page, ...squares) {
  for (const name of squares) await square(page, name).tap({ force: true });
}

async function play(players, moves) {
  for (const [ply, move] of moves.split(" ").entries()) {
    const [mover, opponent] = [players[ply % 2], players[1 - (ply % 2)]];
    await drag(mover, move);
    await Promise.all([isToMove(opponent), mover.locator("#top.to-move").waitFor()]);
  }
}

async function create({ site = origin, variant = "Standard", chess960 = false, device } = {}) {
  const page = await open(site, device);
  await page.getByRole("textbox", { name: "Your name" }).fill(NAME);
  await page.getByLabel("Variant").selectOption(variant);
  await page.getByLabel("Chess960").setChecked(chess960);
  await press(page, "New game");
  await page.locator("#invite").waitFor();
  return page;
}

/** White and Black, in a game that has begun. The options are White's. */
async function begin(options) {
  const white = await create(options);
  const black = await open(`${origin}/${new URL(await white.inputValue("#link")).search}`);
  await black.getByRole("textbox", { name: "Your name" }).fill("بدر");
  await press(black, "Take a seat");
  await Promise.all([isToMove(white), shows(black, "#actions", "Abort"), isTurned(black)]);
  return [white, black];
}

async function downloadPgn(page) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Download PGN")]);
  return readFile(await download.path(), "utf8");
}

/** Each is wholly on the screen, with nothing over it. */
async function assertInSight(page, ...selectors) {
  for (const selector of selectors) {
    const isInSight = await page.locator(selector).evaluate((it) => {
      const { left, top, right, bottom } = it.getBoundingClientRect();
      const corners = [document.elementFromPoint(left + 4, top + 4), document.elementFromPoint(right - 4, bottom - 4)];
      return corners.every((found) => it.contains(found));
    });
    assert.ok(isInSight, selector);
  }
}

test("two browsers play a game, and a third watches", async () => {
  const [white, black] = await begin();
  const watcher = await open(white.url());
  const pages = [white, black, watcher];
  const allShow = (selector, text) => Promise.all(pages.map((page) => shows(page, selector, text)));
  const allSee = (moves) => allShow("#moves", new RegExp(`^${moves} +$`));

  await shows(watcher, "#top-name", "بدر");
  assert.equal(await watcher.textContent("#bottom-name"), NAME);
  assert.equal(await watcher.getByRole("button").count(), 0);
  await shows(white, "#bottom-note", /\d+ s for the first move/);

  await confirm(black, "Berserk");
  await shows(watcher, "#top-clock", "1:30");
  await play([white, black], "e2e4 d7d6");
  await press(black, "Take back");
  await allShow("#status", "Black asks to take back.");
  await press(white, "Accept");
  await allSee("e4");
  await drag(black, "e7e5");
  await allSee("e4 e5");
  assert.deepEqual(await marked(watcher, "last"), ["e5", "e7"]);

  await confirm(black, "Offer draw");
  await allShow("#status", "Black offers a draw.");
  await button(white, "Accept").dblclick();
  await press(white, "Decline");
  await allShow("#notice", "The draw was declined.");

  await drag(white, "f1f3");
  await shows(white, "#notice", /bishop/i);
  await play([white, black], "f1c4 b8c6 d1h5 g8f6");
  await drag(white, "h5f7");
  await allShow("#status", /checkmate/i);
  await hasPiece(watcher, "wq", "f7");
  assert.deepEqual(await marked(watcher, "check"), ["e8"]);

  const pgn = await downloadPgn(watcher);
  assert.ok(pgn.includes(`[White "${NAME}"]`), pgn);
  assert.match(pgn, /\[Date "\d{4}\.\d\d\.\d\d"\].*\[Opening "Bishop's Opening.*4\.\s+Qxf7#/s);
});

test("a browser gets one seat, however it clicks and in however many tabs", async () => {
  const created = await fetch(`${origin}/games`, { method: "POST", body: "{}" });
  const first = await open(`${origin}/?game=${(await created.json()).game}`);
  const second = await first.context().newPage();
  await second.goto(first.url());
  for (const tab of [first, second]) await tab.getByRole("textbox", { name: "Your name" }).fill("Ann");
  await button(first, "Take a seat").dblclick();
  await second.locator("#sit").dispatchEvent("submit");
  for (const tab of [first, second]) {
    await tab.locator("#invite").waitFor();
    assert.equal(await tab.textContent("#top-name"), "Free seat");
    assert.deepEqual(await tab.locator("#actions :enabled").allTextContents(), ["Abort"]);
  }
  await confirm(second, "Abort");
  await first.locator("#over").waitFor();
});

test("a premove has its squares, is shown after a reload, and is played, withdrawn or said to be dropped", async () => {
  const [white, black] = await begin();
  await square(black, "e7").click({ force: true });
  assert.deepEqual(await marked(black, "dot"), ["d6", "e5", "e6", "f6"]);
  await square(black, "e5").click({ force: true });
  await button(black, "Cancel premove").waitFor();
  await black.reload();
  await button(black, "Cancel premove").waitFor();
  assert.deepEqual([await marked(black, "premove"), await marked(white, "premove")], [["e5", "e7"], []]);
  await drag(white, "e2e4");
  await shows(white, "#moves", "e4 e5");

  await drag(black, "b8b5");
  await shows(black, "#notice", "could not go there");
  await drag(black, "b8c6");
  await press(black, "Cancel premove");
  await button(black, "Cancel premove").waitFor({ state: "detached" });
  await play([white, black], "g1f3 d7d6");

  await drag(black, "e5d4");
  await button(black, "Cancel premove").waitFor();
  await drag(white, "a2a3");
  await shows(black, "#notice", "Your premove could not be played.");
});

test("a premove counts when it is made before the last move has been drawn", async () => {
  const [white, black] = await begin();
  await black.evaluate(() => {
    window.requestAnimationFrame = () => 0;
  });
  await play([white, black], "e2e4 e7e5");
  await drag(black, "b8c6");
  await button(black, "Cancel premove").waitFor();
  await drag(white, "g1f3");
  await shows(white, "#moves", "Nf3 Nc6");
});

/** White does something while nothing passes between their page and the site. */
async function withLag(act) {
  toSite.silence(true);
  await act();
  toSite.silence(false);
}

test("a recapture or a promotion can be premoved while the last move is on its way", async () => {
  const [white, black] = await begin({ site: `http://${toSite.host}`, device: PHONE });
  await play([white, black], "g1f3 e7e5");
  await withLag(async () => {
    await tap(white, "d2", "d4", "f3", "d4");
    assert.deepEqual(await marked(white, "premove"), ["d4", "f3"]);
  });
  await Promise.all([isToMove(black), button(white, "Cancel premove").waitFor()]);
  await drag(black, "e5d4");
  await shows(black, "#moves", "exd4 Nxd4");

  await play([black, white], "b7b5 a2a4 h7h6 a4b5 a7a6 b5a6 c8b7");
  await withLag(async () => {
    await drag(white, "a6b7");
    await drag(white, "b7a8");
  });
  await white.locator("#promotion").getByLabel("knight").tap();
  await Promise.all([isToMove(black), button(white, "Cancel premove").waitFor()]);
  await drag(black, "h6h5");
  await shows(black, "#moves", "bxa8=N");
});

test("under lag, an illegal move can be corrected, and a premove is played or said to be dropped", async () => {
  const [white, black] = await begin({ site: `http://${toSite.host}`, device: PHONE });
  await withLag(() => tap(white, "e2", "e5", "e2", "e4"));
  await shows(white, "#moves", "e4");

  await isToMove(black);
  await withLag(async () => {
    await tap(white, "g1", "f3");
    await drag(black, "e7e5");
    await shows(black, "#moves", "e5");
  });
  await bothSee([white, black], "e5 Nf3");

  await play([black, white], "b8c6");
  await drag(black, "d7d6");
  await button(black, "Cancel premove").waitFor();
  await withLag(() => tap(white, "f1", "c4", "d2", "d3"));
  await bothSee([white, black], "Bc4 d6 d3");

  await play([black, white], "h7h6");
  await drag(black, "a7a6");
  await button(black, "Cancel premove").waitFor();
  await withLag(() => tap(white, "d3", "d4", "f3", "d4"));
  await shows(white, "#notice", "Your premove could not be played.");
});

test("under lag, a player can choose another piece, and a slip does not undo a premove", async () => {
  const [white, black] = await begin({ site: `http://${toSite.host}`, device: PHONE });
  await withLag(() => tap(white, "e2", "e4", "g1", "d2", "d4"));
  await Promise.all([isToMove(black), button(white, "Cancel premove").waitFor()]);
  await drag(black, "a7a6");
  await bothSee([white, black], "e4 a6 d4");

  await play([black, white], "h7h6");
  await withLag(() => tap(white, "a2", "a3", "g1", "f3", "b1", "b5"));
  await shows(white, "#notice", "Your premove could not be played.");
  await Promise.all([isToMove(black), button(white, "Cancel premove").waitFor()]);
  await drag(black, "b7b6");
  await shows(black, "#moves", "a3 b6 Nf3");
});

test("under lag, a drop or a promotion is drawn at once, and no choice opens over a piece in hand", async () => {
  const [white, black] = await begin({ site: `http://${toSite.host}`, device: PHONE, variant: "Crazyhouse" });
  await play([white, black], "a2a4 b7b5 a4b5 a7a6 b5a6 c8b7");
  await withLag(() => tap(white, "a6", "b7", "b7", "a8", "g1"));
  await shows(white, "#notice", "Your premove could not be played.");
  assert.ok(await white.locator("#promotion").isHidden());
  await tap(white, "f3");
  await Promise.all([isToMove(black), button(white, "Cancel premove").waitFor()]);
  await drag(black, "h7h6");
  await bothSee([white, black], "h6 Nf3");

  await play([black, white], "h6h5");
  await withLag(async () => {
    await white.locator("#bottom-pocket").getByLabel("pawn").tap();
    await tap(white, "e4");
    await hasPiece(white, "wp", "e4");
  });
  await bothSee([white, black], "@e4");
  await play([black, white], "h5h4");
  await withLag(async () => {
    await tap(white, "b7", "a8");
    await white.locator("#promotion").getByLabel("knight").tap();
    await hasPiece(white, "wn", "a8");
  });
  await shows(black, "#moves", "bxa8=N");
});

test("a piece that is moved by two taps is not picked up again", async () => {
  const [white, black] = await begin({ device: PHONE });
  await tap(white, "g1", "f3");
  await white.locator("#top.to-move").waitFor();
  assert.deepEqual(await marked(white, "dot"), []);
  await tap(white, "d2", "d4");
  await Promise.all([isToMove(black), button(white, "Cancel premove").waitFor()]);
  await drag(black, "a7a6");
  await shows(black, "#moves", "Nf3 a6 d4");
});

test("a silent connection is said on a phone, and what is done meanwhile is sent later", async () => {
  const [white, black] = await begin({ site: `http://${toSite.host}`, device: PHONE });
  await play([white, black], "e2e4 e7e5");
  toSite.silence(true);
  await white.locator("#trouble", { hasText: "No connection" }).waitFor({ timeout: 6000 });
  await confirm(white, "Resign");
  await shows(white, "#trouble", "will be sent");
  await assertInSight(white, "#trouble", "#top-clock", "#bottom-clock");
  await shows(black, "#top-note", /Away, \d+ s to return/);
  toSite.silence(false);
  await Promise.all([white, black].map((page) => shows(page, "#status", /resign/i)));
  assert.equal(await white.textContent("#trouble"), "");
});

test("while the arbiter is away, the pages say so and their clocks stop", async () => {
  const [white, black] = await begin();
  await play([white, black], "e2e4 e7e5");
  const home = await open(origin);
  await home.getByRole("textbox", { name: "Your name" }).fill("Cy");
  toArbiter.silence(true);
  await drag(white, "g1f3");
  await press(home, "New game");
  await shows(home, "#notice", "Waiting for the server");
  for (const page of [white, black]) await shows(page, "#trouble", "The clocks are stopped.");
  const face = await white.textContent("#bottom-clock");
  await shows(home, "#notice", "The arbiter is away.");
  assert.equal(await white.textContent("#bottom-clock"), face);
  toArbiter.silence(false);
  await shows(black, "#moves", "Nf3");
  assert.equal(await black.textContent("#trouble"), "");
});

test("on a phone, a promotion asks, a pocket drops, and resigning takes two taps", async () => {
  const [white, black] = await begin({ variant: "Crazyhouse", device: PHONE });
  await play([white, black], "a2a4 b7b5 a4b5 a7a6 b5a6 c8b7 a6b7 h7h6");
  await tap(white, "b7", "a8");
  await white.locator("#promotion").getByLabel("knight").tap();
  await hasPiece(black, "wn", "a8");
  await hasPiece(black, "bn", "b8");
  await drag(black, "h6h5");
  await isToMove(white);
  await white.locator("#bottom-pocket").getByLabel("rook").tap();
  await tap(white, "e4");
  await isToMove(black);
  await drag(black, "h5h4");
  await isToMove(white);
  await dragTo(white, white.locator("#bottom-pocket").getByLabel("pawn"), square(white, "d5"));
  await shows(black, "#moves", /bxa8=N h5 R@e4 h4 P?@d5/);

  await button(white, "Resign").tap();
  await button(white, "Resign").tap();
  await shows(white, "#status", "Resign the game?");
  for (const viewport of [{ width: 568, height: 320 }, PHONE.viewport]) {
    await white.setViewportSize(viewport);
    await assertInSight(white, "#top-clock", "#bottom-clock", "#bottom-pocket", "#replies", "#actions", "#board");
    assert.ok((await button(white, "Resign").boundingBox()).height >= 44);
  }
  await button(white, "Yes").tap();
  assert.match(await downloadPgn(black), /\[Variant "Crazyhouse"\]/);
});

test("in the fog, a player sees their own view and a watcher nothing, until the game is over", async () => {
  const [white, black] = await begin({ variant: "Fog of war", chess960: true });
  const watcher = await open(white.url());
  await shows(watcher, "#title", "Fog of war 960");
  await drag(black, "h7h6");
  await button(black, "Cancel premove").waitFor();
  await drag(white, "a2a3");
  await hasPiece(black, "bp", "h6");
  await isToMove(white);
  assert.deepEqual(await marked(white, "last"), ["a2", "a3"]);
  assert.ok((await marked(white, "fog")).includes("h6"));
  assert.equal(await white.locator('[data-piece^="b"]').count(), 0);
  assert.equal((await marked(watcher, "fog")).length, 64);
  assert.equal(await watcher.locator("[data-piece], #moves li").count(), 0);
  await confirm(white, "Resign");
  await shows(watcher, "#moves", "a3 h6");
  await hasPiece(white, "bp", "h6");
  assert.deepEqual(await marked(white, "fog"), []);
  assert.match(await downloadPgn(watcher), /\[Variant "Fog of War 960"\]/i);
});

test("the home page offers only what can work, and a wrong address is said", async () => {
  const page = await open(origin, PHONE);
  await page.getByLabel("Chess960").check();
  await page.getByLabel("Variant").selectOption("Horde");
  assert.ok(await page.getByLabel("Chess960").isDisabled());
  assert.ok(!(await page.getByLabel("Chess960").isChecked()));
  await press(page, "1+0 Bullet");
  await page.getByLabel("Minutes").fill("0");
  assert.match(await page.getByLabel("Minutes").evaluate((it) => it.validationMessage), /Give the players some/);

  let sockets = 0;
  page.on("websocket", () => sockets++);
  await page.clock.install();
  await page.goto(`${origin}/?game=nope`);
  await shows(page, "#trouble", "There is no such game.");
  await page.clock.runFor(10000);
  assert.equal(sockets, 1);
});

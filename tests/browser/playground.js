// The page as a visitor uses it: controls are found by their role and their name in the page's language.

import assert from "node:assert/strict";
import path from "node:path";
import { after, before } from "node:test";
import { LABELS } from "../../src/playground/labels.js";
import { ROOT, startBrowser, startServer } from "./harness.js";

export const LANGUAGES = Object.keys(LABELS);
export const DESKTOP = { width: 1440, height: 820 };
export const PHONE = { width: 375, height: 553 };

const START = new Date("2026-01-01T12:00:00Z");

export class Playground {
  /** Script errors, policy violations, missing files and requests to any other origin. */
  faults = [];
  /** The routes called so far. */
  calls = [];

  /** The page's time stands still until `wait` moves it. `prepare` runs before the page loads. */
  static async open(browser, origin, { language = "en", address = `/?lang=${language}`, prepare, ...options } = {}) {
    const permissions = ["clipboard-read", "clipboard-write"];
    const page = await browser.newPage({ viewport: DESKTOP, permissions, ...options });
    page.setDefaultTimeout(10_000);
    const playground = new Playground(page, origin, language);
    if (process.env.PLAYGROUND_FROM_SOURCE) await serveFromSource(page);
    await page.clock.install({ time: START.getTime() - 60_000 });
    await page.clock.pauseAt(START);
    await prepare?.(page);
    await page.goto(new URL(address, origin).href);
    await playground.idle();
    return playground;
  }

  constructor(page, origin, language) {
    this.page = page;
    this.labels = LABELS[language];
    page.on("pageerror", (error) => this.faults.push(error.message));
    page.on("console", (message) => {
      const isFailedCall = message.location().url.startsWith(`${origin}/v1/`);
      if (message.type() === "error" && !isFailedCall) this.faults.push(message.text());
    });
    page.on("request", (request) => {
      const url = new URL(request.url());
      if (url.origin !== origin) this.faults.push(`a request left the origin: ${url}`);
      if (url.pathname.startsWith("/v1/")) this.calls.push(path.basename(url.pathname));
    });
  }

  /** Does something that calls `route`, and returns the reply once the page has drawn it. */
  async answer(route, action) {
    const [response] = await Promise.all([this.page.waitForResponse(`**/v1/${route}`), action()]);
    const reply = await response.json();
    await this.idle();
    return reply;
  }

  /** The same, saying yes if the page asks first. */
  async agreed(route, action) {
    const responses = [];
    const keep = (response) => response.url().endsWith(`/v1/${route}`) && responses.push(response);
    this.page.on("response", keep);
    await action();
    await this.idle();
    if (await this.page.locator("#confirm").isVisible()) await this.click("yes");
    this.page.off("response", keep);
    return responses.at(-1).json();
  }

  /** Keeps the next call of `route` waiting, until the function that is returned is called. */
  async hold(route) {
    let release;
    const released = new Promise((resolve) => {
      release = resolve;
    });
    await this.page.route(`**/v1/${route}`, (call) => released.then(() => call.continue()), { times: 1 });
    return () => {
      release();
      return this.idle();
    };
  }

  lose(route) {
    return this.page.route(`**/v1/${route}`, (call) => call.abort(), { times: 1 });
  }

  async speak(language) {
    await this.page.locator("#language").selectOption(language);
    await this.idle();
  }

  /** Until the page waits for nothing. Playwright's own polling would add up to 100 ms each time. */
  idle() {
    return this.page.evaluate(() => {
      const main = document.querySelector("main");
      return new Promise((resolve) => {
        const check = () => main.hasAttribute("data-waiting") || resolve();
        new MutationObserver(check).observe(main, { attributes: true });
        check();
      });
    });
  }

  async reload() {
    await this.page.reload();
    await this.idle();
  }

  async click(key) {
    await this.control("button", key).click();
    await this.idle();
  }

  async keys(keys) {
    for (const key of keys.split(" ")) await this.page.keyboard.press(key);
    await this.idle();
  }

  /** What a screen reader says of a square. */
  describe(square, board) {
    return this.square(square, board).getAttribute("aria-label");
  }

  /** The move whose position is on the board. */
  async current() {
    return (await this.page.locator("#moves [aria-current]").allTextContents()).join();
  }

  /** The labels of the buttons in a player's menu. */
  actions(player) {
    const buttons = this.control("region", player).locator(".actions button:enabled");
    return buttons.evaluateAll((all) => all.map((button) => button.dataset.name));
  }

  async arbitrate(key) {
    if (!(await this.control("button", key).isVisible())) await this.page.getByText(this.labels.arbiter).click();
    return this.press(key, "apply-action");
  }

  /** Chooses from the form's lists, as in `{ variant: "VARIANT_ATOMIC" }`, and starts a game. */
  async start({ fen = "", ...choices } = {}) {
    for (const [key, option] of Object.entries(choices)) await this.choose(key, option);
    await this.control("textbox", "fen").fill(fen);
    return this.press("newGame", "new-game");
  }

  async exportPgn() {
    await this.click("exportPgn");
    return this.control("textbox", "exported").inputValue();
  }

  square(name, board = "#board") {
    return this.page.locator(`${board} [data-square="${name}"]`);
  }

  squares(mark, board = "#board") {
    return this.page
      .locator(`${board} .${mark}`)
      .evaluateAll((cells) => cells.map((cell) => cell.dataset.square).sort());
  }

  control(role, key, within = this.page) {
    return within.getByRole(role, { name: this.labels[key], exact: true });
  }

  text(selector) {
    return this.page.locator(selector).textContent();
  }

  moves() {
    return this.page.locator("#moves .pair .san").allTextContents();
  }

  clocks() {
    return Promise.all([this.text("#white .clock"), this.text("#black .clock")]);
  }

  wait(seconds) {
    return this.page.clock.fastForward(seconds * 1000);
  }

  press(key, route) {
    return this.agreed(route, () => this.control("button", key).click());
  }

  act(player, key) {
    return this.agreed("apply-action", () => this.pick(player, key));
  }

  /** Presses a button in a player's menu, and waits for nothing. */
  async pick(player, key) {
    const bar = this.control("region", player);
    await this.control("button", "actions", bar).click();
    await this.control("button", key, bar).click();
  }

  /** Clicks the two squares of a move, and waits for nothing. */
  async touch(move, board) {
    // Squares do not move, so there is no need to wait some frames for them to stand still.
    for (const square of [move.slice(0, 2), move.slice(2)]) await this.square(square, board).click({ force: true });
  }

  premove(move, board) {
    return this.answer("apply-action", () => this.touch(move, board));
  }

  /** Clicks the two squares of each move, and returns the last reply. */
  async play(moves, board) {
    let reply;
    for (const move of moves.split(" ")) reply = await this.answer("apply-move", () => this.touch(move, board));
    return reply;
  }

  async type(move) {
    const box = this.control("textbox", "typeMove");
    await box.fill(move);
    return this.answer("apply-move", () => box.press("Enter"));
  }

  choose(key, option) {
    return this.control("combobox", key).selectOption({ label: this.labels[option] });
  }

  async setPgn(id, value) {
    if (!(await this.page.locator(id).isVisible())) await this.page.getByText(this.labels.pgnSettings).click();
    await this.page.locator(id).selectOption(value);
  }

  /** Returns the reply to the import, once the game is on the board. */
  async importPgn(pgn) {
    await this.control("textbox", "paste").fill(pgn);
    return this.press("importPgn", "import-pgn");
  }
}

/** For trying a change to the page without rebuilding the server. Its headers still apply. */
function serveFromSource(page) {
  return page.route(/\/(\?.*|playground\/.*)$/, async (route) => {
    const name = path.basename(new URL(route.request().url()).pathname) || "index.html";
    const headers = name === "index.html" ? (await route.fetch()).headers() : {};
    const policy = headers["content-security-policy"];
    const file = path.join(ROOT, "src/playground", name);
    await route.fulfill({ path: file, headers: policy ? { "content-security-policy": policy } : {} });
  });
}

/** Gives a test file one server and one browser. Any test whose page had a fault fails. */
export function usePlayground() {
  let server;
  let browser;
  before(async () => {
    server = await startServer();
    browser = await startBrowser();
  });
  after(async () => {
    server?.stop();
    await browser?.close();
  });
  return async (test, options) => {
    const playground = await Playground.open(browser, server.origin, options);
    test.after(async () => {
      await playground.page.close();
      assert.deepEqual(playground.faults, []);
    });
    return playground;
  };
}

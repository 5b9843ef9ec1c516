// Keyboards, screen readers, phones and both languages.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import axe from "axe-core";
import { LABELS } from "../../src/playground/labels.js";
import { ROOT } from "./harness.js";
import { DESKTOP, LANGUAGES, PHONE, usePlayground } from "./playground.js";

const open = usePlayground();

/** Fills the page with all that it can show at once. */
async function crowd(ui) {
  const long = "x".repeat(200);
  const fen = "r3k3/8/8/8/8/8/P7/4K3[PPNBRQppnbrq] w - - 0 1";
  const tags = `[Event "${long}"][White "${long}"][Variant "Crazyhouse"][FEN "${fen}"][TimeControl "5400"]`;
  await ui.setPgn("#record-rules", "RULESET_HOUSE");
  await ui.importPgn(`${tags} 1. a3 {${long}} (1. a4 Kd7 (1... Ke7)) *\n\n[Event "b"] 1. e5 *`);
  await ui.act("white", "offerDraw");
  await ui.act("white", "offerTakeBack");
  await ui.premove("a3a4");
  await ui.play("a8b6");
  await ui.page.getByText(ui.labels.arbiter).click();
  await ui.page.getByText(ui.labels.tags, { exact: true }).click();
  await ui.choose("variant", "VARIANT_CHESS960");
  await ui.control("textbox", "typeMove").fill("Ke7");
  await ui.exportPgn();
}

test("a pawn is promoted with the keyboard alone", async (t) => {
  const ui = await open(t);
  const { keyboard } = ui.page;
  const focused = () => ui.page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.id);
  const press = async (keys) => {
    for (const key of keys.split(" ")) await keyboard.press(key);
  };
  const tabTo = async (name, key) => {
    for (let stops = 0; (await focused()) !== name; stops++) {
      assert.ok(stops < 40, `${key} never reaches ${name}`);
      await keyboard.press(key);
    }
  };

  await tabTo("fen", "Tab");
  await keyboard.type("7k/P6p/8/8/8/8/8/4K3 w - - 0 1");
  await ui.answer("new-game", () => press("Enter"));
  await tabTo("e2, empty", "Shift+Tab");
  await press("Home PageUp ArrowDown");
  assert.equal(await focused(), "a7, white pawn");
  await press("Enter ArrowUp");
  assert.equal(await focused(), "a8, empty, legal move");

  await press("Space");
  assert.equal(await focused(), "white queen");
  await press("Escape");
  assert.equal(await focused(), "a8, empty");

  await ui.answer("apply-move", () => press("ArrowDown Enter ArrowUp Enter ArrowRight ArrowLeft ArrowLeft Enter"));
  assert.equal(await focused(), "a8, white knight");
  assert.match(await ui.text(".verdict [role=status]"), /Last move: a8=N\./);
});

test("both languages have every label", () => {
  assert.deepEqual(Object.keys(LABELS.ar), Object.keys(LABELS.en));
  for (const [key, english] of Object.entries(LABELS.en)) {
    assert.match(LABELS.ar[key], /\p{Script_Extensions=Arabic}/u, key);
    assert.equal(LABELS.ar[key].includes("{}"), english.includes("{}"), key);
  }
  const html = readFileSync(`${ROOT}/src/playground/index.html`, "utf8");
  const used = [...html.matchAll(/data-(?:label|name|tip)="(\w+)"/g)].map((match) => match[1]);
  assert.ok(used.includes("newGame"));
  for (const key of used) assert.ok(key in LABELS.en, key);
});

test("Arabic mirrors the page in mid-game, but not the board or the moves", async (t) => {
  const ui = await open(t);
  const left = async (selector) => (await ui.page.locator(selector).boundingBox()).x;
  await ui.play("e2e4 e7e5");
  assert.ok((await left("#board")) < (await left("#moves")));

  await ui.answer("adjudicate", () => ui.speak("ar"));
  assert.equal(await ui.page.locator("html").getAttribute("lang"), "ar");
  assert.ok((await left("#board")) > (await left("#moves")));
  assert.ok((await left("#board [data-square=a1]")) < (await left("#board [data-square=h1]")));
  assert.ok((await left("#moves :text-is('e4')")) < (await left("#moves :text-is('e5')")));

  const words = await ui.page.locator("[data-label], #message, #facts li").allTextContents();
  const names = await ui.page.locator("[aria-label]").evaluateAll((all) => all.map((each) => each.ariaLabel));
  for (const text of [...words, ...names]) assert.match(text, /\p{Script=Arabic}/u);
});

for (const language of LANGUAGES) {
  test(`nothing overflows, from a phone to a desktop (${language})`, async (t) => {
    const ui = await open(t, { language, viewport: PHONE, hasTouch: true });
    await ui.square("e2").tap();
    await ui.answer("apply-move", () => ui.square("e4").tap());
    const checkWidths = async () => {
      for (const width of [320, PHONE.width, 600, 800, 1024, 1248, DESKTOP.width]) {
        await ui.page.setViewportSize({ width, height: DESKTOP.height });
        const overflowing = await ui.page
          .locator(
            "html, .masthead, .player, .actions, .card, .notice, #moves, .exchange, #reply, button:not([data-drop])",
          )
          .evaluateAll((boxes) => boxes.filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.outerHTML));
        assert.deepEqual(overflowing, [], `at ${width}px`);
      }
    };
    await checkWidths();
    await crowd(ui);
    await checkWidths();
    await ui.start({ variant: "VARIANT_BUGHOUSE", fen: "4k3/8/8/8/8/8/8/4K3[PNBRQpnbrq] w - - 0 1" });
    await checkWidths();
  });

  test(`on a short phone the board, the verdict and an offer's answers are in sight together (${language})`, async (t) => {
    const ui = await open(t, { language, viewport: PHONE, hasTouch: true });
    const assertInSight = async (...locators) => {
      for (const locator of [ui.page.locator("#tables"), ui.page.locator("#message"), ...locators]) {
        const { y, height } = await locator.boundingBox();
        assert.ok(y >= 0 && y + height <= PHONE.height, `${locator} spans ${y} to ${y + height}`);
      }
    };
    await assertInSight(ui.control("button", "previous"));
    await ui.play("e2e4");
    await ui.act("white", "offerDraw");
    await assertInSight(ui.control("button", "accept"), ui.control("button", "decline"));
    await ui.press("accept", "apply-action");
    await assertInSight(ui.page.locator("#score"));
  });

  test(`on a short phone the board and a move's comment are in sight together (${language})`, async (t) => {
    const ui = await open(t, { language, viewport: PHONE, hasTouch: true });
    await ui.importPgn("1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 {Keeps the pin} Nf6 5. O-O Be7 6. Re1 b5 7. Bb3 *");
    await ui.page.locator("#moves").getByRole("button", { name: "Ba4" }).click();
    await ui.idle();
    const top = (await ui.page.locator("#board").boundingBox()).y;
    const { y, height } = await ui.page.locator("#moves .comment").boundingBox();
    assert.ok(y + height - top <= PHONE.height, `they span ${y + height - top}`);
  });

  test(`on a desktop every choice for a new game fits its list (${language})`, async (t) => {
    const ui = await open(t, { language });
    const cut = await ui.page.locator("#setup option").evaluateAll((options) => {
      const ruler = document.createElement("canvas").getContext("2d");
      const isCut = ({ parentElement: select, text }) => {
        const { fontSize, fontFamily, paddingLeft, paddingRight } = getComputedStyle(select);
        ruler.font = `${fontSize} ${fontFamily}`;
        const room = select.clientWidth - Number.parseFloat(paddingLeft) - Number.parseFloat(paddingRight);
        return ruler.measureText(text).width > room;
      };
      return options.filter(isCut).map(({ text }) => text);
    });
    assert.deepEqual(cut, []);
  });
}

for (const [language, colorScheme] of [
  ["en", "light"],
  ["ar", "dark"],
]) {
  test(`axe finds no fault (${language}, ${colorScheme})`, async (t) => {
    const ui = await open(t, { language, colorScheme });
    await crowd(ui);
    await ui.control("button", "actions").first().click();
    await ui.page.clock.resume();
    await ui.page.evaluate(axe.source);
    const { violations } = await ui.page.evaluate(() => window.axe.run());
    const found = violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`));
    assert.deepEqual(found, []);
  });
}

test("the page loads nothing from elsewhere, and its policy would not let it", async (t) => {
  const ui = await open(t);
  const response = await ui.page.request.get(ui.page.url());
  assert.match(response.headers()["content-security-policy"], /^default-src 'self';/);
  assert.deepEqual(ui.faults, []);
});

test("a running clock stays in sight when its board is scrolled away", async (t) => {
  const ui = await open(t, { viewport: PHONE });
  const pinned = ui.page.locator("#pinned p:visible");
  await ui.play("e2e4");
  assert.equal(await pinned.count(), 0);
  await ui.page.locator("#reply").scrollIntoViewIfNeeded();
  await ui.wait(5);
  assert.match(await pinned.innerText(), /^Black\s+9:55$/);
  assert.ok((await pinned.boundingBox()).y >= 0);
});

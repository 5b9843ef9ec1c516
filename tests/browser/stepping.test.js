// Stepping through a game, its variations and a helpmate.

import assert from "node:assert/strict";
import { test } from "node:test";
import { LANGUAGES, usePlayground } from "./playground.js";

const open = usePlayground();

test("a live game is stepped through while its clocks run on, and goes on only from its end", async (t) => {
  const ui = await open(t);
  await ui.start();
  for (const move of ["e2e4", "f7f6", "d1h5"]) {
    await ui.wait(4);
    await ui.play(move);
  }
  // The board has the focus, from a click.
  await ui.keys("ArrowLeft");
  assert.equal(await ui.current(), "f6");
  assert.equal(await ui.describe("d1"), "d1, white queen");
  assert.deepEqual(await ui.squares("last"), ["f6", "f7"]);
  await ui.wait(3);
  assert.deepEqual(await ui.clocks(), ["9:52", "9:53"]);

  await ui.click("first");
  assert.equal(await ui.control("button", "previous").getAttribute("aria-disabled"), "true");
  await ui.square("d2").click();
  await ui.square("d4").click();
  assert.equal(await ui.text("[role=alert]"), ui.labels.notPresent);

  await ui.control("button", "next").dblclick();
  await ui.idle();
  assert.equal(await ui.current(), "f6");
  await ui.click("present");
  assert.deepEqual(await ui.squares("checked"), ["e8"]);
  assert.deepEqual(await ui.clocks(), ["9:52", "9:53"]);
  await ui.play("g7g6");
  assert.deepEqual(await ui.moves(), ["e4", "f6", "Qh5+", "g6"]);

  // Once it is over, the clocks are those of the position.
  await ui.act("white", "resign");
  await ui.click("first");
  assert.deepEqual(await ui.clocks(), ["10:00", "10:00"]);
  await ui.click("next");
  assert.deepEqual(await ui.clocks(), ["9:56", "10:00"]);
});

for (const language of LANGUAGES) {
  test(`the headline is about the position on the board (${language})`, async (t) => {
    const ui = await open(t, { language });
    const headline = async () => [await ui.text("#message"), await ui.text("#score")];
    const before = await ui.play("e2e4 f7f6");
    const check = await ui.play("d1h5");
    await ui.play("g7g6");
    await ui.click("previous");
    assert.deepEqual(await headline(), [check.status.message, ""]);

    // An ending is not missed while looking back.
    const end = await ui.act("black", "resign");
    assert.equal(await ui.current(), "g6");
    assert.deepEqual(await headline(), [end.status.message, "1–0"]);
    await ui.click("previous");
    await ui.click("previous");
    assert.deepEqual(await headline(), [before.status.message, ""]);
  });
}

test("an imported game is stepped through with its comments, variations and openings", async (t) => {
  const ui = await open(t);
  await ui.importPgn(`[TimeControl "180"] 1. e4 {[%clk 0:02:58] Best by test} e5 {[%clk 0:02:50]}
    (1... c5!? {Sharp} 2. Nf3 (2. -- Nf6)) 2. f4 {[%clk 0:02:41]} 1-0`);
  assert.equal(await ui.text("#opening"), "C30 King's Gambit");
  assert.deepEqual(await ui.page.locator("#moves .comment").allTextContents(), ["Best by test", "Sharp"]);

  await ui.page.locator("#moves").getByRole("button", { name: "e4" }).click();
  await ui.idle();
  assert.deepEqual(await ui.clocks(), ["2:58", "3:00"]);
  assert.equal(await ui.text("#last-move"), "Last move: e4. Best by test");

  await ui.keys("ArrowRight ArrowDown");
  assert.equal(await ui.current(), "1… c5!?");
  assert.equal(await ui.text("#opening"), "B20 Sicilian Defense");
  assert.deepEqual(await ui.clocks(), ["–:––", "–:––"]);

  await ui.keys("ArrowRight ArrowDown ArrowRight");
  assert.equal(await ui.describe("f6"), "f6, black knight");
  assert.equal(await ui.describe("g1"), "g1, white knight");
  await ui.answer("import-pgn", () => ui.speak("ar"));
  assert.equal(await ui.current(), "Nf6");

  await ui.page.locator("#moves").focus();
  await ui.keys("Home");
  assert.deepEqual([await ui.current(), await ui.text("#opening")], ["", ""]);
  await ui.keys("End");
  assert.equal(await ui.current(), "f4");
});

test("the helpmate behind a loss on time is stepped through on the board", async (t) => {
  const ui = await open(t);
  await ui.start({ ruleset: "RULESET_FIDE", fen: "7k/7p/8/8/8/8/8/K5N1 b - - 0 1" });
  const { status } = await ui.answer("adjudicate", () => ui.wait(600));
  const line = await ui.page.locator("#moves .variation .san").allTextContents();
  assert.equal(line.length, status.helpmate.length);
  assert.match(line.at(-1), /^\d+\. [KN][a-h]?x?[a-h][1-8]#$/);

  await ui.click("showHelpmate");
  assert.deepEqual(await ui.squares("last"), status.helpmate[0].match(/[a-h]\d/g).sort());
  await ui.keys(line.map(() => "ArrowRight").join(" "));
  assert.equal(await ui.current(), line.at(-1));
  assert.equal((await ui.squares("checked")).length, 1);
  assert.deepEqual([await ui.text("#message"), await ui.text("#score")], [ui.labels.inHelpmate, ""]);
  await ui.keys("End");
  assert.equal(await ui.text("#message"), status.message);
  assert.equal(await ui.describe("g1"), "g1, white knight");
});

test("an annotated game has room, shows evaluations and hides commands, and a variation has no score", async (t) => {
  const ui = await open(t);
  await ui.importPgn("1. f3 {[%eval -0.6] [%cal Ge2e4]} e5 {Good [%csl Re1]} 2. e4 (2. g4 Qh4#) *");
  assert.deepEqual(await ui.page.locator("#moves .comment").allTextContents(), ["Good"]);
  assert.equal(await ui.page.locator("#moves [data-evaluation]").getAttribute("data-evaluation"), "-0.6");
  assert.ok((await ui.page.locator("#moves").boundingBox()).height >= 280);
  await ui.page.locator("#moves").getByRole("button", { name: "Qh4#" }).click();
  await ui.idle();
  assert.match(await ui.text("#message"), /^In this variation: .*checkmate/i);
  assert.equal(await ui.text("#score"), "");
});

test("the Arabic page names an opening by its code alone", async (t) => {
  const ui = await open(t, { language: "ar" });
  await ui.play("e2e4 c7c5");
  assert.equal(await ui.text("#opening"), "B20");
});

// A reload keeps the game, and a link shares it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { usePlayground } from "./playground.js";

const open = usePlayground();

const settings = (ui) =>
  ui.page.locator("#setup :is(select, input)").evaluateAll((all) => all.map(({ value }) => value));

test("a reload keeps the game, its running clock, an offer, the settings and the language", async (t) => {
  const ui = await open(t);
  const fen = "4k3/pp6/8/8/8/8/PP6/4K3 w - - 0 1";
  await ui.start({ variant: "VARIANT_CHESS960", ruleset: "RULESET_FIDE", timeControl: "bullet", fen });
  await ui.play("a2a4 a7a5");
  await ui.act("white", "offerDraw");
  await ui.click("flip");
  await ui.answer("adjudicate", () => ui.speak("ar"));
  await ui.wait(10);

  await ui.reload();
  assert.deepEqual(await ui.moves(), ["a4", "a5"]);
  assert.deepEqual(await ui.clocks(), ["0:50", "1:00"]);
  assert.equal(await ui.text("#offers p"), "الأبيض يطلب التعادل.");
  assert.deepEqual(await settings(ui), ["VARIANT_CHESS960", "RULESET_FIDE", "bullet", "usualStart", "", fen]);
  assert.equal(await ui.page.getByRole("gridcell").first().getAttribute("data-square"), "h1");
});

test("a link opens the game with its record, and its clock waits however old it is", async (t) => {
  const sender = await open(t);
  await sender.importPgn('1. d4 *\n\n[White "عادل"][TimeControl "60"] 1. e4 {Best} (1. c4) 1... e5 *');
  await sender.agreed("adjudicate", () => sender.page.locator("#record-games").selectOption({ index: 1 }));
  await sender.type("Nf3");

  const prepare = (page) => page.clock.fastForward(86_400_000);
  const ui = await open(t, { address: sender.page.url(), prepare });
  assert.deepEqual(await ui.moves(), ["e4", "e5", "Nf3"]);
  assert.equal(await ui.text("#moves .note"), "Best 1. c4 ");
  assert.equal(await ui.text("#record-games"), "1. عادل – ?");
  assert.equal(await ui.text("#message"), "Black to move.");
  assert.deepEqual(await ui.clocks(), ["1:00", "1:00"]);
});

test("a link is followed in a tab that shows another game", async (t) => {
  const ui = await open(t);
  await ui.play("e2e4");
  const link = ui.page.url();
  await ui.start();
  await ui.answer("adjudicate", () => ui.page.evaluate((href) => location.assign(href), link));
  assert.deepEqual(await ui.moves(), ["e4"]);
});

test("a link that is cut short says so, and a new game starts", async (t) => {
  const ui = await open(t, { address: "/?lang=en#game=eJyrVkpLzVOyUipK" });
  assert.equal(await ui.text("[role=alert]"), ui.labels.damagedLink);
  await ui.play("e2e4");
  assert.deepEqual(await ui.moves(), ["e4"]);
});

test("a reload while the server is down loses nothing", async (t) => {
  const ui = await open(t);
  await ui.play("e2e4");
  await ui.page.route("**/v1/adjudicate", (route) => route.abort(), { times: 1 });
  await ui.reload();
  assert.equal(await ui.text("[role=alert]"), ui.labels.unreachable);
  await ui.answer("adjudicate", () => ui.wait(2));
  assert.deepEqual(await ui.moves(), ["e4"]);
});

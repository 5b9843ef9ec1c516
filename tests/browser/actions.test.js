// What players and the arbiter do besides moving.

import assert from "node:assert/strict";
import { test } from "node:test";
import { usePlayground } from "./playground.js";

const open = usePlayground();

test("each bar shows the actions that the server lists, and berserk halves a clock", async (t) => {
  const ui = await open(t);
  await ui.start({ ruleset: "RULESET_LICHESS" });
  assert.deepEqual(await ui.actions("black"), ["berserk", "abort", "resign"]);
  await ui.act("black", "berserk");
  assert.deepEqual(await ui.clocks(), ["10:00", "5:00"]);
  assert.equal(await ui.page.evaluate(() => document.activeElement.className), "opener");
  await ui.play("e2e4 e7e5");
  assert.deepEqual(await ui.actions("white"), ["offerTakeBack", "offerDraw", "resign"]);
  await ui.act("white", "resign");
  assert.equal(await ui.text("#score"), "0–1");
  assert.deepEqual([await ui.actions("white"), await ui.actions("black")], [[], []]);

  await ui.start();
  assert.equal((await ui.act("white", "abort")).status.termination, "TERMINATION_ABORTED");
});

test("a draw is offered, declined, offered back and accepted", async (t) => {
  const ui = await open(t);
  await ui.act("white", "offerDraw");
  assert.equal(await ui.text("#offers p"), "White offers a draw.");
  await ui.press("decline", "apply-action");
  assert.equal(await ui.text("#offers"), "");
  await ui.act("black", "offerDraw");
  const { status } = await ui.press("accept", "apply-action");
  assert.equal(status.termination, "TERMINATION_AGREEMENT");
  assert.equal(await ui.text("#score"), "½–½");
});

test("a take-back is asked for, declined, asked for again and accepted", async (t) => {
  const ui = await open(t);
  await ui.play("e2e4 e7e5 g1f3");
  await ui.act("black", "offerTakeBack");
  assert.equal(await ui.text("#offers p"), "Black asks to take back.");
  await ui.press("decline", "apply-action");
  assert.deepEqual(await ui.moves(), ["e4", "e5", "Nf3"]);
  await ui.act("black", "offerTakeBack");
  await ui.press("accept", "apply-action");
  assert.deepEqual(await ui.moves(), ["e4"]);
  assert.equal(await ui.describe("e7"), "e7, black pawn");
});

test("the arbiter pauses, resumes and declares a result", async (t) => {
  const ui = await open(t);
  await ui.play("e2e4");
  await ui.wait(5);
  await ui.arbitrate("pause");
  await ui.wait(3600);
  assert.equal((await ui.play("e7e5")).rejection.reason, "REJECTION_REASON_PAUSED");
  await ui.press("resume", "apply-action");
  await ui.wait(5);
  assert.deepEqual(await ui.clocks(), ["10:00", "9:50"]);
  assert.equal((await ui.arbitrate("declareBlack")).status.termination, "TERMINATION_DECLARED");
  assert.equal(await ui.text("#score"), "0–1");
});

test("a double click or a held key acts once, even if the answer comes in between", async (t) => {
  const ui = await open(t);
  await ui.play("e2e4 e7e5 g1f3");
  await ui.arbitrate("takeBack");
  const { mouse, keyboard } = ui.page;
  await mouse.down({ clickCount: 2 });
  await mouse.up({ clickCount: 2 });
  await ui.idle();
  assert.deepEqual(await ui.moves(), ["e4", "e5"]);

  await ui.answer("apply-action", () => keyboard.down("Enter"));
  await keyboard.down("Enter");
  await ui.idle();
  assert.deepEqual(await ui.moves(), ["e4"]);
});

test("a draw is claimed with a typed move, or as it stands whatever is in the move box", async (t) => {
  const ui = await open(t);
  const shuffle = "1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1";
  await ui.importPgn(`${shuffle} *`);
  assert.ok(!(await ui.actions("black")).includes("claimDraw"));
  await ui.control("textbox", "typeMove").fill("Ng8");
  assert.equal(
    (await ui.press("claimWithMove", "apply-action")).status.termination,
    "TERMINATION_THREEFOLD_REPETITION",
  );

  await ui.importPgn(`${shuffle} Ng8 *`);
  await ui.type("junk");
  assert.equal((await ui.act("white", "claimDraw")).status.termination, "TERMINATION_THREEFOLD_REPETITION");
});

test("only what can work is offered, and a pause and the limit on offers are said", async (t) => {
  const ui = await open(t);
  const enabled = () => ui.page.locator("#game :is(#arbiter, form) button:enabled:not([hidden])").allTextContents();
  const results = ["1–0", "½–½", "0–1"];
  assert.deepEqual(await enabled(), ["Play", "Pause", ...results]);
  assert.ok(!(await ui.actions("white")).includes("berserk"));
  await ui.play("e2e4");
  await ui.act("white", "offerDraw");
  assert.equal(await ui.text("#white .actions p"), "Draw offers left: 2");
  await ui.arbitrate("pause");
  assert.equal(await ui.text("#message"), ui.labels.paused);
  assert.deepEqual(await enabled(), ["Take back", ...results]);
  await ui.arbitrate("declareDraw");
  assert.deepEqual(await enabled(), []);
  assert.equal(await ui.control("button", "resume").isVisible(), false);
});

test("whatever would end the game asks first, and no leaves it as it was", async (t) => {
  const ui = await open(t);
  await ui.play("e2e4");
  await ui.act("white", "offerDraw");
  await ui.page.getByText(ui.labels.arbiter).click();
  await ui.control("textbox", "paste").fill("1. d4 *");
  const acts = [
    ...["resign", "abort", "offerDraw"].map((key) => () => ui.pick("black", key)),
    ...["accept", "declareWhite", "newGame", "importPgn"].map((key) => () => ui.click(key)),
  ];
  for (const act of acts) {
    await act();
    await ui.click("no");
    assert.deepEqual([await ui.text("#message"), await ui.moves()], ["Black to move.", ["e4"]]);
  }
  await ui.pick("black", "resign");
  await ui.idle();
  const verdict = await ui.text("#confirm-detail");
  await ui.click("yes");
  assert.deepEqual([await ui.text("#message"), await ui.text("#score")], [verdict, "1–0"]);
});

test("at 320 px the actions have words and room, and none takes another's place", async (t) => {
  const ui = await open(t, { viewport: { width: 320, height: 568 }, hasTouch: true });
  await ui.start({ variant: "VARIANT_CRAZYHOUSE", fen: "4k3/8/8/8/8/8/8/4K3[PNBRQpnbrq] w - - 0 1" });
  await ui.play("e1e2");
  const opener = ui.control("button", "actions", ui.control("region", "white"));
  const place = await opener.boundingBox();
  await opener.tap();
  const buttons = await ui.page.locator("#white .actions button:visible").all();
  assert.equal(buttons.length, 4);
  for (const button of buttons) {
    assert.match(await button.innerText(), /\w/);
    assert.ok((await button.boundingBox()).height >= 44);
    await button.tap({ trial: true });
  }
  await ui.answer("apply-action", () => ui.control("button", "offerDraw").tap());
  assert.equal(await ui.page.locator(".actions button:visible").count(), 0);
  assert.equal((await opener.boundingBox()).x, place.x);
});

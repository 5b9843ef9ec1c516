// Slow and lost calls.

import assert from "node:assert/strict";
import { test } from "node:test";
import { usePlayground } from "./playground.js";

const open = usePlayground();

test("a slow call is said within a second, and what is done meanwhile follows it", async (t) => {
  const ui = await open(t);
  const box = ui.control("textbox", "typeMove");
  const release = await ui.hold("apply-move");
  await ui.touch("e2e4");
  await ui.wait(1);
  assert.equal(await ui.page.getByText(ui.labels.slow).isVisible(), true);
  await ui.touch("e7e5");
  for (const move of ["Nf3", "Nc6"]) {
    await box.fill(move);
    await box.press("Enter");
  }
  await ui.pick("white", "offerDraw");
  await ui.square("f1").click();
  await release();
  assert.deepEqual(await ui.moves(), ["e4", "e5", "Nf3", "Nc6"]);
  assert.equal(await ui.text("#offers p"), "White offers a draw.");
  assert.deepEqual(await ui.squares("target"), ["a6", "b5", "c4", "d3", "e2"]);
  assert.equal(await ui.page.getByText(ui.labels.slow).isVisible(), false);
});

test("a move that was lost or came too late is said, whatever is answered after it", async (t) => {
  const ui = await open(t);
  await ui.lose("apply-move");
  await ui.control("textbox", "typeMove").fill("e4");
  await ui.click("play");
  assert.equal(await ui.text("[role=alert]"), ui.labels.unreachable);
  assert.equal(await ui.control("textbox", "typeMove").inputValue(), "e4");

  const release = await ui.hold("apply-move");
  await ui.touch("e2e4");
  await ui.touch("d2d4");
  await ui.pick("white", "offerDraw");
  await release();
  assert.equal(await ui.text("[role=alert] code"), "REJECTION_REASON_STALE");
});

test("the list, the board and the language stay in step through slow and lost calls", async (t) => {
  const ui = await open(t);
  const shown = async () => [await ui.current(), await ui.squares("last"), await ui.text("#message")];
  await ui.play("e2e4 e7e5 g1f3");
  const atTheEnd = await shown();
  await ui.lose("adjudicate");
  await ui.click("previous");
  assert.deepEqual(await shown(), atTheEnd);

  await ui.lose("adjudicate");
  await ui.speak("ar");
  assert.deepEqual(await shown(), atTheEnd);
  assert.equal(await ui.control("combobox", "language").inputValue(), "en");

  const release = await ui.hold("adjudicate");
  await ui.control("button", "previous").click();
  assert.deepEqual(await shown(), atTheEnd);
  await release();
  assert.deepEqual(await shown(), ["e5", ["e5", "e7"], "White to move."]);
});

test("a lost connection is said at once, until it is back", async (t) => {
  const ui = await open(t);
  // A picture that is still loading would fail, which counts as a fault.
  await ui.page.waitForLoadState("networkidle");
  await ui.page.context().setOffline(true);
  await ui.page.getByText(ui.labels.offline).waitFor();
  await ui.page.context().setOffline(false);
  await ui.page.getByText(ui.labels.offline).waitFor({ state: "hidden" });
});

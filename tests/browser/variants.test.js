import assert from "node:assert/strict";
import { test } from "node:test";
import { usePlayground } from "./playground.js";

const open = usePlayground();

test("every variant of the API starts, with its name and a line on its rules", async (t) => {
  const ui = await open(t);
  const openapi = await (await ui.page.request.get(new URL("/openapi.json", ui.page.url()).href)).text();
  const variants = new Set(openapi.match(/\bVARIANT_(?!UNSPECIFIED|STANDARD)\w+/g));
  assert.equal(variants.size, 10);
  for (const variant of variants) {
    assert.equal((await ui.start({ variant })).game.variant, variant);
    assert.equal(await ui.text("#facts li:nth-child(2)"), ui.labels[variant]);
    assert.equal(await ui.text("#variant-help"), ui.labels[`${variant}_HELP`]);
  }
});

test("in Chess960 the king castles by going to its rook, and a refusal is explained", async (t) => {
  const ui = await open(t);
  await ui.choose("variant", "VARIANT_CHESS960");
  await ui.control("spinbutton", "chess960Number").fill("3");
  assert.match((await ui.start()).game.fen, /^bqnnrkrb\//);
  assert.equal((await ui.play("f1e1")).rejection.reason, "REJECTION_REASON_CASTLING_BLOCKED");
  await ui.play("f1g1");
  assert.deepEqual(await ui.moves(), ["O-O"]);
  assert.equal(await ui.describe("g1"), "g1, white king");
});

test("in crazyhouse a captured piece goes to the pocket, and is dropped by click or drag", async (t) => {
  const ui = await open(t);
  const pocket = (player) => ui.control("group", "pocket", ui.control("region", player)).getByRole("button");
  await ui.start({ variant: "VARIANT_CRAZYHOUSE" });
  await ui.play("e2e4 d7d5 e4d5 d8d5");
  assert.equal(await pocket("white").getAttribute("aria-label"), "white pawn, 1 in the pocket");

  await pocket("white").click();
  assert.equal((await ui.squares("target")).length, 33);
  const { rejection } = await ui.answer("apply-move", () => ui.square("d8").click());
  assert.equal(rejection.reason, "REJECTION_REASON_DROP_INVALID");
  await pocket("white").click();
  await ui.answer("apply-move", () => ui.square("e4").click());
  await ui.answer("apply-move", () => pocket("black").dragTo(ui.square("h3")));
  assert.deepEqual([await ui.describe("e4"), await ui.describe("h3")], ["e4, white pawn", "h3, black pawn"]);
  assert.equal(await pocket("black").count(), 0);
  await ui.click("previous");
  assert.equal(await pocket("black").count(), 1);

  await ui.start({ fen: "4k3/8/8/8/8/8/8/Q~3K2R[Nn] w - - 0 1" });
  assert.deepEqual([await ui.describe("a1"), await ui.describe("h1")], ["a1, white queen", "h1, white rook"]);
});

test("in atomic chess the squares of an explosion are marked", async (t) => {
  const ui = await open(t);
  await ui.start({ variant: "VARIANT_ATOMIC" });
  const { status } = await ui.play("g1f3 a7a6 f3e5 a6a5 e5f7");
  assert.equal(status.termination, "TERMINATION_KING_EXPLODED");
  assert.deepEqual(await ui.squares("exploded"), ["e8", "f7", "f8", "g8"]);
  assert.equal(await ui.describe("e8"), "e8, empty, emptied by the explosion");
  await ui.click("previous");
  assert.deepEqual(await ui.squares("exploded"), []);
});

test("in three-check each bar counts that player's checks", async (t) => {
  const ui = await open(t);
  const counts = () => Promise.all([ui.text("#white .checks"), ui.text("#black .checks")]);
  assert.equal(await ui.page.locator("#white .checks").isVisible(), false);
  await ui.start({ variant: "VARIANT_THREE_CHECK" });
  await ui.play("e2e4 d7d5 f1b5");
  assert.deepEqual(await counts(), ["Checks: 1", "Checks: 0"]);
  await ui.click("previous");
  assert.deepEqual(await counts(), ["Checks: 0", "Checks: 0"]);
});

test("in antichess a pawn may become a king", async (t) => {
  const ui = await open(t);
  await ui.start({ variant: "VARIANT_ANTICHESS", fen: "8/P6p/8/8/8/8/8/8 w - - 0 1" });
  await ui.square("a7").click();
  await ui.square("a8").click();
  await ui.press("K", "apply-move");
  assert.deepEqual(await ui.moves(), ["a8=K"]);
});

test("a variant starts from a Chess960 array, by number or by FEN, where it has one", async (t) => {
  const ui = await open(t);
  await ui.choose("variant", "VARIANT_CRAZYHOUSE");
  await ui.choose("start", "VARIANT_CHESS960");
  await ui.control("spinbutton", "chess960Number").fill("3");
  assert.match((await ui.start()).game.fen, /^bqnnrkrb\/.*\[\]/);
  await ui.play("f1g1 f8g8");
  await ui.click("previous");
  assert.deepEqual([await ui.describe("g1"), await ui.describe("f8")], ["g1, white king", "f8, black king"]);

  await ui.start({ variant: "VARIANT_ATOMIC", fen: "1k6/p7/8/8/8/8/P7/5KR1 w G - 0 1" });
  await ui.play("f1g1");
  assert.deepEqual(await ui.moves(), ["O-O"]);
  assert.equal((await ui.start({ variant: "VARIANT_HORDE" })).game.variant, "VARIANT_HORDE");
  assert.equal(await ui.control("combobox", "start").isVisible(), false);
});

test("fog of war shows one player's view at a time, and everything once a king is taken", async (t) => {
  const ui = await open(t);
  const look = (key) => ui.control("radio", key).check();
  const { views } = await ui.start({ variant: "VARIANT_FOG_OF_WAR" });
  assert.equal((await ui.squares("fog")).length, 64 - views.white.visibleSquares.length);
  assert.equal(await ui.describe("e8"), "e8, hidden by fog");
  assert.equal(await ui.control("button", "exportPgn").isDisabled(), true);
  await ui.play("e2e4");
  assert.deepEqual([await ui.describe("e4"), await ui.describe("e8")], ["e4, hidden by fog", "e8, black king"]);
  assert.deepEqual([await ui.moves(), await ui.squares("last")], [[], []]);

  await look("whiteView");
  assert.deepEqual(await ui.squares("last"), ["e2", "e4"]);
  assert.equal((await ui.type("e5")).rejection.reason, "REJECTION_REASON_NOT_YOUR_TURN");
  await ui.premove("d1h5");
  await look("blackView");
  assert.deepEqual([await ui.squares("premove"), await ui.text("#offers")], [[], ""]);
  await ui.play("f7f6 a7a6");
  await look("sideToMove");
  assert.equal((await ui.play("h5e8")).status.termination, "TERMINATION_KING_CAPTURED");
  assert.deepEqual([await ui.squares("fog"), await ui.moves()], [[], ["e4", "f6", "Qh5", "a6", "Qxe8#"]]);
  await ui.click("previous");
  assert.deepEqual([await ui.describe("h5"), await ui.describe("a8")], ["h5, white queen", "a8, hidden by fog"]);
});

test("bughouse is played on both boards, with four clocks and one result", async (t) => {
  const ui = await open(t);
  const B = "#boardB";
  const clocks = () => ui.page.locator(":is(#white, #black, #whiteB, #blackB) .clock").allTextContents();
  const pawn = ui.page.locator('#blackB [data-drop="p@"]');
  await ui.start({ variant: "VARIANT_BUGHOUSE", timeControl: "bullet" });
  await ui.wait(2);
  await ui.play("e2e4 d7d5");
  await ui.wait(3);
  await ui.play("g1f3", B);
  await ui.play("e4d5");
  // From the top: Black A, White A, White B and Black B.
  assert.deepEqual(await clocks(), ["1:00", "0:55", "0:55", "1:00"]);
  await pawn.click();
  await ui.answer("apply-move", () => ui.square("e4", B).click());
  await ui.premove("e4f3", B);
  await ui.page.locator("#move-board").selectOption("B");
  await ui.type("a3");
  const moves = ["1A. e4", "1a. d5", "1B. Nf3", "2A. exd5", "1b. P@e4", "2B. a3", "2b. exf3"];
  assert.deepEqual(await ui.page.locator("#moves .san").allTextContents(), moves);

  await ui.reload();
  await ui.page.locator("#moves").getByRole("button", { name: "2A. exd5" }).click();
  await ui.idle();
  assert.deepEqual([await ui.describe("e4", B), await pawn.isVisible()], ["e4, empty", true]);
  await ui.act("whiteB", "offerDraw");
  assert.equal(await ui.text("#offers p"), "Black A's team offers a draw.");

  const { status } = await ui.answer("adjudicate", () => ui.wait(55));
  assert.equal(status.partner.termination, "TERMINATION_TIMEOUT");
  assert.equal(await ui.text("#message"), `A: ${status.message}\nB: ${status.partner.message}`);
  assert.equal(await ui.text("#score"), "1–0");
});

test("a bughouse match from a link waits for a move on either board", async (t) => {
  const sender = await open(t);
  await sender.start({ variant: "VARIANT_BUGHOUSE" });
  const ui = await open(t, { address: sender.page.url(), prepare: (page) => page.clock.fastForward(86_400_000) });
  await ui.play("e2e4", "#boardB");
  await ui.wait(5);
  assert.deepEqual([await ui.text("#white .clock"), await ui.text("#blackB .clock")], ["9:55", "9:55"]);
});

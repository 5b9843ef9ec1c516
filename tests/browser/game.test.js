import assert from "node:assert/strict";
import { test } from "node:test";
import { LANGUAGES, usePlayground } from "./playground.js";

const open = usePlayground();

const WORDS = {
  en: { mate: /checkmate/i, king: /king/, time: /time/ },
  ar: { mate: /إماتة الملك/, king: /ملك/, time: /وقت/ },
};

for (const language of LANGUAGES) {
  test(`a game is played to mate (${language})`, async (t) => {
    const ui = await open(t, { language });
    await ui.square("g1").click();
    assert.deepEqual(await ui.squares("target"), ["f3", "h3"]);

    const { status } = await ui.play("f2f3 e7e5 g2g4 d8h4");
    assert.equal(status.termination, "TERMINATION_CHECKMATE");
    assert.equal(await ui.text("#message"), status.message);
    assert.match(status.message, WORDS[language].mate);
    assert.equal(await ui.text("#score"), "0–1");
    assert.deepEqual(await ui.moves(), ["f3", "e5", "g4", "Qh4#"]);
    assert.deepEqual(await ui.squares("checked"), ["e1"]);
    assert.deepEqual(await ui.squares("last"), ["d8", "h4"]);
  });

  test(`a refused move shows why, and the squares behind it (${language})`, async (t) => {
    const ui = await open(t, { language });
    await ui.start({ fen: "4k3/8/8/8/1b6/2N5/7P/4K3 w - - 0 1" });
    const { rejection } = await ui.play("c3d5");
    assert.equal(await ui.text("[role=alert] p"), rejection.message);
    assert.match(rejection.message, WORDS[language].king);
    assert.deepEqual(await ui.squares("refused"), ["b4"]);
    const { b, behindRefusal, separator } = ui.labels;
    assert.equal(await ui.square("b4").getAttribute("aria-label"), ["b4", b, behindRefusal].join(separator));
    assert.deepEqual(await ui.moves(), []);

    await ui.play("h2h3");
    assert.equal(await ui.text("[role=alert]"), "");
    assert.deepEqual(await ui.squares("refused"), []);
  });

  test(`the clock runs, and one call tells that the flag fell (${language})`, async (t) => {
    const ui = await open(t, { language });
    await ui.choose("timeControl", "sprint");
    await ui.press("newGame", "new-game");
    await ui.wait(2);
    await ui.play("e2e4");
    await ui.wait(14.9);
    assert.deepEqual(await ui.clocks(), ["0:13", "0:00.1"]);

    const { status } = await ui.answer("adjudicate", () => ui.wait(0.1));
    assert.equal(status.termination, "TERMINATION_TIMEOUT");
    assert.equal(await ui.text("#message"), status.message);
    assert.match(status.message, WORDS[language].time);
    assert.equal(await ui.text("#score"), "1–0");
    await ui.wait(60);
    assert.deepEqual(await ui.clocks(), ["0:13", "0:00.0"]);
    assert.deepEqual(ui.calls, ["rulesets", "new-game", "new-game", "apply-move", "adjudicate"]);
  });
}

test("the flag is asked about again after a lost call", async (t) => {
  const ui = await open(t);
  await ui.start();
  await ui.page.route("**/v1/adjudicate", (route) => route.abort(), { times: 1 });
  await ui.wait(600);
  await ui.page.getByText(ui.labels.unreachable).waitFor();
  await ui.answer("adjudicate", () => ui.wait(2));
  assert.equal(await ui.text("#score"), "0–1");
  assert.equal(await ui.text("[role=alert]"), "");
});

test("every time control starts, and its clock shows what it should after a move of five seconds", async (t) => {
  const ui = await open(t);
  const expected = {
    bullet: "0:55",
    blitz: "2:57",
    simpleDelay: "4:58",
    bronstein: "4:58",
    rapid: "9:55",
    classical: "1:30:25",
    perMove: "0:30",
  };
  const whileThinking = { simpleDelay: "5:00", bronstein: "4:58" };
  for (const [control, face] of Object.entries(expected)) {
    await ui.choose("timeControl", control);
    await ui.press("newGame", "new-game");
    await ui.wait(2);
    if (control in whileThinking) assert.equal(await ui.text("#white .clock"), whileThinking[control], control);
    await ui.wait(3);
    await ui.type("e4");
    assert.equal(await ui.text("#white .clock"), face, control);
  }
  await ui.choose("timeControl", "untimed");
  await ui.press("newGame", "new-game");
  assert.equal(await ui.page.getByRole("timer").count(), 0);
});

test("pieces are dragged, also on a flipped board, and one dropped outside goes back", async (t) => {
  const ui = await open(t);
  await ui.answer("apply-move", () => ui.square("e2").dragTo(ui.square("e4")));
  await ui.control("button", "flip").click();
  assert.equal(await ui.page.getByRole("gridcell").first().getAttribute("data-square"), "h1");
  await ui.square("d7").dragTo(ui.page.locator("h1"));
  await ui.answer("apply-move", () => ui.square("c7").dragTo(ui.square("c5")));
  assert.deepEqual(await ui.moves(), ["e4", "c5"]);
  assert.deepEqual(ui.calls.slice(2), ["apply-move", "apply-move"]);
});

test("the clock of the game that the page opens with starts at the first move", async (t) => {
  const ui = await open(t);
  await ui.play("e2e5");
  await ui.act("white", "offerDraw");
  await ui.wait(3600);
  assert.deepEqual(await ui.clocks(), ["10:00", "10:00"]);
  assert.match(await ui.text("#facts"), new RegExp(ui.labels.clockWaits));
  await ui.play("e2e4");
  await ui.wait(5);
  assert.deepEqual(await ui.clocks(), ["10:00", "9:55"]);
});

test("the promotion dialog closes when the game ends", async (t) => {
  const ui = await open(t);
  await ui.start({ fen: "7k/P6p/8/8/8/8/8/4K3 w - - 0 1" });
  await ui.square("a7").click();
  await ui.square("a8").click();
  assert.equal(await ui.control("dialog", "promotion").isVisible(), true);
  await ui.answer("adjudicate", () => ui.wait(600));
  assert.equal(await ui.control("dialog", "promotion").isVisible(), false);
});

test("a castle by king and then rook is played, or refused with its reason", async (t) => {
  const ui = await open(t);
  const { rejection } = await ui.play("e1h1");
  assert.equal(rejection.reason, "REJECTION_REASON_CASTLING_BLOCKED");
  assert.equal(await ui.text("[role=alert] p"), rejection.message);
  // It may have been a change of mind, so the rook is now in hand.
  assert.equal(await ui.square("h1").getAttribute("aria-selected"), "true");

  await ui.start({ fen: "4k3/p7/8/8/8/8/8/4K2R w K - 0 1" });
  await ui.play("e1h1");
  assert.deepEqual(await ui.moves(), ["O-O"]);
});

test("a king and then another piece shows a refusal only if it is about castling", async (t) => {
  const ui = await open(t);
  const { rejection } = await ui.play("e2e4 e7e5 f1c4 f8c5 e1g1");
  assert.equal(rejection.reason, "REJECTION_REASON_CASTLING_BLOCKED");
  assert.equal(await ui.text("[role=alert] p"), rejection.message);

  await ui.play("e1d1");
  assert.equal(await ui.text("[role=alert]"), "");
  assert.deepEqual(await ui.squares("refused"), []);
  assert.equal(await ui.square("d1").getAttribute("aria-selected"), "true");
});

test("a new game takes a FEN from the PGN box, and says what is wrong with a bad one", async (t) => {
  const ui = await open(t);
  const [pasted, field] = [ui.control("textbox", "paste"), ui.control("textbox", "fen")];
  const fen = "4k3/p7/8/8/8/8/8/4K2R w K - 0 1";
  await pasted.fill(` ${fen}\n`);
  assert.equal((await ui.start()).game.fen, fen);
  assert.deepEqual([await pasted.inputValue(), await field.inputValue()], ["", fen]);

  await pasted.fill("1. e4 1/2-1/2");
  assert.match((await ui.start()).game.fen, /^rnbqkbnr/);
  assert.equal(await pasted.inputValue(), "1. e4 1/2-1/2");

  await ui.start({ fen: "8/8 w - - 0 1" });
  assert.equal(await ui.text("[role=alert]"), "The FEN is not valid: the board has 2 ranks, not 8.");
});

for (const route of ["rulesets", "new-game"]) {
  test(`the page recovers from a first call that fails (${route})`, async (t) => {
    const prepare = (page) => page.route(`**/v1/${route}`, (call) => call.abort(), { times: 1 });
    const ui = await open(t, { prepare });
    assert.equal(await ui.text("[role=alert]"), ui.labels.unreachable);
    await ui.answer("new-game", () => ui.wait(2));
    assert.equal(await ui.page.locator("#ruleset option").count(), 7);
    assert.equal(await ui.text("[role=alert]"), "");
    assert.equal(await ui.describe("e1"), "e1, white king");
  });
}

test("the server's sentences come in each of its languages", async (t) => {
  const ui = await open(t);
  const sentences = new Set();
  for (const language of ["es", "de", "fr", "pt", "ar", "en"]) {
    const { status } = await ui.answer("adjudicate", () => ui.speak(language));
    assert.equal(status.languageCode, language);
    assert.equal(await ui.text(`#message:lang(${language})`), status.message);
    sentences.add(status.message);
  }
  assert.equal(sentences.size, 6);
});

test("premoves are hinted, kept by the server, and played in turn", async (t) => {
  const ui = await open(t);
  await ui.square("e7").click();
  assert.deepEqual([await ui.squares("premove-target"), await ui.squares("target")], [["d6", "e5", "e6", "f6"], []]);
  await ui.keys("Escape");
  await ui.premove("e7e6");
  await ui.premove("e7e5");
  const { views } = await ui.premove("g8f6");
  assert.deepEqual(views.black.lines, [{ moves: ["*", "e7e5", "*", "g8f6"] }]);
  await ui.reload();
  assert.deepEqual(await ui.squares("premove"), ["e5", "e7", "f6", "g8"]);

  await ui.play("e2e4");
  assert.deepEqual(
    [await ui.moves(), await ui.squares("premove")],
    [
      ["e4", "e5"],
      ["f6", "g8"],
    ],
  );
  await ui.press("withdraw", "apply-action");
  assert.equal(await ui.text("[role=alert]"), "");
  await ui.premove("e5d4");
  await ui.play("g1f3");
  assert.deepEqual(await ui.moves(), ["e4", "e5", "Nf3"]);
  assert.equal(await ui.text("[role=alert]"), ui.labels.premoveDropped);
});

test("a promotion and a drop are premoved", async (t) => {
  const ui = await open(t);
  await ui.start({ variant: "VARIANT_CRAZYHOUSE", fen: "4k3/8/8/8/8/8/p6P/4K3[Nn] w - - 0 1" });
  await ui.touch("a2a1");
  await ui.press("n", "apply-action");
  await ui.answer("apply-action", () => ui.page.locator('#black [data-drop="n@"]').dragTo(ui.square("c5")));
  await ui.play("h2h3 h3h4");
  assert.deepEqual(await ui.moves(), ["h3", "a1=N", "h4", "N@c5"]);
});

// Text that goes in and out: FEN, PGN and curl.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { usePlayground } from "./playground.js";

const open = usePlayground();

async function runCopiedCurl(ui) {
  await ui.control("button", "copyCurl").click();
  await ui.page.getByText(ui.labels.copied).waitFor();
  const command = await ui.page.evaluate(() => navigator.clipboard.readText());
  return JSON.parse(execFileSync("sh", { input: command, stdio: "pipe" }));
}

test("markup in a tag or a comment shows as text", async (t) => {
  const ui = await open(t);
  const markup = "<img src=x onerror=alert(1)><b>bold</b> &amp;";
  await ui.importPgn(`[White "${markup}"]\n\n1. e4 {${markup}} e5 ({${markup}} 1... c5) *`);
  assert.deepEqual(await ui.page.locator("#moves .comment").allTextContents(), [markup, markup]);
  assert.deepEqual(await ui.page.locator("#tags > *").allTextContents(), ["White", markup]);
  assert.equal(await ui.text("#record-games"), `1. ${markup} – ?`);
  assert.equal(await ui.page.locator("main img, main b:not(#opening b)").count(), 0);
  assert.deepEqual(await ui.moves(), ["e4", "e5"]);
});

test("each game of a PGN shows its findings, in either language, or why it cannot be read", async (t) => {
  const ui = await open(t);
  const { games } = await ui.importPgn(
    '[Result "1-0"]\n\n1. f3 e5 2. g4 Qh4# 1-0\n\n[Event "b"]\n\n1. e4 e5 2. Ke3 *\n\n[Event "c"]\n\n1. d4 *',
  );
  assert.equal(await ui.text("#findings li:first-child"), `Ply 4: ${games[0].findings[0].message}`);
  const arabic = await ui.answer("import-pgn", () => ui.speak("ar"));
  assert.equal(await ui.text("#findings li:first-child"), `نصف النقلة 4: ${arabic.games[0].findings[0].message}`);
  assert.match(arabic.games[0].findings[0].message, /\p{Script=Arabic}/u);

  assert.match(await ui.text("#findings li:last-child"), /^تعذّرت قراءة المباراة 2\..*Ke3/);

  const choice = ui.page.locator("#record-games");
  assert.equal(await choice.locator("option").nth(1).isDisabled(), true);
  await ui.answer("adjudicate", () => choice.selectOption({ index: 2 }));
  assert.deepEqual(await ui.moves(), ["d4"]);
});

test("an imported game is played on and exported with its tags", async (t) => {
  const ui = await open(t);
  await ui.importPgn('[Event "Club night"]\n[Result "*"]\n\n1. f3 e5 2. g4 *');
  await ui.type("Qh4");
  const pgn = await ui.exportPgn();
  assert.match(pgn, /\[Event "Club night"\]/);
  assert.match(pgn, /1\. f3 e5 2\. g4 Qh4# 0-1/);
});

for (const [termination, end] of [
  ["time forfeit", (ui) => ui.answer("adjudicate", () => ui.wait(60))],
  ["normal", (ui) => ui.act("black", "resign")],
]) {
  test(`tags that play has outdated are not exported (${termination})`, async (t) => {
    const ui = await open(t);
    await ui.importPgn('[TimeControl "60"][Termination "Unterminated"][PlyCount "2"] 1. e4 e5 *');
    await ui.type("Nf3");
    await end(ui);
    const { pgn } = await ui.press("exportPgn", "export-pgn");
    for (const tag of ['[Result "1-0"]', `[Termination "${termination}"]`]) assert.ok(pgn.includes(tag), pgn);
    assert.doesNotMatch(pgn, /PlyCount/);
  });
}

test("a bad FEN shows the server's error and keeps the game", async (t) => {
  const ui = await open(t);
  await ui.play("e2e4");
  const { error } = await ui.start({ fen: "8/8/8/8/8/8/8/8 w - - 0 1" });
  assert.equal(await ui.text("[role=alert]"), `${error.message.replace("fen:", "The FEN is not valid:")}.`);
  assert.equal(await ui.text("#http-status"), "HTTP 400");
  await ui.play("e7e5");
  assert.deepEqual(await ui.moves(), ["e4", "e5"]);
});

test("in Arabic, the cause of a bad FEN or PGN is in Arabic", async (t) => {
  const ui = await open(t, { language: "ar" });
  const steps = [
    () => ui.start({ fen: "8/8/8/8/8/8/8/8 w - - 0 1" }),
    () => ui.start({ fen: "8/8/8 w - - 0 1" }),
    () => ui.importPgn("1. e4 {never closed"),
    () => ui.importPgn('[FEN "8/8/8 w - - 0 1"] *'),
  ];
  const causes = new Set();
  for (const step of steps) {
    await step();
    const cause = await ui.text("[role=alert]");
    // What is quoted from the visitor's text stands in isolates.
    assert.doesNotMatch(cause.replace(/[\u2066-\u2068].*?\u2069/g, ""), /[a-z]{2}/);
    causes.add(cause);
  }
  assert.equal(causes.size, steps.length);
});

test("a PGN that cannot be read leaves the game and its card", async (t) => {
  const ui = await open(t);
  await ui.importPgn('[White "Kept"] 1. e4 *');
  await ui.importPgn('[White "Bad"] 1. e5 *');
  assert.match(await ui.text("[role=alert]"), /^Game 1 cannot be read\..*e5/);
  assert.equal(await ui.text("#record-games"), "1. Kept – ?");
  assert.match(await ui.exportPgn(), /\[White "Kept"\].*1\. e4 \*/s);
});

test("the clock of an unfinished imported game waits for a move", async (t) => {
  const ui = await open(t);
  await ui.importPgn('[TimeControl "60"] 1. e4 {[%clk 0:00:58]} e5 {[%clk 0:00:55]} *');
  await ui.type("Ke3");
  await ui.wait(3600);
  await ui.reload();
  assert.deepEqual(await ui.clocks(), ["0:58", "0:55"]);
  assert.match(await ui.exportPgn(), /\[Result "\*"\]/);
  await ui.type("Nf3");
  await ui.wait(5);
  assert.deepEqual(await ui.clocks(), ["0:58", "0:50"]);
});

test("an untouched game is exported whole, beside the pasted text", async (t) => {
  const ui = await open(t);
  const tags = ['[Termination "Ada won by resignation"]', '[Black-Team "Rooks"]', '[Result "1-0"]'];
  const pasted = `${tags.join("\n")}\n[Site "a\tb"]\n\n{Before} 1. e4 $1 {Best} e5 (1... c5 {Sharp} 2. Nf3 (2. c3)) 1-0`;
  await ui.importPgn(pasted);
  const pgn = await ui.exportPgn();
  for (const tag of tags) assert.ok(pgn.includes(tag), pgn);
  assert.match(pgn, /\[Site "a\sb"\]/);
  assert.ok(pgn.replace(/\s/g, "").endsWith("{Before}1.e4$1{Best}1...e5(1...c5{Sharp}2.Nf3(2.c3))1-0"), pgn);
  assert.equal(await ui.control("textbox", "paste").inputValue(), pasted);
});

test("comments stay with their moves, and a line that play has left becomes a variation", async (t) => {
  const ui = await open(t);
  await ui.importPgn("1. e4 {Best} e5 {Open} *");
  await ui.arbitrate("takeBack");
  await ui.type("c5");
  assert.match((await ui.exportPgn()).replace(/\s/g, ""), /1\.e4\{Best\}1\.\.\.c5\(1\.\.\.e5\{Open\}\)\*$/);
  await ui.type("Nf3");
  assert.equal(await ui.control("textbox", "exported").isVisible(), false);
});

test("a tag that the server refuses is left out of the export, and named", async (t) => {
  const ui = await open(t);
  await ui.importPgn('[Site "https://lichess.org/abcdefgh"][TimeControl "60"][BlackBerserk "false"] 1. e4 *');
  await ui.act("black", "berserk");
  assert.match(await ui.exportPgn(), /\[BlackBerserk "true"\]/);
  assert.match(await ui.text("#left-out"), /: BlackBerserk$/);
});

test("a match's comments are exported, or named once play has gone on", async (t) => {
  const ui = await open(t);
  await ui.importPgn('[Variant "Bughouse"] 1A. e4 {C:nice} 1B. d4 *');
  assert.match(await ui.exportPgn(), /nice/);
  await ui.play("e7e5");
  assert.match(await ui.exportPgn(), /1a\. e5/);
  assert.match(await ui.text("#left-out"), /comments/);
});

test("the move list is numbered from a FEN with Black to move", async (t) => {
  const ui = await open(t);
  await ui.start({ fen: "4k3/p7/8/8/8/8/P7/4K3 b - - 0 41" });
  await ui.play("a7a5 a2a4");
  assert.deepEqual(await ui.page.locator("#moves .pair").allTextContents(), ["41.… a5", "42. a4"]);
});

test("the copied curl gives the same reply, whatever was typed or pasted", async (t) => {
  const ui = await open(t, { language: "ar" });
  const awkward = "it's $HOME `pwd` \\\\ ! ♘ نقلة";
  const steps = [
    () => ui.play("e2e4"),
    () => ui.type(`${awkward} "`),
    () => ui.importPgn(`[Event "${awkward}"]\n\n1. e4 *`),
    () => ui.importPgn(`[Event "${awkward}"]\n\n1. e4 {${"longer than one argument may be ".repeat(4200)}} *`),
  ];
  for (const step of steps) {
    const reply = await step();
    assert.equal(reply.error, undefined);
    assert.deepEqual(await runCopiedCurl(ui), reply);
  }
});

test("the reply is shown, and its folded parts open", async (t) => {
  const ui = await open(t);
  await ui.play("g1f3");
  const reply = ui.control("region", "reply");
  assert.match(await reply.innerText(), /"san": "Nf3"/);
  await reply.getByText('"game"').click();
  await reply.getByText('"moves": ["g1f3"]').waitFor();
});

test("an import has its own rules unless others are chosen, and the chosen variant and letters", async (t) => {
  const ui = await open(t);
  const facts = async () => (await ui.page.locator("#facts li").allTextContents()).slice(0, 2);
  await ui.choose("variant", "VARIANT_ATOMIC");
  await ui.setPgn("#letters", "de");
  await ui.importPgn('[Site "https://lichess.org/abcdefgh"] 1. Sf3 *');
  assert.deepEqual([await facts(), await ui.moves()], [["Lichess", "Atomic"], ["Nf3"]]);
  assert.match(await ui.exportPgn(), /1\. Sf3/);
  await ui.setPgn("#record-rules", "RULESET_US_CHESS");
  await ui.importPgn('[Site "https://lichess.org/abcdefgh"][Variant "Crazyhouse"] 1. e4 *');
  assert.deepEqual(await facts(), ["US Chess", "Crazyhouse"]);
});

test("a record with no moves asks first, and dropped castling rights are said", async (t) => {
  const ui = await open(t);
  const fen = "r3k3/8/8/8/8/8/8/4K2R w KQkq - 0 1";
  const dropped = ui.labels.castlingDropped.replace("{}", "Kq");
  await ui.control("textbox", "paste").fill(`[FEN "${fen}"] *`);
  await ui.click("importPgn");
  assert.equal(await ui.text("#confirm-detail"), ui.labels.noMoves);
  await ui.click("yes");
  assert.equal(await ui.text("[role=alert]"), dropped);
  await ui.start({ fen });
  assert.equal(await ui.text("[role=alert]"), dropped);
  await ui.start({ fen: fen.replace("KQkq", "Kq") });
  assert.equal(await ui.text("[role=alert]"), "");
});

test("a reload keeps an import's warnings, and the reply on show is the import's own", async (t) => {
  const ui = await open(t);
  const refusal = { error: { message: "refused", details: [{ fieldViolations: [{ field: 'tags["Event"]' }] }] } };
  await ui.page.route("**/v1/export-pgn", (call) => call.fulfill({ status: 400, json: refusal }), { times: 1 });
  await ui.importPgn('[Event "a"] 1. e4 (1. Ke2) *\n\n[Event "b"] 1. e5 *');
  assert.equal(await ui.text("#http-status"), "HTTP 200");
  const warnings = await ui.page.locator("#findings li").allTextContents();
  assert.equal(warnings.length, 2);
  await ui.reload();
  assert.deepEqual(await ui.page.locator("#findings li").allTextContents(), warnings);
});

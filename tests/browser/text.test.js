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

test("a PGN tag containing markup shows as text", async (t) => {
  const ui = await open(t);
  const markup = "<img src=x onerror=alert(1)><b>bold</b> &amp;";
  await ui.importPgn(`[White "${markup}"]\n\n1. e4 e5 *`);
  assert.deepEqual(await ui.page.locator("#tags > *").allTextContents(), ["White", markup]);
  assert.equal(await ui.text("#record-games"), `1. ${markup} – ?`);
  assert.equal(await ui.page.locator("main img, main b").count(), 0);
  assert.deepEqual(await ui.moves(), ["e4", "e5"]);
});

test("each game of a PGN shows its findings, in either language, or why it cannot be read", async (t) => {
  const ui = await open(t);
  const { games } = await ui.importPgn(
    '[Result "1-0"]\n\n1. f3 e5 2. g4 Qh4# 1-0\n\n[Event "b"]\n\n1. e4 e5 2. Ke3 *\n\n[Event "c"]\n\n1. d4 *',
  );
  assert.equal(await ui.text("#findings"), `Ply 4: ${games[0].findings[0].message}`);
  const arabic = await ui.answer("import-pgn", () => ui.page.getByRole("button", { name: "العربية" }).click());
  assert.equal(await ui.text("#findings"), `نصف النقلة 4: ${arabic.games[0].findings[0].message}`);
  assert.match(arabic.games[0].findings[0].message, /\p{Script=Arabic}/u);

  const choice = ui.page.locator("#record-games");
  await choice.selectOption({ index: 1 });
  assert.match(await ui.text("#findings"), /Ke3/);
  assert.equal(await ui.page.locator("#findings li").getAttribute("dir"), "rtl");
  await ui.answer("legal-moves", () => choice.selectOption({ index: 2 }));
  assert.deepEqual(await ui.moves(), ["d4"]);
});

test("an imported game is played on and exported with its tags", async (t) => {
  const ui = await open(t);
  await ui.importPgn('[Event "Club night"]\n[Result "*"]\n\n1. f3 e5 2. g4 *');
  await ui.type("Qh4");
  await ui.press("exportPgn", "export-pgn");
  const pgn = await ui.control("textbox", "paste").inputValue();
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
    assert.ok(pgn.includes(`[Result "1-0"]\n[Termination "${termination}"]`), pgn);
    assert.doesNotMatch(pgn, /PlyCount/);
  });
}

test("a bad FEN shows the server's error and keeps the game", async (t) => {
  const ui = await open(t);
  await ui.play("e2e4");
  const { error } = await ui.loadFen("8/8/8/8/8/8/8/8 w - - 0 1");
  assert.equal(await ui.text("[role=alert] code"), error.message);
  assert.equal(await ui.text("#http-status"), "HTTP 400");
  await ui.play("e7e5");
  assert.deepEqual(await ui.moves(), ["e4", "e5"]);
});

test("the move list is numbered from a FEN with Black to move", async (t) => {
  const ui = await open(t);
  await ui.loadFen("4k3/p7/8/8/8/8/P7/4K3 b - - 0 41");
  await ui.play("a7a5 a2a4");
  assert.deepEqual(await ui.page.locator("#moves li").allTextContents(), ["41.… a5", "42. a4"]);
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

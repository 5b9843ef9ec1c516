// Every step of tests/cases, and some hard searches, each with the real server's answer to it.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { flagFall, ROOT, slowFlagFall } from "./harness.js";

const NAMES = { "legal-moves": "listLegalMoves", rulesets: "listRulesets", winnability: "analyzeWinnability" };
const NEARLY_LOCKED = "2b5/1p6/pPp3k1/2Pp3p/P2PpBpP/4P1P1/5K2/8 b - - 5 35";

const OTHERS = [
  ["adjudicate", flagFall(NEARLY_LOCKED, "RULESET_FIDE")],
  ["adjudicate", flagFall("3bk3/8/8/p1p1p1p1/P1P1P1P1/8/8/3BK3 w - - 0 1", "RULESET_FIDE")],
  ["adjudicate", flagFall("8/8/1p3N2/8/8/p7/2K5/k7 w - -", "RULESET_US_CHESS")],
  ["adjudicate", slowFlagFall(0)],
  ["winnability", { game: { fen: NEARLY_LOCKED }, player: "COLOR_WHITE" }],
  ["rulesets", {}],
  ["new-game", { fen: "8/8 w", languageCode: "ar" }, 400],
  ["new-game", null, 400],
  ["new-game", "e4", 400],
  ["apply-move", { game: { revision: 999 }, move: "e4" }, 400],
  ["apply-move", { game: {}, move: "\ud800" }, 400],
  ["apply-move", { game: {}, move: "♘f3" }],
  ["apply-move", { game: {}, mvoe: "e4" }, 400],
  ["apply-move", { game: { moves: ["e4", "e5", "Ke3"] }, move: "e4" }, 400],
  ["batch", { calls: [{ newGame: {} }, { applyMove: {} }] }],
];

/** Returns `{ title, name, request, outcome }` for each step. */
export async function recordCases(server) {
  const folder = path.join(ROOT, "tests/cases");
  const cases = readdirSync(folder).flatMap((file) => JSON.parse(readFileSync(path.join(folder, file), "utf8")));
  assert.ok(cases.length > 0);
  cases.push(...OTHERS.map(([post, body, http]) => ({ name: post, steps: [{ post, body, expect: { http } }] })));
  const recorded = [];
  for (const { name: title, steps } of cases) {
    let game;
    for (const [index, { post, body, expect }] of steps.entries()) {
      const takesGame = game && !["new-game", "import-pgn"].includes(post);
      const request = takesGame ? { game, ...body } : body;
      const sent = post === "rulesets" ? {} : { method: "POST", body: JSON.stringify(request) };
      const response = await fetch(`${server.origin}/v1/${post}`, sent);
      const reply = await response.json();
      assert.equal(response.status, expect.http ?? 200, `${title}: ${JSON.stringify(reply)}`);
      const name = NAMES[post] ?? post.replace(/-(.)/, (_, letter) => letter.toUpperCase());
      const outcome = response.ok ? { reply } : { error: particulars(reply.error) };
      recorded.push({ title: `${title}, step ${index + 1}`, name, request, outcome });
      game = reply.game ?? reply.games?.[0]?.game;
    }
  }
  return recorded;
}

function particulars({ status, message, details }) {
  const detail = (type) => details.find((it) => it["@type"].endsWith(`.${type}`));
  const violation = detail("BadRequest")?.fieldViolations[0];
  return {
    name: "ArbiterError",
    code: status,
    message,
    field: violation?.field || undefined,
    cause: violation?.description ?? message,
    reason: detail("ErrorInfo").reason,
    localizedMessage: detail("LocalizedMessage")?.message,
  };
}

/** It uses nothing from outside itself, so that a browser can run it too. */
export async function outcomeOf(arbiter, { name, request }) {
  try {
    return { reply: await arbiter[name](request) };
  } catch ({ name, code, message, field, cause, reason, localizedMessage }) {
    return { error: { name, code, message, field, cause, reason, localizedMessage } };
  }
}

export function assertOutcomes(steps, outcomes) {
  assert.equal(outcomes.length, steps.length);
  for (const [index, { title, outcome }] of steps.entries()) {
    assert.deepEqual({ title, ...outcomes[index] }, { title, ...outcome });
  }
}

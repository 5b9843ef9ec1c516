// The settings for a new game and for an import. They are kept in the address.

import { readField, writeFields } from "./address.js";
import { showAlert } from "./alert.js";
import { call } from "./api.js";
import { byId, element } from "./dom.js";
import { label, labelOrKey } from "./language.js";

/** @import { Game, Rules } from "./types.js" */

/**
 * Fields of a NewGameRequest, by label.
 * @type {Record<string, object>}
 */
const TIME_CONTROLS = {
  sprint: { timeControl: { initial: "15s" } },
  bullet: { timeControl: { initial: "60s" } },
  blitz: { timeControl: { initial: "180s", increment: "2s" } },
  simpleDelay: { timeControl: { initial: "300s", delay: "3s" } },
  bronstein: { timeControl: { initial: "300s", delay: "3s", delayMode: "DELAY_MODE_BRONSTEIN" } },
  rapid: { timeControl: { initial: "600s" } },
  classical: { timeControl: { initial: "5400s", increment: "30s", stages: [{ afterMove: 40, add: "1800s" }] } },
  perMove: { timeControl: { perMove: "30s" } },
  untimed: { untimed: true },
};

const VARIANTS = [
  "VARIANT_STANDARD",
  "VARIANT_CHESS960",
  "VARIANT_CRAZYHOUSE",
  "VARIANT_ANTICHESS",
  "VARIANT_ATOMIC",
  "VARIANT_HORDE",
  "VARIANT_KING_OF_THE_HILL",
  "VARIANT_THREE_CHECK",
  "VARIANT_RACING_KINGS",
  "VARIANT_FOG_OF_WAR",
  "VARIANT_BUGHOUSE",
];
/** The first has a Chess960 start already, and the others cannot. */
const FIXED_STARTS = ["VARIANT_CHESS960", "VARIANT_HORDE", "VARIANT_RACING_KINGS"];

const variant = byId("variant", HTMLSelectElement);
const ruleset = byId("ruleset", HTMLSelectElement);
const timeControl = byId("time-control", HTMLSelectElement);
const start = byId("start", HTMLSelectElement);
const recordRules = byId("record-rules", HTMLSelectElement);
const letters = byId("letters", HTMLSelectElement);
const chess960Number = byId("chess960-number", HTMLInputElement);
const fen = byId("fen", HTMLInputElement);

/** @type {Rules[]} */
let presets = [];

offer(variant, VARIANTS);
offer(start, ["usualStart", "VARIANT_CHESS960"]);
offer(timeControl, Object.keys(TIME_CONTROLS), "rapid");
for (const input of [chess960Number, fen, letters]) input.value = readField(input.id);
showChess960Number();

byId("setup", HTMLFormElement).addEventListener("input", showChess960Number);
for (const field of [variant, ruleset, timeControl, start, chess960Number, fen, recordRules, letters]) {
  field.addEventListener("change", () => writeFields({ [field.id]: field.value }));
}

/**
 * @param {HTMLSelectElement} select
 * @param {string[]} keys
 * @param {string} [usual] What is chosen unless the address says otherwise.
 */
function offer(select, keys, usual = keys[0]) {
  select.replaceChildren(...keys.map((key) => element("option", { value: key, "data-label": key }, labelOrKey(key))));
  select.value = keys.find((key) => key === readField(select.id)) ?? usual ?? "";
}

function isChess960() {
  return (start.disabled ? variant : start).value === "VARIANT_CHESS960";
}

/** A FEN takes the place of the number. */
function showChess960Number() {
  start.disabled = FIXED_STARTS.includes(variant.value);
  byId("start-choice", HTMLElement).hidden = start.disabled;
  chess960Number.disabled = !isChess960() || fen.value.trim() !== "";
  byId("chess960", HTMLElement).hidden = chess960Number.disabled;
}

/** Asks for the presets, unless an earlier call has brought them. */
export async function offerRulesets() {
  if (ruleset.length > 0) return;
  presets = /** @type {{rulesets: Rules[]}} */ (await call("rulesets")).rulesets;
  // This one is only another name for the Lichess preset.
  const keys = presets.map((rules) => rules.ruleset).filter((key) => key !== "RULESET_LICHESS_2026");
  offer(ruleset, keys);
  offer(recordRules, ["ownRules", ...keys]);
}

/**
 * A game's rules, with its preset's values for those that it does not set.
 * @param {Rules} rules
 */
export const inFull = (rules) => ({ ...presets.find((preset) => preset.ruleset === rules.ruleset), ...rules });

/** @param {() => string} take Asked only if the field is empty. */
export function fillEmptyFen(take) {
  if (fen.value.trim()) return;
  fen.value = take();
  writeFields({ fen: fen.value });
  showChess960Number();
}

export const chosenLetters = () => letters.value || undefined;

/** Fields of an ImportPgnRequest. The variant is for games that name none. */
export const chosenImport = () => ({
  rules: recordRules.selectedIndex > 0 ? { ruleset: recordRules.value } : undefined,
  variant: variant.value,
  notationLanguage: chosenLetters(),
});

/**
 * The server drops a castling right that the pieces do not allow.
 * @param {string | undefined} given The FEN that the game was started from.
 * @param {Game} game
 */
export function sayIfCastlingIsDropped(given, game) {
  /** @param {string} text */
  const rightsIn = (text) => /\s[wb]\s+([a-hkq]+)(\s|$)/i.exec(text)?.[1] ?? "";
  const asked = given?.split("|") ?? [];
  const kept = [game, game.partner].flatMap((board) => (board ? [board.initialFen || board.fen] : []));
  // A game from the variant's own start has no `initialFen`, and all its rights.
  const isKnown = game.initialFen || game.moves.length === 0;
  const changed = kept.find((text, board) => rightsIn(text).length < rightsIn(asked[board] ?? "").length);
  if (isKnown && changed) showAlert(label("castlingDropped", rightsIn(changed) || "-"));
}

/** The form as fields of a NewGameRequest. */
export function chosenSettings() {
  const number = chess960Number.value ? chess960Number.valueAsNumber : Math.floor(Math.random() * 960);
  return {
    variant: variant.value,
    fen: fen.value.trim() || undefined,
    chess960Number: chess960Number.disabled ? undefined : number,
    chess960: (isChess960() && chess960Number.disabled) || undefined,
    rules: { ruleset: ruleset.value || undefined },
    ...TIME_CONTROLS[timeControl.value],
  };
}

// The form for a new game.

import { byId, element } from "./dom.js";
import { labelOrKey } from "./language.js";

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
  untimed: { untimed: true },
};

const ruleset = byId("ruleset", HTMLSelectElement);
const timeControl = byId("time-control", HTMLSelectElement);
const chess960 = byId("chess960", HTMLInputElement);
const chess960Number = byId("chess960-number", HTMLInputElement);

/** @param {string} key */
const option = (key) => element("option", { value: key, "data-label": key }, labelOrKey(key));

timeControl.append(...Object.keys(TIME_CONTROLS).map(option));
timeControl.value = "rapid";
chess960.addEventListener("change", () => {
  chess960Number.disabled = !chess960.checked;
});

/** @param {{ruleset: string}[]} rulesets */
export function offerRulesets(rulesets) {
  ruleset.replaceChildren(...rulesets.map((rules) => option(rules.ruleset)));
}

export const chosenRules = () => ({ ruleset: ruleset.value || undefined });

/**
 * The form as fields of a NewGameRequest.
 * @param {string} [fen] The position to start from.
 */
export function chosenSettings(fen) {
  const settings = { fen, rules: chosenRules(), ...TIME_CONTROLS[timeControl.value] };
  if (!chess960.checked) return settings;
  const number = chess960Number.value ? chess960Number.valueAsNumber : Math.floor(Math.random() * 960);
  return { ...settings, variant: "VARIANT_CHESS960", chess960Number: fen ? undefined : number };
}

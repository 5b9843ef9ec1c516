// SPDX-License-Identifier: Apache-2.0
// The form that starts a game.

import { element, onSubmit, write } from "./dom.js";
import { request, takeSeat } from "./site.js";

const [minutes, increment, variant, chess960] = ["minutes", "increment", "variant", "chess960"].map(element);
const presets = element("presets").querySelectorAll("button");
const baseSeconds = () => Math.round(minutes.valueAsNumber * 60);

function draw() {
  const { aim, oneStart } = /** @type {HTMLElement} */ (variant.querySelector(":checked")).dataset;
  write("aim", aim ?? "");
  chess960.disabled = oneStart !== undefined;
  chess960.checked &&= !chess960.disabled;
  for (const preset of presets) preset.ariaPressed = String(preset.value === `${minutes.value}+${increment.value}`);
  const hasNoTime = baseSeconds() === 0 && increment.valueAsNumber === 0;
  minutes.setCustomValidity(hasNoTime ? "Give the players some minutes, or some seconds per move." : "");
}

for (const preset of presets) {
  preset.onclick = () => {
    [minutes.value, increment.value] = preset.value.split("+");
    draw();
  };
}

onSubmit("create", async (name) => {
  const timeControl = { initial: `${baseSeconds()}s`, increment: `${increment.valueAsNumber}s` };
  const reply = await request("/games", { variant: variant.value, chess960: chess960.checked, timeControl });
  const { game } = await reply.json();
  await takeSeat(game, name);
  location.search = `game=${game}`;
});

element("create").oninput = draw;
draw();
element("home").hidden = false;

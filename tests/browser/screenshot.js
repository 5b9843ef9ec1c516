// Regenerates docs/playground.png: `npm run screenshot`.

import { ROOT, startBrowser, startServer } from "./harness.js";
import { Playground } from "./playground.js";

const OPENING = "e2e4 e7e5 g1f3 g8f6 f3e5 d7d6 e5f3 f6e4 d1e2 d8e7 d2d3 e4f6";

const server = await startServer();
const browser = await startBrowser();
try {
  const ui = await Playground.open(browser, server.origin);
  await ui.choose("ruleset", "RULESET_FIDE");
  await ui.press("newGame", "new-game");
  for (const [ply, move] of OPENING.split(" ").entries()) {
    await ui.wait(3 + 2 * ply);
    await ui.play(move);
  }
  // The queen is pinned: the server refuses her move, and the hints show what she has left.
  await ui.play("e2d2");
  await ui.square("e2").click();
  await ui.page.screenshot({ path: `${ROOT}/docs/playground.png` });
} finally {
  server.stop();
  await browser.close();
}

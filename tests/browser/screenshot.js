// Regenerates docs/playground.png: `npm run screenshot`.

import { ROOT, startBrowser, startServer } from "./harness.js";
import { Playground } from "./playground.js";

const PGN = `[TimeControl "600"]
1. e4 {[%clk 0:09:57]} e5 {[%clk 0:09:55]} 2. Nf3 {[%clk 0:09:50]} Nf6 {[%clk 0:09:46]}
3. Nxe5 {[%clk 0:09:39]} d6 {[%clk 0:09:33] First the knight is sent back.}
(3... Nxe4? 4. Qe2 Nf6?? 5. Nc6+ {wins the queen.}) 4. Nf3 {[%clk 0:09:24]} Nxe4 {[%clk 0:09:16]}
5. Qe2 {[%clk 0:09:05]} Qe7 {[%clk 0:08:55]} 6. d3 {[%clk 0:08:42]} *`;

const server = await startServer();
const browser = await startBrowser();
try {
  const ui = await Playground.open(browser, server.origin, { viewport: { width: 1600, height: 940 } });
  await ui.importPgn(PGN);
  await ui.control("textbox", "paste").fill("");
  await ui.play("e4f6");
  await ui.wait(7);
  // The queen is pinned: the server refuses her move, and the hints show what she has left. Black has a premove.
  await ui.premove("b8c6");
  await ui.play("e2d2");
  await ui.square("e2").click();
  await ui.page.evaluate(() => scrollTo(0, 0));
  await ui.page.screenshot({ path: `${ROOT}/docs/playground.png` });
} finally {
  server.stop();
  await browser.close();
}

// Each built file, as a user gets it: alone in an empty folder outside the checkout.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { test } from "node:test";
import { ROOT, startServer } from "./harness.js";

const TSC = path.resolve(import.meta.dirname, "../node_modules/.bin/tsc");

function run(cwd, program, ...args) {
  const { status, stdout, stderr } = spawnSync(program, args, { cwd, encoding: "utf8" });
  assert.equal(status, 0, stdout + stderr);
  return stdout;
}

for (const [name, opener, licence] of [
  ["client", "connect", "Apache License"],
  ["embedded", "embed", "GNU GENERAL PUBLIC LICENSE"],
]) {
  test(`@chess-arbiter/${name} plays a game in an empty folder`, async (t) => {
    const folder = mkdtempSync(path.join(tmpdir(), "arbiter-package-"));
    t.after(() => rmSync(folder, { recursive: true }));
    const write = (file, text) => writeFileSync(path.join(folder, file), text);
    const read = (file) => readFileSync(path.join(folder, "node_modules/@chess-arbiter", name, file), "utf8");
    const built = readdirSync(path.join(ROOT, "sdk/dist")).find((it) => it.startsWith(`chess-arbiter-${name}-`));
    write("package.json", JSON.stringify({ type: "module", imports: { "#package": `@chess-arbiter/${name}` } }));
    run(folder, "npm", "install", "--offline", "--no-audit", path.join(ROOT, "sdk/dist", built));
    assert.ok(read("LICENSE").includes(licence));

    const { origin } = await startServer(t);
    const opened = name === "client" ? `connect("${origin}")` : "await embed()";
    cpSync(path.join(import.meta.dirname, "consumer"), folder, { recursive: true });
    const imports = `import { ${opener} } from "#package"; import { foolsMate } from "./game.js";`;
    write("main.ts", `${imports} await foolsMate(${opened});`);
    run(folder, TSC, "--strict", "--module", "nodenext", "--target", "es2022", "main.ts");
    run(folder, "node", "main.js");
    run(folder, "node", "--input-type=commonjs", "--eval", `require("@chess-arbiter/${name}").${opener}.call`);

    const [, example] = read("README.md").match(/```js\n(.*?)```/s);
    write("readme.js", example.replace("http://127.0.0.1:50051", origin));
    assert.equal(run(folder, "node", "readme.js"), `${example.match(/console\.log.*\/\/ (.*)/)[1]}\n`);
  });
}

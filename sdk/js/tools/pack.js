// Puts each package together in target/, and packs it into sdk/dist.

import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";

const MAX_GZIPPED_BYTES = 1_000_000;

process.chdir(path.resolve(import.meta.dirname, ".."));
const cargo = ["metadata", "--locked", "--format-version=1", "--filter-platform=wasm32-unknown-unknown"];
/** @type {{ name: string, version: string, license: string, manifest_path: string }[]} */
const crates = JSON.parse(run("cargo", cargo, "wasm")).packages;

/**
 * @param {string} program
 * @param {string[]} args
 * @param {string} cwd
 */
function run(program, args, cwd) {
  return execFileSync(program, args, { cwd, encoding: "utf8", maxBuffer: Infinity, stdio: ["ignore", "pipe", 2] });
}

/**
 * @param {string} name
 * @param {string} licence
 * @param {Record<string, string | Buffer>} files Those that the compiler does not write.
 */
function pack(name, licence, files) {
  const folder = `target/${name}`;
  rmSync(folder, { recursive: true, force: true });
  for (const part of ["common", name]) cpSync(`target/lib/${part}`, `${folder}/${part}`, { recursive: true });
  const version = crates.find((crate) => crate.name === "chess-arbiter")?.version;
  const manifest = { ...JSON.parse(readFileSync(`${name}/package.json`, "utf8")), version };
  const usual = {
    "package.json": `${JSON.stringify(manifest, null, 2)}\n`,
    "README.md": readFileSync(`${name}/README.md`),
    LICENSE: readFileSync(licence),
  };
  for (const [file, content] of Object.entries({ ...usual, ...files })) {
    mkdirSync(path.dirname(`${folder}/${file}`), { recursive: true });
    writeFileSync(`${folder}/${file}`, content);
  }
  run("npm", ["pack", "--silent", "--pack-destination", path.resolve("../dist")], folder);
}

/** The licences of the crates in the WebAssembly, most of which ask to go with every copy. */
function notices() {
  const tree = ["tree", "--locked", "--target=wasm32-unknown-unknown", "--edges=normal,no-proc-macro", "--prefix=none"];
  const linked = run("cargo", tree, "wasm");
  const others = crates.filter(
    (it) => !it.name.startsWith("chess-arbiter") && linked.includes(`\n${it.name} v${it.version}`),
  );
  return others.map(({ name, version, license, manifest_path }) => {
    const folder = path.dirname(manifest_path);
    const files = readdirSync(folder, { withFileTypes: true }).filter(
      (it) => it.isFile() && /^(licen[cs]e|copying)/i.test(it.name),
    );
    const texts = files.map((file) => readFileSync(path.join(folder, file.name), "utf8"));
    return [`==== ${name} ${version} (${license})`, ...texts].join("\n\n");
  });
}

const wasm = gzipSync(readFileSync("embedded/generated/binding_bg.wasm"), { level: 9 });
console.log(`The WebAssembly is ${wasm.length} bytes gzipped.`);
if (wasm.length > MAX_GZIPPED_BYTES) throw new Error(`the limit is ${MAX_GZIPPED_BYTES} bytes`);

pack("client", "../../examples/LICENSE", {});
pack("embedded", "../../LICENSE", {
  "embedded/generated/binding.js": readFileSync("embedded/generated/binding.js"),
  "embedded/generated/wasm.js": `export default "${wasm.toString("base64")}";\n`,
  "THIRD-PARTY.txt": notices().join("\n\n"),
});

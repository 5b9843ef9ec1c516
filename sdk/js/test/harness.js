// The real server and Chromium, and what several tests ask of them.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import path from "node:path";
import { createInterface } from "node:readline";

export const ROOT = path.resolve(import.meta.dirname, "../../..");

/** The server is killed when the test `t` ends. */
export async function startServer(t, flags = [], address = "127.0.0.1:0") {
  const binary = path.resolve(ROOT, process.env.ARBITER_BIN ?? "target/release/chess-arbiter");
  const child = spawn(binary, ["--listen", address, "--log-format", "json", ...flags], {
    stdio: ["ignore", "ignore", "pipe"],
  });
  await once(child, "spawn");
  const closed = once(child, "close");
  const signal = (name) => child.kill(name);
  const kill = () => (signal("SIGKILL") ? closed : undefined);
  t.after(kill);
  const firstLine = await new Promise((resolve, reject) => {
    createInterface(child.stderr).once("line", resolve);
    closed.then(([code]) => reject(new Error(`${binary} exited with ${code}`)));
  });
  const bound = JSON.parse(firstLine).address;
  const origin = `http://${bound}`;
  /** The sum of a metric's series, or of those that have a label such as `rpc="Batch"`. */
  const metric = async (name, label = "") => {
    const lines = (await (await fetch(`${origin}/metrics`)).text()).split("\n");
    const series = lines.filter((line) => line.split(/[{ ]/)[0] === name && line.includes(label));
    return series.reduce((sum, line) => sum + Number(line.split(" ").at(-1)), 0);
  };
  const calls = (rpc) => metric("arbiter_calls_total", `rpc="${rpc}"`);
  return { address: bound, port: Number(bound.split(":").at(-1)), origin, signal, kill, closed, metric, calls };
}

export async function startBrowser(t) {
  const executablePath = process.env.PATH.split(path.delimiter)
    .map((folder) => path.join(folder, "chromium"))
    .find(existsSync);
  assert.ok(executablePath, "chromium is not on PATH");
  const { chromium } = await import("playwright-core");
  const browser = await chromium.launch({ executablePath });
  t.after(() => browser.close());
  return browser;
}

/** A request that makes the arbiter search, for about a second, whether White could still mate. */
export function slowFlagFall(number) {
  const rank = (digit) => ["1B6", "3B4", "5B2", "7B"][digit % 4];
  const fen = `BbK1kb2/b1p1p1p1/1pP1P1P1/1P6/8/${rank(number)}/${rank(number >> 2).toLowerCase()}/1B6 b - -`;
  return flagFall(fen, "RULESET_FIDE");
}

export function flagFall(fen, ruleset) {
  return { game: { fen, rules: { ruleset }, clock: { whiteRemaining: "60s", blackRemaining: "0s" } } };
}

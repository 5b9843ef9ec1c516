// Starts the real server and Chromium.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import path from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

export const ROOT = path.resolve(import.meta.dirname, "../..");

export async function startServer() {
  const binary = path.resolve(ROOT, process.env.ARBITER_BIN ?? "target/release/chess-arbiter");
  const server = spawn(binary, ["--listen", "127.0.0.1:0", "--log-format", "json"], {
    stdio: ["ignore", "ignore", "pipe"],
  });
  await once(server, "spawn");
  process.on("exit", () => server.kill("SIGINT"));
  const firstLine = await new Promise((resolve, reject) => {
    createInterface(server.stderr).once("line", resolve);
    server.once("close", (code) => reject(new Error(`${binary} exited with ${code}`)));
  });
  return { origin: `http://${JSON.parse(firstLine).address}`, stop: () => server.kill("SIGINT") };
}

export function startBrowser() {
  const executablePath = process.env.PATH.split(path.delimiter)
    .map((folder) => path.join(folder, "chromium"))
    .find(existsSync);
  if (!executablePath) throw new Error("chromium is not on PATH");
  return chromium.launch({ executablePath, args: ["--disable-lcd-text"] });
}

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { connect } from "@chess-arbiter/client";
import { startServer } from "./harness.js";

const folder = mkdtempSync(path.join(tmpdir(), "arbiter-tls-"));
after(() => rmSync(folder, { recursive: true }));

function issue(name, authority, names) {
  const [certFile, keyFile] = ["crt", "key"].map((ending) => path.join(folder, `${name}.${ending}`));
  const args = ["req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes"];
  args.push("-subj", `/CN=${name}`, "-out", certFile, "-keyout", keyFile);
  if (authority) {
    args.push("-CA", authority.certFile, "-CAkey", authority.keyFile);
    args.push("-addext", `subjectAltName=${names}`, "-addext", "basicConstraints=CA:FALSE");
  }
  execFileSync("openssl", args, { stdio: "pipe" });
  const flags = ["--tls-cert", certFile, "--tls-key", keyFile];
  return { certFile, keyFile, flags, cert: readFileSync(certFile), key: readFileSync(keyFile, "utf8") };
}

const authority = issue("authority");
const ca = authority.cert;
const plays = async (address, tls) => assert.equal((await connect(address, { tls }).newGame()).status.ply, 0);
const isRefused = (address, tls, message) => assert.rejects(plays(address, tls), { code: "UNAVAILABLE", message });

test("the server's certificate must be trusted, and have the name that was asked for", async (t) => {
  const { address, port } = await startServer(t, issue("named", authority, "DNS:localhost").flags);
  await plays(`https://localhost:${port}`, { ca });
  await plays(address, { ca, servername: "localhost" });
  await isRefused(`https://${address}`, undefined, /TLS failed: unable to verify/);
  await isRefused(`https://localhost:${port}`, undefined, /TLS failed: unable to verify/);
  await isRefused(address, { ca }, /does not match/);
  await isRefused(address, { ca, servername: "other.test" }, /does not match/);
});

test("under mutual TLS the client shows its certificate", async (t) => {
  const { flags } = issue("numbered", authority, "IP:127.0.0.1");
  const { address } = await startServer(t, [...flags, "--tls-client-ca", authority.certFile]);
  const { cert, key } = issue("client", authority, "DNS:client.test");
  await plays(address, { ca, cert, key });
  await isRefused(address, { ca }, /certificate required/);
});

test("an https address never falls back to plain HTTP", async (t) => {
  await isRefused(`https://${(await startServer(t)).address}`, undefined, /TLS failed/);
});

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import dns from "node:dns/promises";
import { once } from "node:events";
import { createServer } from "node:http";
import { describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { connect } from "@chess-arbiter/client";
import { slowFlagFall, startServer } from "./harness.js";

const E4 = { game: {}, move: "e4" };

async function play(arbiter, count = 1) {
  for (let played = 0; played < count; played++) assert.equal((await arbiter.applyMove(E4)).move.uci, "e2e4");
}

async function assertWithinASecond(answers) {
  const began = performance.now();
  await answers;
  const waited = performance.now() - began;
  assert.ok(waited < 1000, `${waited} ms`);
}

/** A stand-in for a balancer, which passes a call on unless `refusal` gives a status. */
async function startProxy(t, server, refusal) {
  const proxy = createServer(async (request, response) => {
    const status = refusal(request);
    if (status) return response.writeHead(status).end("<h1>No</h1>");
    const url = server.origin + request.url.replace("/chess", "");
    const body = request.method === "POST" ? Buffer.concat(await request.toArray()) : undefined;
    const answer = await fetch(url, { method: request.method, body });
    response.writeHead(answer.status).end(await answer.text());
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  t.after(() => proxy.close().closeAllConnections());
  return { proxy, origin: `http://127.0.0.1:${proxy.address().port}` };
}

describe("a call is answered within a second of the service's return", () => {
  test("at the same address", async (t) => {
    const server = await startServer(t);
    const arbiter = connect(server.address);
    await play(arbiter);
    await server.kill();
    const answers = Promise.all(Array.from({ length: 50 }, () => play(arbiter)));
    await sleep(3500);
    await startServer(t, [], server.address);
    await assertWithinASecond(answers);
  });

  test("at a new address, after its name had none", async (t) => {
    const old = await startServer(t);
    let addresses = ["127.0.0.1"];
    t.mock.method(dns, "lookup", async () => {
      if (addresses.length === 0) throw new Error("ENOTFOUND");
      return addresses.map((address) => ({ address }));
    });
    const arbiter = connect(`arbiter.test:${old.port}`);
    await play(arbiter);
    await old.kill();
    addresses = [];
    const answer = play(arbiter);
    await sleep(1000);
    await startServer(t, [], `127.0.0.2:${old.port}`);
    addresses = ["127.0.0.2"];
    await assertWithinASecond(answer);
  });

  test("behind a balancer", async (t) => {
    let [status, tries] = [503, 0];
    const { origin } = await startProxy(t, await startServer(t), () => ++tries && status);
    const answer = play(connect(`${origin}/chess/`));
    await sleep(1000);
    status = 502;
    await sleep(1500);
    status = undefined;
    await assertWithinASecond(answer);
    assert.ok(tries < 25, `${tries} tries`);
  });
});

test("calls are spread over a list of addresses, and over those of one name", async (t) => {
  const first = await startServer(t);
  const second = await startServer(t, [], `127.0.0.2:${first.port}`);
  const lookup = dns.lookup;
  const both = [{ address: "127.0.0.1" }, { address: "127.0.0.2" }];
  t.mock.method(dns, "lookup", async (name, options) => (name === "arbiter.test" ? both : lookup(name, options)));
  const addresses = [
    [first.origin, second.origin],
    ` ${first.address}, ${second.address}\n`,
    `arbiter.test:${first.port}`,
  ];
  for (const [index, address] of addresses.entries()) {
    await play(connect(address), 40);
    for (const server of [first, second]) assert.ok((await server.calls("ApplyMove")) >= 17 * (index + 1));
  }
});

for (const signal of ["SIGKILL", "SIGTERM", "SIGSTOP"]) {
  test(`no call is lost when one of two replicas gets ${signal}`, async (t) => {
    const flags = ["--drain-delay", "0s"];
    const [lost, kept] = [await startServer(t, flags), await startServer(t)];
    const arbiter = connect([lost.origin, kept.origin]);
    await play(arbiter, 4);
    const games = Array.from({ length: 8 }, (_, index) => sleep(index).then(() => play(arbiter, 100)));
    await sleep(10);
    lost.signal(signal);
    await Promise.all(games);

    await lost.kill();
    const back = await startServer(t, [], lost.address);
    for (let tries = 0; (await back.calls("ApplyMove")) === 0; tries++) {
      assert.ok(tries < 100, "the replica that came back gets no calls");
      await Promise.all([play(arbiter, 2), sleep(50)]);
    }
  });
}

test("a call that the service sheds is tried again", async (t) => {
  const server = await startServer(t, ["--max-calls", "1", "--call-timeout", "5m"]);
  const searcher = connect(server.origin, { timeoutMs: 60_000 });
  const search = assert.rejects(searcher.adjudicate(slowFlagFall(1)), { code: "CANCELLED" });
  while ((await server.metric("arbiter_calls_in_flight")) === 0) await sleep(5);
  const answer = play(connect(server.origin));
  while ((await server.metric("arbiter_calls_total", "UNAVAILABLE")) === 0) await sleep(5);
  searcher.close();
  await Promise.all([answer, search]);
  await assert.rejects(searcher.newGame(), { code: "CANCELLED", message: /closed/ });
});

test("a connection is kept, and replaced unnoticed once the other side has closed it", async (t) => {
  const { proxy, origin } = await startProxy(t, await startServer(t), () => undefined);
  const sockets = new Set();
  proxy.on("request", (request) => request.method === "POST" && sockets.add(request.socket));
  const arbiter = connect(origin);
  await play(arbiter, 20);
  assert.equal(sockets.size, 1);
  proxy.closeIdleConnections();
  await play(arbiter, 20);
  assert.equal(sockets.size, 2);
});

test("an idle connection is closed before a balancer would forget it", { timeout: 50_000 }, async (t) => {
  const { proxy, origin } = await startProxy(t, await startServer(t), () => undefined);
  proxy.keepAliveTimeout = 0;
  const closed = once(proxy, "request").then(([request]) => once(request.socket, "end"));
  await play(connect(origin));
  await closed;
});

test("an error says why there was no answer, and one that would recur is not retried", async (t) => {
  const server = await startServer(t);
  let [status, tries] = [403, 0];
  const { origin } = await startProxy(t, server, (request) => request.method === "POST" && ++tries && status);
  await assert.rejects(play(connect(origin)), { code: "PERMISSION_DENIED", message: /HTTP 403: "<h1>No/ });
  status = 200;
  await assert.rejects(play(connect(origin)), { code: "UNKNOWN", message: /something other than the arbiter/ });
  assert.equal(tries, 2);
  await server.kill();
  const refused = { code: "DEADLINE_EXCEEDED", message: new RegExp(`ECONNREFUSED ${server.address}`) };
  await assert.rejects(play(connect(server.origin, { timeoutMs: 500 })), refused);
});

test("a wrong address or timeout is refused at once", () => {
  for (const address of ["", undefined, [], "grpc://127.0.0.1:1", "127.0.0.1:port"]) {
    assert.throws(() => connect(address), /^TypeError: address: /);
  }
  assert.throws(() => connect("http://127.0.0.1:1", { tls: {} }), /must begin with https/);
  assert.throws(() => connect("127.0.0.1:1", { timeoutMs: Number.NaN }), /timeoutMs/);
});

test("a process ends once its calls have, with no close", async (t) => {
  const script = `import { connect } from "@chess-arbiter/client";
    const arbiter = connect(process.argv[1], { timeoutMs: Infinity });
    console.log((await Promise.all([arbiter.newGame(), arbiter.newGame()])).length);`;
  const args = ["--input-type=module", "--eval", script, (await startServer(t)).origin];
  const { stdout } = await promisify(execFile)("node", args, { cwd: import.meta.dirname, timeout: 15_000 });
  assert.equal(stdout, "2\n");
});

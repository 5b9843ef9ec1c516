import http from "node:http";
import https from "node:https";
import type { Rpc } from "../common/calls.js";
import type { Errand } from "./errand.js";
import type { Target } from "./target.js";

/** How long a replica may be silent, with a call in flight, before it is asked for a sign of life. */
const SILENCE_MS = 400;
const PROBE_TIMEOUT_MS = 1500;
/** Below the idle timeouts of the service and of most balancers, some of which forget a connection in silence. */
const IDLE_MS = 30_000;

export interface Answer {
  status: number;
  body: string;
}

/** Why a try got no answer. */
export interface Failure {
  error: NodeJS.ErrnoException;
  /** Whether it was TLS that refused, which waiting will not cure. */
  isLasting: boolean;
  at: number;
}

/** One address of the service: its connections, and whether it answers. */
export class Replica {
  isUp = true;
  failure: Failure | undefined;
  readonly #target: Target;
  readonly #host: string;
  readonly #onChange: () => void;
  /** Slow work has connections of its own, so that it cannot take all those of the moves. */
  readonly #agents: Record<"ruling" | "slow" | "probe", http.Agent>;
  readonly #inFlight = new Set<http.ClientRequest>();
  #heardAt = 0;

  constructor(target: Target, host: string, onChange: () => void) {
    this.#target = target;
    this.#host = host;
    this.#onChange = onChange;
    const agent = (options: http.AgentOptions) =>
      target.tls ? new https.Agent({ ...target.tls, ...options }) : new http.Agent(options);
    const kept = { keepAlive: true, timeout: IDLE_MS };
    this.#agents = {
      ruling: agent({ ...kept, maxSockets: 96 }),
      slow: agent({ ...kept, maxSockets: 16 }),
      probe: agent({}),
    };
  }

  get isBusy(): boolean {
    return this.#inFlight.size > 0;
  }

  /** One try of a call. It gives nothing if no whole answer came. */
  exchange(rpc: Rpc, isSlow: boolean, body: string, errand: Errand): Promise<Answer | undefined> {
    return new Promise((resolve) => {
      const content = rpc.method === "GET" && body === "{}" ? "" : body;
      const request = this.#request(this.#agents[isSlow ? "slow" : "ruling"], rpc.method, rpc.route, content);
      const finish = (answer?: Answer) => {
        if (!this.#inFlight.delete(request)) return false;
        errand.interrupt = undefined;
        resolve(answer);
        return true;
      };
      const fail = (error: Error) => {
        // A kept connection may have been closed as idle just as it was used. That says nothing of the replica.
        if (finish() && !request.reusedSocket) this.#fail(error, request);
      };
      this.#inFlight.add(request);
      errand.interrupt = () => finish() && request.destroy();
      request.on("error", fail).on("response", (response) => {
        const chunks: Buffer[] = [];
        response.on("error", fail).on("data", (chunk) => chunks.push(chunk));
        response.on("end", () => {
          this.#hear();
          finish({ status: response.statusCode ?? 0, body: Buffer.concat(chunks).toString() });
        });
      });
    });
  }

  /** Asks a replica that is down or silent for any answer. That tells a long search from a machine that is lost. */
  check(): void {
    const began = performance.now();
    if (this.isUp && !(this.isBusy && began - this.#heardAt > SILENCE_MS)) return;
    const probe = this.#request(this.#agents.probe, "GET", "/healthz");
    const timer = setTimeout(() => {
      const silence = new Error(`no answer in ${PROBE_TIMEOUT_MS} ms`);
      probe.destroy(silence);
      if (this.#heardAt > began) return;
      this.#fail(silence, probe);
      for (const request of this.#inFlight) request.destroy(silence).emit("error", silence);
    }, PROBE_TIMEOUT_MS).unref();
    probe.on("socket", (socket) => socket.unref()).on("close", () => clearTimeout(timer));
    probe.on("error", (error) => this.#heardAt < began && this.#fail(error, probe));
    probe.on("response", (response) => {
      this.#hear();
      response.resume();
    });
  }

  close(): void {
    for (const agent of Object.values(this.#agents)) agent.destroy();
  }

  #request(agent: http.Agent, method: string, route: string, body = ""): http.ClientRequest {
    const { tls, port, prefix } = this.#target;
    const headers = [...this.#target.headers, "content-length", String(Buffer.byteLength(body))];
    const options = { agent, host: this.#host, port, method, path: prefix + route, headers };
    return (tls ? https : http).request(options).end(body);
  }

  #hear(): void {
    this.#heardAt = performance.now();
    if (this.isUp) return;
    this.isUp = true;
    this.failure = undefined;
    this.#onChange();
  }

  #fail(error: NodeJS.ErrnoException, { socket }: http.ClientRequest): void {
    const isDistrusted = Boolean(socket && "authorizationError" in socket && socket.authorizationError);
    this.isUp = false;
    const isLasting = isDistrusted || /^(EPROTO$|ERR_SSL_)/.test(error.code ?? "");
    this.failure = { error, isLasting, at: performance.now() };
    this.#onChange();
  }
}

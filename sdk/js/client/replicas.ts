import dns from "node:dns/promises";
import { ArbiterError } from "../common/error.js";
import type { Errand } from "./errand.js";
import { Replica } from "./replica.js";
import type { Target } from "./target.js";

/** How often a replica that is down is tried. It bounds the wait after the service's return. */
const CHECK_MS = 250;
const LOOKUP_MS = 5000;

interface Name {
  target: Target;
  replicas: Map<string, Replica>;
  /** Infinity while a look-up is under way. */
  lookedUpAt: number;
  failure?: Error | undefined;
}

/** Every replica behind the caller's addresses. They are watched only while there are calls. */
export class Replicas {
  readonly #names: Name[];
  /** Those that DNS no longer lists, until their calls have ended. */
  readonly #leaving = new Set<Replica>();
  readonly #waiting = new Set<() => void>();
  #listed: Replica[] = [];
  #up: Replica[] = [];
  // Short-lived clients must not all begin with the same replica.
  #turn = Math.floor(Math.random() * 1000);
  #watch: NodeJS.Timeout | undefined;

  constructor(targets: Target[]) {
    this.#names = targets.map((target) => ({ target, replicas: new Map(), lookedUpAt: -Infinity }));
  }

  /** The next in turn of those that are up. */
  pick(): Replica | undefined {
    if (!this.#watch) {
      this.#watch = setInterval(() => this.#check(), CHECK_MS).unref();
      this.#lookUpWhatIsDue();
    }
    return this.#up[this.#turn++ % this.#up.length];
  }

  /** Waits for news of any replica. */
  changed(errand: Errand): Promise<void> {
    return new Promise((resolve) => {
      const wake = () => {
        this.#waiting.delete(wake);
        resolve();
      };
      this.#waiting.add(wake);
      errand.interrupt = wake;
    });
  }

  /** Why none is up. */
  get trouble(): string | undefined {
    if (this.#up.length > 0) return undefined;
    const errors = [...this.#listed.map((it) => it.failure?.error), ...this.#names.map((it) => it.failure)];
    return errors.find(Boolean)?.message.trim();
  }

  /** The error for a caller who would wait in vain. */
  get refusal(): ArbiterError | undefined {
    const lately = performance.now() - 2 * CHECK_MS;
    const refuses = ({ failure }: Replica) => failure?.isLasting && failure.at > lately;
    const isInVain = this.#listed.length > 0 && this.#listed.every(refuses);
    return isInVain ? new ArbiterError("UNAVAILABLE", `TLS failed: ${this.trouble}`) : undefined;
  }

  close(): void {
    clearInterval(this.#watch);
    for (const replica of [...this.#listed, ...this.#leaving]) replica.close();
  }

  #check(): void {
    this.#lookUpWhatIsDue();
    for (const replica of this.#leaving) {
      if (!replica.isBusy && this.#leaving.delete(replica)) replica.close();
    }
    const all = [...this.#listed, ...this.#leaving];
    for (const replica of all) replica.check();
    if (this.#waiting.size > 0 || all.some((it) => it.isBusy)) return;
    clearInterval(this.#watch);
    this.#watch = undefined;
  }

  #lookUpWhatIsDue(): void {
    const dueIfBefore = performance.now() - (this.#up.length > 0 ? LOOKUP_MS : 0);
    for (const name of this.#names) if (name.lookedUpAt < dueIfBefore) void this.#lookUp(name);
  }

  /** If DNS fails, the addresses that it last gave stay in use. */
  async #lookUp(name: Name): Promise<void> {
    name.lookedUpAt = Infinity;
    try {
      const found = await dns.lookup(name.target.hostname, { all: true });
      const replica = (host: string) => name.replicas.get(host) ?? new Replica(name.target, host, () => this.#update());
      const replicas = new Map(found.map(({ address }) => [address, replica(address)]));
      for (const [host, known] of name.replicas) if (!replicas.has(host)) this.#leaving.add(known);
      name.replicas = replicas;
      name.failure = undefined;
      this.#update();
    } catch (error) {
      name.failure = error as Error;
    }
    name.lookedUpAt = performance.now();
  }

  #update(): void {
    this.#listed = this.#names.flatMap((name) => [...name.replicas.values()]);
    this.#up = this.#listed.filter((replica) => replica.isUp);
    if (this.#up.length > 0 || this.refusal) for (const wake of this.#waiting) wake();
  }
}

import type { AgentOptions } from "node:https";
import { isIP } from "node:net";
import { createSecureContext } from "node:tls";
import { urlToHttpOptions } from "node:url";
import type { TlsOptions } from "./options.js";

/** An address as the caller gave it. Its host may stand for several replicas. */
export interface Target {
  hostname: string;
  port: number;
  prefix: string;
  /** Names and values in turn, which Node.js sends with less work than an object. */
  headers: string[];
  tls: AgentOptions | undefined;
}

export function readTarget(address: string, tls: TlsOptions | undefined): Target {
  const whole = address.includes("://") ? address : `${tls ? "https" : "http"}://${address}`;
  const url = URL.canParse(whole) ? new URL(whole) : undefined;
  if (!url || !["http:", "https:"].includes(url.protocol) || url.search) {
    throw new TypeError(`address: ${JSON.stringify(address)} is not like "http://127.0.0.1:50051"`);
  }
  const isSecure = url.protocol === "https:";
  if (tls && !isSecure) throw new TypeError(`address: with the option tls, ${url.origin} must begin with https://`);
  const { hostname, auth } = urlToHttpOptions(url);
  const headers = ["host", url.host, "content-type", "application/json"];
  if (auth) headers.push("authorization", `Basic ${Buffer.from(auth).toString("base64")}`);
  return {
    hostname: hostname ?? "",
    port: Number(url.port || (isSecure ? 443 : 80)),
    prefix: url.pathname.replace(/\/+$/, ""),
    headers,
    tls: isSecure ? agentOptions(hostname ?? "", tls ?? {}) : undefined,
  };
}

function agentOptions(hostname: string, { ca, cert, key, servername }: TlsOptions): AgentOptions {
  const [authorities, chain, privateKey] = [ca, cert, key].map((pem) => pem && Buffer.from(pem));
  return {
    secureContext: createSecureContext({ ca: authorities, cert: chain, key: privateKey }),
    // A connection is made to an IP address, so the name to check must be given.
    servername: servername ?? (isIP(hostname) ? "" : hostname),
  };
}

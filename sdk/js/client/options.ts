export interface ConnectOptions {
  /** How long a call may take, with all its retries. Unset is 10 seconds. */
  timeoutMs?: number | undefined;
  /** For a private authority or mutual TLS. An `https://` address needs nothing else. */
  tls?: TlsOptions | undefined;
}

export interface CallOptions {
  /** How long this call may take, with all its retries. Unset is the client's. */
  timeoutMs?: number | undefined;
  /** Ends the call as CANCELLED. */
  signal?: AbortSignal | undefined;
}

/** Certificates and keys are PEM. */
export interface TlsOptions {
  /** The authorities to trust. Unset is those that Node.js trusts. */
  ca?: string | Uint8Array;
  /** This client's certificate chain, for mutual TLS. */
  cert?: string | Uint8Array;
  /** The private key of `cert`. */
  key?: string | Uint8Array;
  /** The name that the server's certificate must have. Unset is the host in the address. */
  servername?: string;
}

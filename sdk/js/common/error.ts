import type { ErrorReason } from "./generated/messages.js";

/** The name of a gRPC status. */
export type ErrorCode =
  | "CANCELLED"
  | "UNKNOWN"
  | "INVALID_ARGUMENT"
  | "DEADLINE_EXCEEDED"
  | "NOT_FOUND"
  | "PERMISSION_DENIED"
  | "RESOURCE_EXHAUSTED"
  | "FAILED_PRECONDITION"
  | "OUT_OF_RANGE"
  | "UNIMPLEMENTED"
  | "INTERNAL"
  | "UNAVAILABLE"
  | "UNAUTHENTICATED";

type Unprefixed<Name> = Name extends `ERROR_REASON_${infer Rest}` ? Rest : never;
type Reason = Unprefixed<ErrorReason>;

interface Particulars {
  reason?: Reason | undefined;
  field?: string | undefined;
  localizedMessage?: string | undefined;
  message?: string;
}

const BRAND = Symbol.for("chess-arbiter.ArbiterError");

/** Why a call failed. The stored game is still good. A player's mistake is no error, but a `rejection` in the reply. */
export class ArbiterError extends Error {
  override readonly name = "ArbiterError";
  readonly code: ErrorCode;
  /** What is wrong, in a sentence for a developer. `message` is the field and this. */
  override readonly cause: string;
  /** The path to the field at fault, as the proto spells it, such as `game.moves[2]`. */
  readonly field: string | undefined;
  /** The arbiter's `ErrorReason`, such as "BAD_REQUEST". A failure of the network or of a proxy has none. */
  readonly reason: Reason | undefined;
  /** The cause for a player, in the request's language, if the player's own text is at fault. */
  readonly localizedMessage: string | undefined;

  constructor(code: ErrorCode, cause: string, { reason, field, localizedMessage, message }: Particulars = {}) {
    super(message ?? (field ? `${field}: ${cause}` : cause));
    this.code = code;
    this.cause = cause;
    this.field = field;
    this.reason = reason;
    this.localizedMessage = localizedMessage;
    Object.defineProperty(this, BRAND, {});
  }

  /** Each package has a copy of this class, and a `catch` must not depend on which of them answered. */
  static override [Symbol.hasInstance](value: unknown): value is ArbiterError {
    return value instanceof Error && BRAND in value;
  }
}

interface Detail {
  fieldViolations?: { field: string; description: string }[];
  reason?: Reason;
  message?: string;
}

/** Reads the `google.rpc.Status` that REST and the library give. Any other text gives `undefined`. */
export function readError(json: string): ArbiterError | undefined {
  try {
    const { status, message, details } = JSON.parse(json).error;
    const { fieldViolations, reason, message: localizedMessage }: Detail = Object.assign({}, ...details);
    const violation = fieldViolations?.[0];
    const particulars = { reason, field: violation?.field || undefined, localizedMessage, message };
    return status ? new ArbiterError(status, violation?.description ?? message, particulars) : undefined;
  } catch {
    return undefined;
  }
}

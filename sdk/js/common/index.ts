// What both packages export.

export type { Arbiter } from "./calls.js";
export { ArbiterError, type ErrorCode } from "./error.js";
export type * from "./generated/messages.js";

import { ArbiterError } from "./error.js";

/** A request as JSON. What JSON cannot say is refused, since it would arrive as a field that is not set. */
export function writeRequest(request: unknown = {}): string {
  let json: string | undefined;
  try {
    json = JSON.stringify(request);
  } catch (error) {
    throw invalid("", `it cannot be written as JSON: ${error instanceof Error ? error.message : error}`);
  }
  if (json === undefined) throw invalid("", "it must be an object");
  // A value that JSON cannot say becomes one of these, so most requests are spared the walk.
  if (json.includes("null") || json.includes("{}")) refuseLost(request, "");
  return json;
}

function refuseLost(value: unknown, path: string): void {
  if (typeof value === "number" && !Number.isFinite(value)) throw invalid(path, `${value} is not a finite number`);
  if (value instanceof Date && Number.isNaN(value.getTime())) throw invalid(path, "the Date is invalid");
  if (value instanceof Promise) throw invalid(path, "it is a Promise; await it first");
  if (value instanceof Map || value instanceof Set) throw invalid(path, "it must be a plain object or an array");
  if (typeof value !== "object" || value === null || "toJSON" in value) return;
  for (const [key, inner] of Object.entries(value)) {
    const name = key.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);
    refuseLost(inner, Array.isArray(value) ? `${path}[${key}]` : path ? `${path}.${name}` : name);
  }
}

function invalid(field: string, cause: string): ArbiterError {
  const message = `${field || "request"}: ${cause}`;
  return new ArbiterError("INVALID_ARGUMENT", cause, { reason: "BAD_REQUEST", field: field || undefined, message });
}

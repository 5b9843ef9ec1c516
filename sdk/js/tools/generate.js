// Writes the packages' types and their table of RPCs, from the proto.

import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import protobuf from "protobufjs";

const PROTO = path.resolve(import.meta.dirname, "../../../proto");
const OUTPUT = path.resolve(import.meta.dirname, "../common/generated");

/** @type {Record<string, string>} */
const SCALARS = { bool: "boolean", string: "string", bytes: "string" };
for (const name of ["int32", "uint32", "float", "double"]) SCALARS[name] = "number";

const root = new protobuf.Root();
root.resolvePath = (_, file) => (file.startsWith("google/") ? file : path.join(PROTO, file));
root.loadSync("chessarbiter/v1/service.proto", { alternateCommentMode: true }).resolveAll();
const service = root.lookupService("ArbiterService");
const declared = service.parent?.nestedArray ?? [];

/** @param {string} name */
const lowerFirst = (name) => name.replace(/^./, (letter) => letter.toLowerCase());

/** @param {{ comment: string | null }} item */
const doc = ({ comment }) => (comment ? `/** ${comment.replaceAll("*/", "*\\/").replaceAll("\n", " ")} */\n` : "");

/** @param {(protobuf.ReflectionObject | null)[]} types Messages, to which those that they hold are added. */
function withParts(types) {
  const found = new Set(types);
  for (const type of found) {
    if (type instanceof protobuf.Type) for (const field of type.fieldsArray) found.add(field.resolvedType);
  }
  return found;
}

const sent = withParts(service.methodsArray.map((method) => method.resolvedRequestType));
const received = withParts(service.methodsArray.map((method) => method.resolvedResponseType));

/**
 * A message that goes both ways has two types, since a request may leave out what a reply always has.
 * @param {protobuf.ReflectionObject} type
 * @param {boolean} isSent
 */
const nameOf = (type, isSent) =>
  isSent && type instanceof protobuf.Type && received.has(type) ? `${type.name}Input` : type.name;

/**
 * @param {protobuf.Field} field
 * @param {boolean} isSent
 */
function typeOf(field, isSent) {
  const type = field.resolvedType;
  let name = type ? nameOf(type, isSent) : SCALARS[field.type];
  if (!name) throw new Error(`${field.fullName}: no TypeScript type is known for ${field.type}`);
  if (type?.name === "Duration") name = "Duration";
  if (type?.name === "Timestamp") name = isSent ? "TimestampInput" : "Timestamp";
  // The replies of a chain have no game.
  if (field.parent?.name === "Reply" && type instanceof protobuf.Type && type.fields.game) {
    name = `Omit<${name}, "game"> & { game?: Game }`;
  }
  if (field.map) return `Record<string, ${name}>`;
  return field.repeated ? `${isSent ? "readonly " : ""}${name}[]` : name;
}

/**
 * A reply spells out every default, and has some messages whatever was asked.
 * @param {protobuf.Field} field
 */
function isAlwaysWritten(field) {
  if (field.repeated || field.map) return true;
  if (!(field.resolvedType instanceof protobuf.Type)) return !field.partOf;
  return /^((?!Batch)\w+Response\.(game|status)|Game\.rules|Ply\.move)$/.test(`${field.parent?.name}.${field.name}`);
}

/**
 * @param {protobuf.Type} type
 * @param {boolean} isSent
 */
function message(type, isSent) {
  const fields = type.fieldsArray.map((field) => {
    const [mark, unset] = isSent ? ["?", " | undefined"] : [isAlwaysWritten(field) ? "" : "?", ""];
    return `${doc(field)}${field.name}${mark}: ${typeOf(field, isSent)}${unset};\n`;
  });
  return `${doc(type)}export interface ${nameOf(type, isSent)} {\n${fields.join("")}}`;
}

/** @param {protobuf.ReflectionObject} item */
function declarations(item) {
  if (item instanceof protobuf.Enum) {
    const values = Object.keys(item.values).map((value) => JSON.stringify(value));
    return [`${doc(item)}export type ${item.name} = ${values.join(" | ")};`];
  }
  if (!(item instanceof protobuf.Type)) return [];
  return [...(received.has(item) ? [message(item, false)] : []), ...(sent.has(item) ? [message(item, true)] : [])];
}

const signatures = service.methodsArray.map((method) => {
  const summary = doc({ comment: method.comment?.replace(/\s+REST:.*/s, "") ?? null });
  const mark = method.resolvedRequestType?.fieldsArray.length && method.name !== "NewGame" ? "" : "?";
  return `${summary}${lowerFirst(method.name)}(request${mark}: ${method.requestType}): ${method.responseType};\n`;
});

const rpcs = service.methodsArray.map(({ name, comment }) => {
  const [, method, route] = comment?.match(/REST:\s+`(\w+) (\S+)`/) ?? [];
  if (!route) throw new Error(`the comment on ${name} gives no REST route`);
  const key = lowerFirst(name);
  return [key, { name, key, method, route, fitsInBatch: key in root.lookupType("Call").fields }];
});

const messages = [
  '/** Seconds, such as "180s" or "0.25s". */\nexport type Duration = string;',
  '/** RFC 3339, such as "2026-01-31T12:00:00.250Z". */\nexport type Timestamp = string;',
  "export type TimestampInput = Timestamp | Date;",
  ...declared.flatMap(declarations),
  `/** The RPCs. */\nexport interface Calls {\n${signatures.join("")}}`,
];
mkdirSync(OUTPUT, { recursive: true });
writeFileSync(path.join(OUTPUT, "messages.ts"), `${messages.join("\n\n")}\n`);
writeFileSync(
  path.join(OUTPUT, "rpcs.ts"),
  `export const RPCS = ${JSON.stringify(Object.fromEntries(rpcs), null, 2)};\n`,
);

// Writes a request as a curl command for a POSIX shell.

/** Linux refuses an argument over 128 KiB, and a UTF-16 unit can take three bytes. */
const LONGEST_ARGUMENT = 40_000;

/**
 * Within single quotes, only the single quote is special.
 * @param {string} text
 */
const quote = (text) => `'${text.replaceAll("'", "'\\''")}'`;

/**
 * @param {string} url
 * @param {object} [body]
 */
export function curlCommand(url, body) {
  const command = `curl ${quote(url)}`;
  if (!body) return command;
  const json = oneFieldPerLine(body);
  return json.length > LONGEST_ARGUMENT
    ? `${command} --data-binary @- <<'JSON'\n${json}\nJSON`
    : `${command} -d ${quote(json)}`;
}

/** @param {object} body */
function oneFieldPerLine(body) {
  const fields = Object.entries(body)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `  ${JSON.stringify(name)}: ${JSON.stringify(value)}`);
  return `{\n${fields.join(",\n")}\n}`;
}

/**
 * Returns undefined if `text` is invalid JSON. JSON.parse's error would quote `text`, which may come from a note.
 */
export function tryParseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Whether `text` is valid JSON, or fails only because it ends too early. */
function isJsonPrefix(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch (error) {
    const { message } = error as Error;
    const position = / at position (\d+)( \(line \d+ column \d+\))?$/.exec(message)?.[1];
    return message.startsWith('Unexpected end') || Number(position) >= text.length;
  }
}

/** Bisects for the longest valid prefix, because JSON.parse reports no position for an unexpected token. */
function findSyntaxErrorOffset(text: string): number {
  let [validLength, invalidLength] = [0, text.length + 1];
  while (invalidLength - validLength > 1) {
    const length = (validLength + invalidLength) >>> 1;
    if (isJsonPrefix(text.slice(0, length))) validLength = length;
    else invalidLength = length;
  }
  return validLength;
}

/** Formats `offset` as a line and a column, both from 1. */
export function formatTextLocation(text: string, offset: number): string {
  const lines = text.slice(0, offset).split(/\r\n?|\n/);
  return `line ${lines.length}, column ${lines[lines.length - 1].length + 1}`;
}

/** Describes the syntax error in `text`, the content of the hand-edited file `path`, without quoting it. */
export function describeJsonSyntaxError(
  path: string,
  text: string,
  remedy = 'check its commas, quotes and brackets, and that it has no comments',
): string {
  return `${path} is not valid JSON at ${formatTextLocation(text, findSyntaxErrorOffset(text))}; ${remedy}`;
}

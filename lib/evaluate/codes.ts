import { createOptionError } from '../runtime/arguments.js';

/** Removes periods, because hospitals also store 250.00 as 25000. */
function normalizeCode(code: string): string {
  return code.replaceAll('.', '').toUpperCase();
}

/** In a pattern, a trailing `*` matches any suffix, and so do trailing x's after the period, as in 250.xx. */
export function createCodeMatcher(patterns: string[]): (cell: string) => boolean {
  const exactCodes = new Set<string>();
  const prefixes: string[] = [];
  for (const pattern of patterns) {
    const [, code, wildcard] = /^([a-z\d]+(?:\.[a-z\d]*?)?)(\*|(?<=\.\d*)x+)?$/i.exec(pattern) ?? [];
    if (!code) throw createOptionError('codes', 'code patterns such as V58.67 or 250.*', pattern);
    if (wildcard) prefixes.push(normalizeCode(code));
    else exactCodes.add(normalizeCode(code));
  }
  return (cell) =>
    normalizeCode(cell)
      .split(/[^A-Z\d]+/)
      .some((code) => exactCodes.has(code) || prefixes.some((prefix) => code.startsWith(prefix)));
}

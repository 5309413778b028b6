const MAX_EDIT_DISTANCE = 2;

/** Whether at most `edits` insertions, deletions, substitutions or adjacent transpositions turn `a` into `b`. */
function isWithinEditDistance(a: string, b: string, edits: number): boolean {
  if (Math.abs(a.length - b.length) > edits) return false;
  let prefixLength = 0;
  while (prefixLength < a.length && a[prefixLength] === b[prefixLength]) prefixLength++;
  if (prefixLength === a.length || prefixLength === b.length) return true;
  if (edits === 0) return false;
  const matchSuffixes = (offsetA: number, offsetB: number): boolean =>
    isWithinEditDistance(a.slice(prefixLength + offsetA), b.slice(prefixLength + offsetB), edits - 1);
  const isTransposition = a[prefixLength] === b[prefixLength + 1] && a[prefixLength + 1] === b[prefixLength];
  return (
    matchSuffixes(1, 1) ||
    matchSuffixes(1, 0) ||
    matchSuffixes(0, 1) ||
    (isTransposition && matchSuffixes(2, 2))
  );
}

/**
 * Returns the edit distance between `a` and `b`, or undefined if they are not spelling variants. The distance
 * must be at most MAX_EDIT_DISTANCE and less than half of the longer length, since two edits turn any
 * two-letter string into any other.
 */
export function computeSpellingDistance(a: string, b: string): number | undefined {
  const maxDistance = Math.min(MAX_EDIT_DISTANCE, Math.ceil(Math.max(a.length, b.length) / 2) - 1);
  if (!isWithinEditDistance(a, b, maxDistance)) return undefined;
  return [0, 1, 2].find((edits) => isWithinEditDistance(a, b, edits));
}

/** Parses text in which `{TYPE:value}` marks an identifier. */
export function parseMarkedText(markedText) {
  const spans = [];
  let removedLength = 0;
  const text = markedText.replace(/\{([A-Z_]+):([^}]*)\}/g, (match, type, value, offset) => {
    const start = offset - removedLength;
    spans.push({ type, start, end: start + value.length });
    removedLength += match.length - value.length;
    return value;
  });
  return { text, spans };
}

/** The inverse of `parseMarkedText`. */
export function formatMarkedText(text, spans) {
  return spans.reduceRight(
    (result, { type, start, end }) =>
      `${result.slice(0, start)}{${type}:${text.slice(start, end)}}${result.slice(end)}`,
    text,
  );
}

export function formatJsonLines(rows) {
  return rows.map((row) => `${JSON.stringify(row)}\n`).join('');
}

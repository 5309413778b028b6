/**
 * The limit of Unicode's stream-safe text format. Normalization sorts each run of combining marks in quadratic
 * time, and no language needs a longer run.
 */
const MAX_MARK_RUN = 30;
/** U+FF9E and U+FF9F are letters that NFKC converts to combining marks. */
const MARK = String.raw`[\p{M}\uff9e\uff9f]`;
const FULL_MARK_RUN = new RegExp(`${MARK}{${MAX_MARK_RUN}}(?=${MARK})`, 'gu');

/** `text.normalize(form)` in linear time: a run of over 30 combining marks is normalized 30 at a time. */
export function normalizeUnicode(text: string, form: 'NFC' | 'NFKC'): string {
  if (text.length <= MAX_MARK_RUN) return text.normalize(form);
  let [normalized, start] = ['', 0];
  for (const match of text.matchAll(FULL_MARK_RUN)) {
    const end = match.index + match[0].length;
    normalized += text.slice(start, end).normalize(form);
    start = end;
  }
  return normalized + text.slice(start).normalize(form);
}

/** A span of a note with its sentence, on one line. */
export interface SentenceExcerpt {
  before: string;
  match: string;
  after: string;
}

/** In characters, on each side of a match. */
const MAX_CONTEXT_LENGTH = 140;
const SENTENCE_END =
  /(?<=[\p{L}\p{N})\]]{2}[.!?])\s+(?!\p{Ll})|\n\s*\n|\n(?=\s*(?:[-*#•]|\d+[.)])\s|[\p{Lu}\p{Lo}][^\n:]{1,30}:)/u;

/**
 * Returns the sentence that contains [start, end), on one line. A long sentence is truncated at a word
 * boundary.
 */
export function extractSentence(text: string, start: number, end: number): SentenceExcerpt {
  const precedingSentences = text.slice(Math.max(0, start - MAX_CONTEXT_LENGTH), start).split(SENTENCE_END);
  // Includes the match's last characters, which SENTENCE_END needs to detect a period directly after the match.
  const lookbehindLength = Math.min(2, end - start);
  const followingSentences = text.slice(end - lookbehindLength, end + MAX_CONTEXT_LENGTH).split(SENTENCE_END);
  let [before, after] = [
    precedingSentences[precedingSentences.length - 1],
    followingSentences[0].slice(lookbehindLength),
  ];
  if (precedingSentences.length === 1 && start > MAX_CONTEXT_LENGTH) before = before.replace(/^\S*/, '…');
  if (followingSentences.length === 1 && end + MAX_CONTEXT_LENGTH < text.length)
    after = after.replace(/\S*$/, '…');
  const collapseWhitespace = (part: string): string => part.replace(/\s+/g, ' ');
  return {
    before: collapseWhitespace(before).trimStart(),
    match: collapseWhitespace(text.slice(start, end)),
    after: collapseWhitespace(after).trimEnd(),
  };
}

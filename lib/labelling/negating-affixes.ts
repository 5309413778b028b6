// Affixes that negate a word and are written as one with it: "nonsmoker", "afebrile", "painless".

/** In the order of their cue ids. Each pattern matches the words that can take the affix. */
const AFFIXES: { text: string; isSuffix?: true; pattern: RegExp }[] = [
  { text: 'non', pattern: /^[a-z]{3,}$/ },
  { text: 'never', pattern: /^[a-z]{3,}(?:ers?|ed)$/ },
  // "Un" negates an adjective or a participle, but reverses a verb.
  { text: 'un', pattern: /^[a-z]{2,}(?:ed|ing|ive|[ai]ble|al|ic|ous|ful|[ae]nt|thy|ady|ell|afe)$/ },
  // These two begin too many unrelated words for a rule: "atrial", "apical", "anemic".
  {
    text: 'a',
    pattern:
      /^(?:febril(?:e|es)?|pyre(?:xial|tic)|symptomatic|sintomatic[oa]s?|traumatic|cyanotic|reflexic|vascular)$/,
  },
  { text: 'an', pattern: /^(?:icteric[oa]?|ovulatory)$/ },
  { text: 'less', isSuffix: true, pattern: /^[a-z]{4,}$/ },
  { text: 'free', isSuffix: true, pattern: /^[a-z]{4,}$/ },
];

export const AFFIX_TEXTS = AFFIXES.map(({ text }) => text);

/**
 * Calls `visit` with each negated form of `words`, and the index of its affix in AFFIX_TEXTS. Each word is followed by
 * a space. A prefix joins the first word, and a suffix the last.
 */
export function visitNegatedForms(words: string, visit: (negatedWords: string, affix: number) => void): void {
  const firstWord = words.slice(0, words.indexOf(' '));
  const lastWord = words.slice(words.lastIndexOf(' ', words.length - 2) + 1, -1);
  AFFIXES.forEach(({ text, isSuffix, pattern }, affix) => {
    if (pattern.test(isSuffix ? lastWord : firstWord))
      visit(isSuffix ? `${words.slice(0, -1)}${text} ` : text + words, affix);
  });
}

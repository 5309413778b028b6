// Prints data/noun-lemmas.txt: every word that wink-lemmatizer changes. data/README.md gives the format.

import { createRequire } from 'node:module';
import lemmatizer from 'wink-lemmatizer';

const requireDependency = createRequire(import.meta.resolve('wink-lemmatizer'));
/** The inverses of the lemmatizer's rules. */
const INFLECTIONS = [
  [/$/, 's'],
  [/$/, 'es'],
  [/s$/, 'zes'],
  [/f$/, 'ves'],
  [/man$/, 'men'],
  [/y$/, 'ies'],
];

const forms = new Set([
  ...Object.keys(requireDependency('wink-lexicon/src/wn-noun-exceptions.js')),
  ...Object.keys(requireDependency('wink-lexicon/src/wn-words.js')).flatMap((word) =>
    INFLECTIONS.map(([ending, replacement]) => word.replace(ending, replacement)),
  ),
]);
const lines = [...forms].flatMap((form) => {
  const lemma = lemmatizer.noun(form);
  return lemma === form ? [] : lemma === form.slice(0, -1) ? form : `${form}\t${lemma}`;
});
console.log(lines.sort().join('\n'));

import { readFileSync } from 'node:fs';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import lemmatizer from 'wink-lemmatizer';
import { findNounLemma } from '../../dist/text/lemmas.js';

const test = suite('lemmas');

test('the table agrees with wink-lemmatizer on common words and their inflections', () => {
  const commonWords = readFileSync(new URL('../../data/common-words.txt', import.meta.url), 'utf8').split(
    '\n',
  );
  const words = commonWords.flatMap((word, i) =>
    i % 5 > 0
      ? word
      : ['', 's', 'es', 'ies', 'ves', 'zes', 'en'].flatMap((end) => [word + end, word.slice(0, -1) + end]),
  );
  words.push('Fevers', 'mice mouse', 'constructor', 'סוכרת');
  assert.equal(
    words.filter((word) => findNounLemma(word) !== lemmatizer.noun(word)),
    [],
  );
  assert.equal(['fevers', 'emboli', 'arteries'].map(findNounLemma), ['fever', 'embolus', 'artery']);
});

test.run();

import { stringify } from 'csv-stringify/sync';
import * as fc from 'fast-check';
import { count } from 'lexitail';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';

const test = suite('count, against a reference tokenizer');

/** Reference implementation of the `paper` tokenizer, with one regular expression per rule. */
function tokenizeWithRegexes(note) {
  return note
    .replace(/\[\*\*[\s\S]*?\*\*\]|_{3,}/g, ' ')
    .split(/(?:\p{White_Space}|[^ -\u{10ffff}])+/u)
    .map((chunk) =>
      chunk
        .toLowerCase()
        .normalize('NFC')
        .replace(/[^\p{L}\p{M}\p{N}]/gu, ''),
    )
    .filter((word) => word !== '')
    .map((word) => (/^\p{N}+$/u.test(word) ? 'digit' : word.replace(/\p{N}/gu, 'D')));
}

const character = fc
  .string({ unit: 'binary', minLength: 1, maxLength: 1 })
  .filter((candidate) => !'[*'.includes(candidate));
const commonFragment = fc.constantFrom(
  ...'aZ09 \n",._-/ΣİßÅé²٣ש\u0301\u00a0\u2028\u3000\u0085😀',
  '___',
  '[**a 1**]',
  'Long'.repeat(5),
);
const note = fc.string({
  unit: fc.oneof({ arbitrary: commonFragment, weight: 5 }, character),
  maxLength: 150,
  size: 'max',
});

test('matches the reference on arbitrary Unicode text', async () => {
  const assertMatchesReference = async (notes) => {
    const expected = new Map();
    for (const word of ['x', ...notes].flatMap(tokenizeWithRegexes))
      expected.set(word, (expected.get(word) ?? 0) + 1);
    const csv = stringify([['id', 'text'], ...['x', ...notes].entries()], { quoted: true });
    const [{ words, counts }] = (await count(Buffer.from(csv), { sections: 'none' })).datasets;
    assert.equal(words.map((word, i) => [word, counts[i]]).sort(), [...expected].sort());
  };
  await fc.assert(fc.property(fc.array(note), assertMatchesReference), { seed: 1, numRuns: 100 });
});

test.run();

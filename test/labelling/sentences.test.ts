import { readFileSync } from 'node:fs';
import { findMentions } from 'lexitail/mine';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';

const test = suite('contexts of invented sentences');

const NON_AFFIRMING_FLAGS = ['negated', 'possible', 'hypothetical', 'family'];

/** `expected` is a flag, "affirmed", "current" (affirmed and not historical) or "no match". */
function isExpected(mention, expected) {
  if (!mention) return expected === 'no match';
  const isAffirmed = !NON_AFFIRMING_FLAGS.some((flag) => mention[flag]);
  if (expected === 'affirmed') return isAffirmed;
  if (expected === 'current') return isAffirmed && !mention.historical;
  return mention[expected] === true && !(expected === 'possible' && mention.negated);
}

// The sentences and their expected results are model-labelled.
const rows = readFileSync(new URL('sentences.jsonl', import.meta.url), 'utf8')
  .trim()
  .split('\n')
  .map(JSON.parse);

for (const [kind, group] of Map.groupBy(rows, ([kind]) => kind)) {
  test(kind, () => {
    const failures = group.filter(
      ([, text, term, expected]) => !isExpected(findMentions(text, { terms: [term] })[0], expected),
    );
    assert.equal(failures, []);
  });
}

test.run();

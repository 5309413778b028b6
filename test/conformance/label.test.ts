import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { findMentions } from 'lexitail/mine';
import * as assert from 'uvu/assert';
import { createConformanceSuite, getReferencePath } from '../support/reference.ts';

const test = createConformanceSuite('context');

/** Selects a third of the sentences. Do not inspect them when changing a rule. */
function isHeldOut({ text }) {
  return createHash('sha256').update(text.toLowerCase().trim().split(/\s+/).join(' ')).digest()[0] % 3 === 0;
}

function computeF1(cases, flag) {
  const truePositives = cases.filter((testCase) => testCase[flag] && testCase.mention?.[flag]).length;
  const errors = cases.filter((testCase) => testCase[flag] !== (testCase.mention?.[flag] ?? false)).length;
  return (2 * truePositives) / (2 * truePositives + errors);
}

/** Each row's concept is the only term. */
function labelHeldOutRows(name, options) {
  const lines = readFileSync(getReferencePath(`data/negation/${name}.jsonl`), 'utf8')
    .trim()
    .split('\n');
  return lines
    .map((line) => JSON.parse(line))
    .filter(isHeldOut)
    .map((row) => {
      const overlapsTerm = ({ start, end }) => start < row.start + row.term.length && end > row.start;
      const hasWords = /[\p{L}\p{N}]/u.test(row.term);
      return {
        ...row,
        mention: hasWords
          ? findMentions(row.text, { terms: [row.term], ...options }).find(overlapsTerm)
          : undefined,
      };
    });
}

for (const [name, options, minF1ByFlag] of [
  ['context-kit', {}, { negated: 0.975, historical: 0.8 }],
  ['nubes', { language: 'es' }, { negated: 0.9, possible: 0.75 }],
]) {
  test(`F1 on the held-out third of ${name}`, () => {
    const cases = labelHeldOutRows(name, options);
    for (const [flag, minF1] of Object.entries(minF1ByFlag)) {
      const f1 = computeF1(cases, flag);
      assert.ok(f1 >= minF1, `${flag}: F1 is ${f1}`);
    }
  });
}

test.run();

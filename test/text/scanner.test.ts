import * as fc from 'fast-check';
import { count, simulateNotes, tokens } from 'lexitail';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';

const test = suite('scanner');

/** The documented definition of white space, and that of placeholders in ASCII text. */
const SPACE = /(?:[\p{White_Space}\0- ]|\u200b(?![^\0-\u023f]))+/u;
const PLACEHOLDER = /\[\*\*[\s\S]{0,197}?\*\*\]|_{3,}/g;

async function runOnEachInstructionSet(operation) {
  using _restoreSimd = { [Symbol.dispose]: () => delete process.env.LEXITAIL_SIMD };
  const results = [];
  for (const limit of ['avx512', 'avx2', 'baseline']) {
    process.env.LEXITAIL_SIMD = limit;
    results.push(await operation());
  }
  return results;
}

const createTextArbitrary = (...parts) =>
  fc.array(fc.oneof(...parts), { maxLength: 120, size: 'max' }).map((list) => list.join(''));

test('chunks are the runs between any white space', async () => {
  const spaces = fc.constantFrom(
    ...' \n\t\r\0\u0085\u00a0\u1680\u2003\u2028\u202f\u205f\u3000\u200b\u3001\u00a9',
  );
  const property = fc.property(
    createTextArbitrary(spaces, fc.string({ unit: 'binary', maxLength: 3 }), fc.constant('x'.repeat(70))),
    (text) => {
      assert.equal(tokens(text, { tokenizer: 'whitespace' }), text.split(SPACE).filter(Boolean));
    },
  );
  await runOnEachInstructionSet(() => fc.assert(property, { seed: 1, numRuns: 200 }));
});

test('placeholders are found at every alignment', async () => {
  const parts = fc.constantFrom('[**', '**]', '[', '*', ']', '_', '__', ' ', '\n', 'Ab', 'y'.repeat(31));
  const property = fc.property(createTextArbitrary(parts), (text) => {
    assert.equal(
      tokens(text, { tokenizer: (chunk) => [chunk] }),
      text.replace(PLACEHOLDER, ' ').split(SPACE).filter(Boolean),
    );
  });
  await runOnEachInstructionSet(() => fc.assert(property, { seed: 2, numRuns: 300 }));
});

test('counts are the same on each instruction set and thread count', async () => {
  const notes = [...simulateNotes({ notes: 150 })];
  const [widest, baseline] = await runOnEachInstructionSet(() => count(notes, { threads: 1 }));
  assert.ok(widest.datasets[0].words.length > 5000);
  for (const other of [baseline, await count(notes, { threads: 2 }), await count(notes, { threads: 7 })]) {
    assert.is(JSON.stringify(other), JSON.stringify(widest));
  }
});

test.run();

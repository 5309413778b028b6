import { readFileSync } from 'node:fs';
import { perplexity, trainNgramModel } from 'lexitail';
import * as assert from 'uvu/assert';
import { computePerplexity, readArpaEntries, scoreNote, trainModelFile } from '../ngram/oracle.ts';
import { assertNear } from '../support/assert.ts';
import { createConformanceSuite, getReferencePath } from '../support/reference.ts';

const test = createConformanceSuite('n-grams');

for (const fixtureName of ['toy0', 'toy1']) {
  test(`${fixtureName} gives KenLM's model, and KenLM's file loads`, async () => {
    const [text, arpa] = ['txt', 'arpa'].map((extension) =>
      getReferencePath('data/kneser-ney', `${fixtureName}.${extension}`),
    );
    const [actual, expected] = [await trainModelFile(text, { lines: true }), arpa].map(readArpaEntries);
    assert.equal([...actual.keys()].sort(), [...expected.keys()].sort());
    for (const [ngram, logs] of expected)
      for (const i of [0, 1]) assertNear(actual.get(ngram)[i], logs[i], 1e-6, ngram);

    const expectedPerplexity = computePerplexity(scoreNote(expected, ['b', 'a', 'z', 'a', 'b', 'b']));
    assertNear((await perplexity(arpa, [{ text: 'b a z a b b' }])).perplexity, expectedPerplexity, 1e-5);
  });
}

test("perplexities on OHSUMED match KenLM's", async () => {
  const lines = readFileSync(getReferencePath('data/english/ohsumed.jsonl'), 'utf8').trim().split('\n');
  const rows = lines.map((line) => ({ text: JSON.parse(line).text.toLowerCase() }));
  for (const [order, expectedAll, expectedKnown] of [
    [3, 546.35, 386.37],
    [5, 536.64, 379.52],
  ]) {
    using model = await trainNgramModel(rows.slice(0, 12_000), { order, tokenizer: 'whitespace' });
    const result = await perplexity(model, rows.slice(12_000));
    assert.equal([result.tokens, result.unknown], [363_898, 14_321]);
    assertNear(result.perplexity / expectedAll, 1, 1e-4);
    assertNear(result.perplexityKnown / expectedKnown, 1, 1e-4);
  }
});

test.run();

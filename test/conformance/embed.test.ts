import { readFileSync } from 'node:fs';
import { embed, readEmbedding } from 'lexitail/mine';
import * as assert from 'uvu/assert';
import { createModelPath } from '../embedding/models.ts';
import { createConformanceSuite, getReferencePath } from '../support/reference.ts';

const test = createConformanceSuite('embed');

function computeCosine(a, b) {
  const computeDotProduct = (x, y) => x.reduce((sum, value, i) => sum + value * y[i], 0);
  return computeDotProduct(a, b) / Math.sqrt(computeDotProduct(a, a) * computeDotProduct(b, b));
}

function computeCentredRanks(values) {
  return values.map((value) => values.reduce((rank, other) => rank + Math.sign(value - other), 0));
}

test('cosines agree with the UMNSRS similarity ratings about as well as those of gensim', async () => {
  const out = createModelPath();
  await embed(
    ['ohsumed', 'medquad'].map((name) => getReferencePath('data', 'english', `${name}.jsonl`)),
    { out },
  );
  const model = await readEmbedding(out);
  const pairs = readFileSync(getReferencePath('data', 'word-similarity', 'UMNSRS-sim.txt'), 'utf8')
    .split('\n')
    .map((line) => line.toLowerCase().split('\t'))
    .filter(([a, b]) => b && model.vector(a) && model.vector(b));
  const cosines = pairs.map(([a, b]) => computeCosine(model.vector(a), model.vector(b)));
  const spearman = computeCosine(
    computeCentredRanks(cosines),
    computeCentredRanks(pairs.map(([, , rating]) => Number(rating))),
  );
  console.log(`Spearman ${spearman.toFixed(3)} on ${pairs.length} pairs`);
  assert.ok(pairs.length > 250 && spearman > 0.47, `${spearman} on ${pairs.length} pairs`);
});

test.run();

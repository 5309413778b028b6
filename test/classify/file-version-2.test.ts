import { crc32 } from 'node:zlib';
import * as fc from 'fast-check';
import { predict, train } from 'lexitail/mine';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { assertNear, assertRejects } from '../support/assert.ts';
import { createTempFile } from '../support/files.ts';

const test = suite('classifier files of version 2');

/** Follows docs/classifier-file.md, without the library's writer. */
function createClassifierFile(fields, features, parameters) {
  const lexicon = { categories: { gout: { terms: ['gout'] } } };
  const header = { format: 'lexitail-classifier', version: 2, category: 'gout', lexicon, ...fields };
  const bytes = Buffer.concat([
    Buffer.from(`${JSON.stringify({ ...header, featureBytes: features.length })}\n${features}`),
    Buffer.from(Float64Array.from(parameters).buffer),
  ]);
  return createTempFile('model', Buffer.concat([bytes, Buffer.from(Uint32Array.of(crc32(bytes)).buffer)]));
}

const getProbability = async (model, note) =>
  (await Array.fromAsync(predict([note], { model })))[0].probability;
const computeSigmoid = (logOdds) => 1 / (1 + Math.exp(-logOdds));

test('an anchor classifier gives g / c times h', async () => {
  const model = createClassifierFile({ learner: 'anchor' }, 'podagra\n', [2, -2, 0.8, 3, -2]);
  assertNear(await getProbability(model, { text: 'podagra' }), (0.5 / 0.8) * computeSigmoid(1), 1e-6);
});

test('an SVM adds its words, its valence and its covariates', async () => {
  const createSvm = (weights) =>
    createClassifierFile(
      { learner: 'svm', covariates: [{ column: 'age', breaks: [50], weights }] },
      'podagra\ntoe\n\n\nwell\n\nsore\n',
      [2, ...[4, 1], ...[-0.1, 0.2], -3, ...[3, 1]],
    );
  const note = { text: 'podagra toe sore today', age: 60 };
  const logOdds = (4 + 1) / Math.sqrt(3 + 1) + 0.2 * (20 / 4) - 3 + 0.25;
  assertNear(await getProbability(createSvm([0, -1, 0.25]), note), computeSigmoid(logOdds), 1e-6);
  await assertRejects(getProbability(createSvm([0, -1]), note), 'BAD_FORMAT', /header/);
});

test('an SVM with mutated parameters yields a probability or a LexitailError', async () => {
  const notes = Array.from({ length: 40 }, (_, i) => ({
    y: i % 2,
    text: `${i % 2 ? 'podagra' : 'cough'} ${i}`,
  }));
  const options = { labelColumn: 'y', features: ['words', 'topics'], topics: 2, iterations: 5 };
  const { classifier } = await train(notes, options);
  const outcomes = new Set();
  const property = fc.property(
    fc.nat(classifier.parameters.length - 1),
    fc.nat(255),
    async (offset, value) => {
      const model = { ...classifier, parameters: Uint8Array.from(classifier.parameters).with(offset, value) };
      const [result] = await Promise.allSettled([getProbability(model, notes[1])]);
      outcomes.add(result.status);
      if (result.status === 'fulfilled') assert.ok(result.value >= 0 && result.value <= 1, `${result.value}`);
      else assert.is(result.reason.name, 'LexitailError', result.reason.stack);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 60 });
  assert.equal([...outcomes].sort(), ['fulfilled', 'rejected']);
});

test.run();

import { count, distribution, fit, simulateNotes } from 'lexitail';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import * as z from 'zod';
import { stabilityOptions } from '../../dist/analysis/options.js';
import { measureStability } from '../../dist/analysis/stability/stability.js';
import { encodeCorpus } from '../../dist/corpus/encode.js';
import { fitSchema } from '../../dist/fit/options.js';
import { corpusOptions } from '../../dist/ingest/options.js';
import { Task } from '../../dist/runtime/task.js';
import { createVariant } from '../../dist/text/variants.js';
import { assertNear } from '../support/assert.ts';

const schema = z.object({ ...corpusOptions, ...fitSchema.shape, ...stabilityOptions });

function runStability(notes, overrides = {}, group = undefined) {
  const options = schema.parse({ subsamples: 5, ...overrides });
  return Task.run(options, async (task) => {
    const corpus = await encodeCorpus(task, notes, options, {
      tokenizer: createVariant({ tokenizer: 'whitespace' }),
    });
    using _corpusHandle = corpus.handle;
    return await measureStability(task, corpus, options, group);
  });
}

const notes = [...simulateNotes({ notes: 64 })].map(({ TEXT }, i) => ({
  text: TEXT,
  ward: i < 16 ? 'a' : 'b',
}));

test('the largest size is the fit of the whole corpus', async () => {
  const { sizes } = await runStability(notes, { minCount: 2 });
  const { counts } = (await count(notes, { tokenizer: 'whitespace' })).datasets[0];
  const {
    powerLaw: { alpha, xmin, nTail },
    ranking,
  } = await fit(counts, { minCount: 2, bootstraps: 0 });
  assert.equal(
    sizes.map((size) => [size.notes, size.fits.length]),
    [
      [4, 5],
      [8, 5],
      [16, 5],
      [32, 5],
      [64, 1],
    ],
  );
  assert.equal(sizes[4].fits, [{ alpha, xmin, nTail, best: ranking[0].model }]);
  assert.is(
    sizes[4].tokens,
    counts.reduce((sum, count) => sum + count),
  );
  const sorted = sizes[0].fits.map((subsampleFit) => subsampleFit.alpha).sort((a, b) => a - b);
  assert.equal(sizes[0].alpha, { lowest: sorted[0], median: sorted[2], highest: sorted[4] });
  assert.ok(sorted[0] < sorted[4]);
});

test('a subsample draws whole notes without replacement', async () => {
  // No two notes share a word and all have the same counts, so any k of them have k times one spectrum.
  const counts = await distribution('power-law', { alpha: 2.5 }).draw(60);
  const disjointNotes = Array.from({ length: 32 }, (_, note) => ({
    text: Array.from(counts, (count, word) => `n${note}w${word} `.repeat(count)).join(''),
  }));
  const { alpha } = (await fit(counts, { xmin: 1, bootstraps: 0 })).powerLaw;
  const { sizes } = await runStability(disjointNotes, { xmin: 1 });
  assert.is(sizes.length, 5);
  for (const size of sizes) {
    assert.ok(size.fits.every(({ nTail }) => nTail === 60 * size.notes));
    assertNear(size.alpha.lowest, alpha, 1e-9);
    assertNear(size.alpha.highest, alpha, 1e-9);
  }
});

test('the result depends on the seed and the group, and not on the thread count', async () => {
  const baseline = await runStability(notes, { threads: 1 });
  assert.equal(await runStability(notes, { threads: 7 }), baseline);
  assert.not.equal(await runStability(notes, { seed: 2 }), baseline);
  assert.equal(await runStability(notes, { groupBy: 'ward' }, 0), await runStability(notes.slice(0, 16)));
});

test("half-samples estimate the spread of α between independent corpora, and keep a patient's notes together", async () => {
  const ranks = distribution('power-law', { alpha: 1.1 }, { xmax: 3000 });
  const createNotes = async (seed) => {
    const words = Array.from(await ranks.draw(100 * 80, { seed }), (rank) => `w${rank}`);
    return Array.from({ length: 100 }, (_, i) => ({
      patient_id: `p${i}`,
      text: words.slice(80 * i, 80 * i + 80).join(' '),
    }));
  };
  const alphas = [];
  for (let seed = 1; seed <= 100; seed++) {
    const counts = Map.groupBy(await ranks.draw(100 * 80, { seed }), (rank) => rank)
      .values()
      .map(({ length }) => length);
    alphas.push((await fit([...counts], { xmin: 1, bootstraps: 0, ranking: false })).powerLaw.alpha);
  }
  const mean = alphas.reduce((sum, alpha) => sum + alpha) / alphas.length;
  const spread = Math.sqrt(alphas.reduce((sum, alpha) => sum + (alpha - mean) ** 2, 0) / (alphas.length - 1));
  const rows = await createNotes(1);
  const { halfSample } = await runStability(rows, { xmin: 1, subsamples: 2 });
  assert.ok(
    halfSample.standardError > spread / 1.7 && halfSample.standardError < spread * 1.7,
    `${halfSample.standardError} against ${spread}`,
  );
  // Student's t with 50 degrees of freedom.
  assertNear(halfSample.interval[1], alphas[0] + 2.0086 * halfSample.standardError, 1e-5);

  const splitRows = rows.flatMap(({ patient_id, text }) => {
    const words = text.split(' ');
    return [words.slice(0, 30), words.slice(30)].map((part) => ({ patient_id, text: part.join(' ') }));
  });
  assert.equal((await runStability(splitRows, { xmin: 1, subsamples: 2 })).halfSample, halfSample);
  assert.is((await runStability(rows.slice(0, 9), { xmin: 1, subsamples: 2 })).halfSample, null);
});

test('sizes with too few values to fit are omitted', async () => {
  const { sizes } = await runStability([{ text: 'a b' }, { text: 'a c' }]);
  assert.equal(
    sizes.map((size) => size.notes),
    [2],
  );
});

test.run();

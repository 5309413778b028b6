import { analyze, count, fit, simulateNotes, spectrumOf } from 'lexitail';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { assertRejects } from '../support/assert.ts';

const test = suite('analyze');
const notes = [...simulateNotes({ notes: 120 })];
const fastOptions = { bootstraps: 20 };

test('the error for a misspelt option names it', () =>
  assertRejects(analyze(notes, { xmn: 1 }), 'BAD_OPTION', /no option xmn/));

test('fits the words with a count of at least 2, in the whole notes and five sections', async () => {
  const { datasets } = await analyze(notes, fastOptions);
  assert.equal(
    datasets.map(({ section }) => section),
    [
      'all',
      'allergies',
      'family-history',
      'history-of-present-illness',
      'past-medical-history',
      'social-history',
    ],
  );
  const spectrum = spectrumOf((await count(notes)).datasets[1]);
  assert.equal(datasets[1].fit, await fit(spectrum, { ...fastOptions, minCount: 2 }));
  assert.is(datasets[1].fit.n, datasets[1].types - spectrum.counts[0]);
});

test('the result is JSON-serializable, and identical on 1, 2 and 7 threads and from counts', async () => {
  const results = await Promise.all([
    ...[1, 2, 7].map((threads) => analyze(notes, { ...fastOptions, dedupe: false, threads })),
    analyze(await count(notes), fastOptions),
  ]);
  for (const result of results) assert.equal(result, JSON.parse(JSON.stringify(results[0])));
});

test('a section too small to fit has a reason, and the other data sets are fitted', async () => {
  const { datasets } = await analyze(
    [...notes, { ...notes[0], TEXT: 'Findings: none\nTechnique: [**x**]' }],
    { ...fastOptions, sections: 'findings,technique' },
  );
  assert.ok(datasets[0].fit);
  assert.equal(
    datasets.slice(1).map(({ fit, types }) => [fit, types]),
    [
      [null, 1],
      [null, 0],
    ],
  );
  assert.match(datasets[1].reason, /fewer than 10 words/);
});

test('a word from a single patient is not listed, regardless of its count', async () => {
  const rows = Array.from({ length: 60 }, (_, i) => ({
    subject_id: i < 20 ? 0 : i,
    text: `stable ${i} ${i < 20 ? 'Zebulon '.repeat(9) : ''}`,
  }));
  const listTopWords = async (options) =>
    (await analyze(rows, options)).datasets[0].topWords.map(({ word }) => word);
  assert.equal(await listTopWords({}), ['digit', 'stable']);
  assert.equal(await listTopWords({ minSources: 1 }), ['zebulon', 'digit', 'stable']);
});

test('each variant of a sensitivity analysis equals a separate run', async () => {
  const { datasets } = await analyze(notes, { bootstraps: 0, sensitivity: true, sections: 'allergies' });
  const optionsByVariant = {
    main: {},
    spacy: { tokenizer: 'spacy' },
    lemmas: { lemmatize: true, stopWords: 'spacy' },
  };
  for (const [variant, options] of Object.entries(optionsByVariant)) {
    const expected = await analyze(notes, { bootstraps: 0, sections: 'allergies', ...options });
    assert.is(expected.datasets.length, 2);
    assert.equal(
      datasets.filter((dataset) => dataset.variant === variant),
      expected.datasets.map((dataset) => ({ ...dataset, variant })),
    );
  }
});

test('the largest stability size equals the fit of the whole corpus, for a single-pass source', async () => {
  const [{ fit, stability }] = (
    await analyze(notes.values(), { bootstraps: 0, stability: true, subsamples: 3, sections: 'none' })
  ).datasets;
  assert.equal(
    [stability.sizes.at(-1).notes, stability.sizes.at(-1).alpha.median],
    [120, fit.powerLaw.alpha],
  );
});

test('options that require notes are rejected for counts', async () => {
  const counts = await count(notes);
  await assertRejects(analyze(counts, { dedupe: true }), 'BAD_OPTION', /dedupe .* counted already/);
  await assertRejects(analyze(counts, { stability: true }), 'BAD_OPTION', /needs the notes/);
});

test('progress is monotonic, and ends at the total', async () => {
  const reports = [];
  await analyze(notes, {
    bootstraps: 300,
    onProgress: (progress) => progress.phase === 'fit' && reports.push(progress),
  });
  assert.equal(
    reports,
    reports.toSorted((a, b) => a.done - b.done),
  );
  assert.equal(reports.at(-1), { phase: 'fit', done: 5400, total: 5400 });
});

test('an abort rejects with its reason, in each phase', async () => {
  for (const phase of ['read', 'fit']) {
    const controller = new AbortController();
    const reason = new Error(phase);
    const abortInPhase = (progress) => progress.phase === phase && controller.abort(reason);
    assert.is(
      await analyze(notes, { bootstraps: 1e7, signal: controller.signal, onProgress: abortInPhase }).catch(
        (error) => error,
      ),
      reason,
    );
  }
});

test.run();

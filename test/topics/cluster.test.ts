import { clusterNotes } from 'lexitail/topics';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { computeNmi } from '../../bench/support/topics.ts';
import { assertNear, assertRejects } from '../support/assert.ts';
import { createPlantedNotes, findTheme, THEMES } from './planted.ts';

const test = suite('clusterNotes');
const notes = createPlantedNotes();

test('planted clusters are recovered, with their words and phrases', async () => {
  const { assignments, clusters } = await clusterNotes(notes, { clusters: 4 });
  assert.equal(
    assignments.map(({ id }) => id),
    notes.map(({ id }) => id),
  );
  assertNear(
    computeNmi(
      notes.map(({ category }) => category),
      assignments.map(({ cluster }) => cluster),
    ),
    1,
    1e-9,
  );
  assert.equal(clusters.map(({ words }) => findTheme(words)).sort(), THEMES.toSorted());
  for (const { cluster, words, phrases, notes: noteCount } of clusters) {
    const theme = findTheme(words);
    assert.equal([noteCount, phrases.length], [50, 10]);
    assert.is(assignments[THEMES.indexOf(theme)].cluster, cluster);
    for (const phrase of phrases) assert.match(phrase, new RegExp(`^${theme}\\w+ ${theme}\\w+$`));
  }
});

test('the result does not depend on the thread count', async () => {
  const source = createPlantedNotes({ noteCount: 700, length: 80 });
  const options = { clusters: 3, starts: 1 };
  assert.equal(
    await clusterNotes(source, { ...options, threads: 3 }),
    await clusterNotes(source, { ...options, threads: 1 }),
  );
});

test('a phrase crosses no stop word, comma, number or sentence end', async () => {
  const source = [1, 2, 3].map((i) => ({ text: `Chest pain of heart, lung 5 mg. Renal failure. Case${i}` }));
  const { clusters, shape } = await clusterNotes(source, { clusters: 2, minSources: 1 });
  assert.equal(shape, { notes: 3, phrases: 2, words: 7 });
  assert.equal(new Set(clusters.flatMap(({ phrases }) => phrases)), new Set(['chest pain', 'renal failure']));
});

test('copies get the cluster of their original without changing the fit, and a note without words gets none', async () => {
  const source = [...notes, { id: 'none', subject_id: 'p0', category: '', text: 'and so on' }];
  const expected = await clusterNotes(source, { clusters: 4 });
  const { assignments, shape } = await clusterNotes([...source, ...Array(500).fill(notes[1])], {
    clusters: 4,
  });
  assert.equal([shape, assignments[200]], [expected.shape, { id: 'none', cluster: null, share: null }]);
  assert.equal(assignments[700], assignments[1]);
  assertNear(
    computeNmi(
      ...[assignments.slice(0, 201), expected.assignments].map((rows) => rows.map(({ cluster }) => cluster)),
    ),
    1,
    1e-9,
  );
});

test('a phrase of fewer than five patients is not listed, even if its words are frequent', async () => {
  const source = notes.map((note, i) => ({
    ...note,
    text: `${note.text} ${i < 4 ? `John Smith, ${note.text}` : 'Smith. John.'}`,
  }));
  const formatClusters = async (minSources) =>
    JSON.stringify((await clusterNotes(source, { clusters: 5, top: 1000, minSources })).clusters);
  assert.not.match(await formatClusters(5), 'john smith');
  assert.match(await formatClusters(1), 'john smith');
});

test('bad input is refused with its cause', async () => {
  await assertRejects(
    clusterNotes(notes.slice(0, 3), { clusters: 4 }),
    'TOO_FEW_VALUES',
    /clusters \(4\) must not exceed the number of distinct notes \(3\)/,
  );
  await assertRejects(clusterNotes(notes, { minCount: 1000 }), 'TOO_FEW_VALUES', /vocabulary is empty/);
  await assertRejects(clusterNotes([{ text: '...' }], { clusters: 2 }), 'TOO_FEW_VALUES');
  await assertRejects(
    clusterNotes(notes, { clusters: 1 }),
    'BAD_OPTION',
    /clusters must be an integer from 2/,
  );
});

test.run();

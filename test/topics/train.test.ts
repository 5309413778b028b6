import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { trainTopicModel, writeTopicModel } from 'lexitail/topics';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { computeCoherence, computeMean } from '../../bench/support/topics.ts';
import { assertNear, assertRejects } from '../support/assert.ts';
import { createTempDirectory } from '../support/files.ts';
import { createPlantedNotes, findTheme, THEMES } from './planted.ts';

const test = suite('trainTopicModel');
const notes = createPlantedNotes();
const longNotes = createPlantedNotes({ noteCount: 400, length: 96 });

async function summarizeTraining(source, options) {
  using model = await trainTopicModel(source, { topics: 4, iterations: 100, threads: 1, ...options });
  return model.summary;
}

for (const prior of ['dirichlet', 'pitman-yor']) {
  test(`planted topics are recovered under the ${prior} prior, on one thread and on two`, async () => {
    for (const threads of [1, 2]) {
      // One chain can stay in a local mode, which has a lower likelihood.
      const chains = await Promise.all(
        [1, 2].map((seed) => summarizeTraining(longNotes, { prior, threads, seed })),
      );
      const [{ topics }] = chains.sort((a, b) => b.logLikelihoodPerToken - a.logLikelihoodPerToken);
      assert.equal(topics.map(({ words }) => findTheme(words)).sort(), THEMES.toSorted());
      for (const { share } of topics) assertNear(share, 0.25, 0.02, 'the share');
    }
  });
}

test('with 300 topics, which are stored sparsely, no large topic mixes themes', async () => {
  const { topics } = await summarizeTraining(longNotes, {
    topics: 300,
    iterations: 40,
    alpha: 0.001,
    top: 3,
  });
  assert.is(topics.length, 300);
  assertNear(
    topics.reduce((sum, { share }) => sum + share, 0),
    1,
    1e-9,
  );
  const pureCount = topics
    .slice(0, 20)
    .filter(({ words }) => new Set(words.map((word) => word.slice(0, 3))).size === 1).length;
  assert.ok(pureCount >= 15, `${pureCount} of the 20 largest topics have the words of one theme`);
});

test('one seed and thread count give the same file, and another seed a different one', async () => {
  const path = join(createTempDirectory(), 'model');
  const readModelBytes = async (seed) => {
    await writeTopicModel(
      path,
      await trainTopicModel(longNotes, { topics: 6, iterations: 25, threads: 2, seed }),
    );
    return readFileSync(path);
  };
  const expected = await readModelBytes(1);
  assert.ok(expected.equals(await readModelBytes(1)));
  assert.not.ok(expected.equals(await readModelBytes(2)));
});

test('coherence is the NPMI of the top ten words, by note', async () => {
  const { topics, coherence } = await summarizeTraining(notes, {
    topics: 6,
    iterations: 30,
    beta: 0.5,
    alpha: 0.5,
  });
  const words = notes.map(({ text }) => text.match(/[a-z]+/g));
  assertNear(
    coherence,
    computeCoherence(
      topics.map((topic) => topic.words),
      words,
    ),
    1e-9,
  );
});

test('perplexity is near that of the planted distribution, and is lowest at its number of topics', async () => {
  const summary = await summarizeTraining(longNotes, { topics: [4, 2], holdout: 0.25 });
  // A note has 10 words of probability 3/40, and 10 of probability 1/40.
  assertNear(summary.perplexity, Math.exp(-0.75 * Math.log(3 / 40) - 0.25 * Math.log(1 / 40)), 0.4);
  assert.equal([summary.trainingNotes, summary.heldOutNotes, summary.topicCount], [300, 100, 4]);
  assert.equal(
    summary.candidates.map(({ topicCount }) => topicCount),
    [2, 4],
  );
});

test('the Pitman–Yor prior lowers perplexity if words are bursty, and not otherwise', async () => {
  const computeRatio = async (source) => {
    const [dirichlet, bursty] = await Promise.all(
      ['dirichlet', 'pitman-yor'].map((prior) => summarizeTraining(source, { prior, holdout: 0.25 })),
    );
    return bursty.perplexity / dirichlet.perplexity;
  };
  assert.ok((await computeRatio(createPlantedNotes({ repeatShare: 0.7 }))) < 0.7);
  assertNear(await computeRatio(notes), 1, 0.05);
});

test('priors are fitted unless they are given', async () => {
  const fixed = await summarizeTraining(notes, {
    prior: 'pitman-yor',
    alpha: 0.7,
    beta: 0.2,
    discount: 0.1,
    concentration: 9,
  });
  assert.equal([fixed.topics[3].alpha, fixed.beta, fixed.discount, fixed.concentration], [0.7, 0.2, 0.1, 9]);
  // Flat priors are far from the planted ones, in which a note has 2 topics and a topic a quarter of the words.
  const flat = await summarizeTraining(notes, { alpha: 1, beta: 1 });
  const fitted = await summarizeTraining(notes);
  assert.ok(fitted.logLikelihoodPerToken > flat.logLikelihoodPerToken);
  assert.ok(fitted.topics.every(({ alpha }) => alpha > 0.12 && alpha < 0.5));
  assert.is(fitted.discount, null);
});

test('stop words, numbers, rare words and copies are left out by default', async () => {
  const source = notes.map((note, i) => ({ ...note, text: `The 120 ${note.text} ${i < 4 ? 'rare' : ''}` }));
  source.push(source[0], { ...source[0], subject_id: 'other', text: source[0].text.toUpperCase() });
  const measure = async (options) => {
    const { vocabularySize, trainingNotes } = await summarizeTraining(source, { iterations: 1, ...options });
    return [vocabularySize, trainingNotes];
  };
  assert.equal(await measure(), [40, 200]);
  assert.equal(await measure({ stopWords: false, keepNumbers: true, dedupe: false }), [43, 202]);
});

test("a patient's notes are all held out, or none", async () => {
  const source = notes.map((note, i) => ({ ...note, subject_id: `p${i % 4}` }));
  assert.is((await summarizeTraining(source, { iterations: 1, holdout: 0.1 })).heldOutNotes, 50);
});

test('prevalence counts a copy in each of its groups, and training counts it once', async () => {
  const copies = notes
    .filter(({ category }) => category === 'derm')
    .map((note) => ({ ...note, category: 'copy' }));
  const { groups, topics, trainingNotes } = await summarizeTraining([...notes, ...copies], {
    groupBy: 'category',
  });
  assert.is(trainingNotes, 200);
  assert.equal(
    groups.map(({ notes }) => notes),
    [50, 50, 50, 50, 50],
  );
  for (const { group, shares } of groups) {
    assertNear(
      shares[topics.findIndex(({ words }) => findTheme(words) === (group === 'copy' ? 'derm' : group))],
      0.75,
      0.03,
    );
    assertNear(computeMean(shares), 0.25, 1e-9);
  }
});

test('the summary has no word or group name of fewer than five patients', async () => {
  const source = notes.map((note, i) =>
    i < 4 ? { ...note, text: `${'Zbigniew '.repeat(60)} ${note.text}` } : note,
  );
  const formatSummary = async (options) =>
    JSON.stringify(await summarizeTraining(source, { iterations: 20, groupBy: 'subject_id', ...options }));
  assert.not.match(await formatSummary(), /zbigniew|"p\d+"/);
  assert.match(await formatSummary({ minSources: 1 }), /zbigniew.*"p1"/);
});

test('without patients, only common words are listed', async () => {
  const source = notes.map(({ text }) => ({ text: `${text} procedure` }));
  const { topics, commonWordsOnly } = await summarizeTraining(source, { iterations: 5 });
  assert.equal(
    [commonWordsOnly, new Set(topics.flatMap(({ words }) => words))],
    [true, new Set(['procedure'])],
  );
});

test('bad input is refused with its cause', async () => {
  const onePatient = notes.map((note) => ({ ...note, subject_id: 'p' }));
  for (const [source, options, code, pattern] of [
    [
      notes,
      { topics: [4, 201] },
      'TOO_FEW_VALUES',
      /topics \(201\) must not exceed the number of training notes \(200\)/,
    ],
    [[{ text: 'the and of 12' }], {}, 'TOO_FEW_VALUES', /vocabulary is empty/],
    [notes, { minCount: 1e6 }, 'TOO_FEW_VALUES', /a lower minCount/],
    [onePatient, { holdout: 0.5 }, 'TOO_FEW_VALUES', /at least 2 patients/],
    [notes, { topics: 1 }, 'BAD_OPTION', /topics must be an integer from 2/],
    [notes, { alpha: 0 }, 'BAD_OPTION', /alpha must be/],
    [notes, { holdout: 1 }, 'BAD_OPTION', /holdout must be/],
    [notes, { discount: 0.5 }, 'BAD_OPTION', /discount requires prior: "pitman-yor"/],
  ])
    await assertRejects(summarizeTraining(source, options), code, pattern);
});

test('training reports progress, and can be aborted', async () => {
  const controller = new AbortController();
  const onProgress = ({ phase, done, total }) => phase === 'train' && done > 0 && controller.abort(total);
  const reason = await summarizeTraining(notes, {
    iterations: 1e6,
    signal: controller.signal,
    onProgress,
  }).catch((error) => error);
  assert.is(reason, 1e6);
});

test.run();

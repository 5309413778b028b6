import { clusterNotes, trainTopicModel } from 'lexitail/topics';
import * as assert from 'uvu/assert';
import {
  computeNmi,
  extractWords,
  readAbstracts,
  selectLargestCategories,
} from '../../bench/support/topics.ts';
import { assertNear } from '../support/assert.ts';
import { createConformanceSuite, getReferencePath } from '../support/reference.ts';

const test = createConformanceSuite('topics');
const readOhsumed = () => readAbstracts(getReferencePath('data/english/ohsumed.jsonl'));

test("LDA reaches MALLET's likelihood of -8.089 on OHSUMED, with coherent topics", async () => {
  const notes = extractWords(readOhsumed().map(({ text }) => text)).map((words) => ({
    text: words.join(' '),
  }));
  using model = await trainTopicModel(notes, {
    topics: 75,
    alpha: 0.1,
    beta: 0.01,
    iterations: 200,
    threads: 2,
  });
  assertNear(model.summary.logLikelihoodPerToken, -8.089, 0.03);
  assert.ok(model.summary.coherence >= 0.185, `the coherence is ${model.summary.coherence}`);
});

test('the Pitman–Yor prior lowers perplexity by 30% on a sample of OHSUMED', async () => {
  const options = { topics: 25, iterations: 50, holdout: 0.1, sample: 3000, threads: 2 };
  const path = getReferencePath('data/english/ohsumed.jsonl');
  using dirichlet = await trainTopicModel(path, options);
  using bursty = await trainTopicModel(path, { ...options, prior: 'pitman-yor' });
  assert.ok(bursty.summary.perplexity <= 0.7 * dirichlet.summary.perplexity);
});

test("clusters agree with OHSUMED's categories as well as those of scikit-learn's NMF (0.259) and k-means (0.29)", async () => {
  const notes = selectLargestCategories(readOhsumed());
  const { assignments } = await clusterNotes(notes, { clusters: 5 });
  const nmi = computeNmi(
    notes.map(({ category }) => category),
    assignments.map(({ cluster }) => cluster),
  );
  assert.ok(nmi >= 0.29, `the NMI is ${nmi}`);
});

test.run();

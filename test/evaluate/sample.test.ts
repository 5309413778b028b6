import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { evaluate, label, sampleForReview } from 'lexitail/mine';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { assertNear, assertRejects } from '../support/assert.ts';
import { assertCliFails, runCli } from '../support/cli.ts';
import { createTempDirectory } from '../support/files.ts';

const test = suite('mine sample');

/** Each group is a label, its number of cases, and how many of the first are truly positive. */
const createLabels = (...groups) =>
  groups.flatMap(([label, size, positiveCount]) =>
    Array.from({ length: size }, (_, i) => ({
      id: `${label}-${i}`,
      label,
      truth: Number(i < positiveCount),
    })),
  );
const POPULATION = createLabels(['positive', 100, 90], ['negated', 8, 1], ['absent', 1000, 100]);

/** Each group is a label, its number of reviewed cases, and how many of those are truly positive. */
const createSample = (strata, ...groups) =>
  createLabels(...groups).map(({ id, label, truth }) => ({ id, label, weight: 1, gold: truth, strata }));

test('a sample has size notes of each label, whose weights sum to the population', async () => {
  const { strata, rows } = await sampleForReview(POPULATION, { size: 20 });
  assert.equal(strata, [
    { label: 'positive', size: 100, sampled: 20 },
    { label: 'negated', size: 8, sampled: 8 },
    { label: 'absent', size: 1000, sampled: 20 },
  ]);
  for (const { id, label, weight, gold, strata } of rows) {
    assert.ok(id.startsWith(label));
    assert.equal(
      [weight, gold, strata],
      [{ positive: 5, negated: 1, absent: 50 }[label], '', 'positive=100 negated=8 absent=1000'],
    );
  }
  assert.is(new Set(rows.slice(0, 16).map(({ label }) => label)).size, 3, 'the labels are shuffled');
  const largerIds = (await sampleForReview(POPULATION, { size: 40 })).rows.map(({ id }) => id);
  assert.ok(rows.every(({ id }) => largerIds.includes(id)));
  assert.not.equal((await sampleForReview(POPULATION, { size: 20, seed: 2 })).rows, rows);
});

test('every note of a stratum is equally likely to be drawn', async () => {
  const { StratifiedSampler } = await import('../../dist/evaluate/stratified-sampler.js');
  const drawCounts = Array(20).fill(0);
  for (let seed = 0; seed < 4000; seed++) {
    const sampler = new StratifiedSampler(3, seed);
    for (const i of drawCounts.keys()) sampler.offerItem('absent', () => i);
    for (const { item } of sampler.listItems()) drawCounts[item]++;
  }
  // The standard deviation is 22.6.
  for (const count of drawCounts) assertNear(count, 600, 90);
});

test('evaluate weights each stratum by its size over its reviewed rows', async () => {
  const strata = 'positive=100 negated=8 absent=1000';
  const rows = createSample(strata, ['positive', 20, 18], ['negated', 8, 1], ['absent', 20, 2]);
  const unreviewedRow = { id: 'absent-999', label: 'absent', weight: 1, gold: '', strata };
  for (const result of [
    await evaluate([...rows, unreviewedRow], { goldColumn: 'gold' }),
    await evaluate(POPULATION, { gold: rows, goldColumn: 'gold' }),
  ]) {
    const { weighting, precision, recall, specificity, f, falseNegatives } = result.gold;
    assert.equal([weighting, falseNegatives], ['sample', 3]);
    assertNear(precision.value, 0.9, 1e-12);
    assertNear(recall.value, 90 / (90 + 1 + 100), 1e-12);
    assertNear(specificity.value, 907 / 917, 1e-12);
    assertNear(f.value, 180 / (180 + 10 + 101), 1e-12);
  }
  const { gold } = await evaluate(rows, { goldColumn: 'gold', weights: false });
  assert.equal([gold.weighting, gold.recall.value], ['none', 18 / 21]);
});

test('a table of weights alone is a sample, and one of body weights is not', async () => {
  const rows = createLabels(['positive', 4, 3], ['absent', 4, 1]);
  const evaluateWith = async (getWeight) =>
    (
      await evaluate(
        rows.map((row, i) => ({ ...row, weight: getWeight(i) })),
        { goldColumn: 'truth' },
      )
    ).gold;
  assertNear((await evaluateWith((i) => (i < 4 ? 2 : 10))).recall.value, 6 / 16, 1e-12);
  assert.is((await evaluateWith((i) => 70 + i)).recall.value, 3 / 4);
});

test('the interval of recall allows for positives that a large stratum may hide', async () => {
  const rows = createSample('positive=100 absent=10000', ['positive', 100, 100], ['absent', 50, 0]);
  const { recall } = (await evaluate(rows, { goldColumn: 'gold' })).gold;
  assert.equal([recall.value, recall.interval[1]], [1, 1]);
  // The 97.5th percentile of Beta(0.5, 50.5) is 0.04876.
  assertNear(recall.interval[0], 99.5 / (99.5 + 487.6), 0.015);
});

test('the intervals cover the true recall in about 95% of samples', async () => {
  const { computeStratifiedAgreement } = await import('../../dist/evaluate/stratified-agreement.js');
  // With all 100 positive labels right, recall depends only on the binomial count among 30 absent notes.
  const [rate, trueRecall] = [0.1, 100 / (100 + 100)];
  let [coverage, probability] = [0, (1 - rate) ** 30];
  for (let found = 0; found <= 12; found++) {
    const empty = { truePositives: 0, falsePositives: 0, falseNegatives: 0, trueNegatives: 0 };
    const [low, high] = computeStratifiedAgreement([
      { ...empty, label: 'positive', size: 100, truePositives: 100 },
      { ...empty, label: 'absent', size: 1000, falseNegatives: found, trueNegatives: 30 - found },
    ]).recall.interval;
    if (low <= trueRecall && trueRecall <= high) coverage += probability;
    probability *= ((30 - found) / (found + 1)) * (rate / (1 - rate));
  }
  assertNear(coverage, 0.95, 0.03);
});

test('the AUC is weighted', async () => {
  const rows = createSample('positive=2 negative=20', ['positive', 2, 1], ['negative', 2, 1]);
  const probabilities = [0.9, 0.8, 0.3, 0.1];
  const scoredRows = rows.map((row, i) => ({ ...row, probability: probabilities[i] }));
  // Of 11 × 11 weighted pairs, the 10 × 1 with scores 0.3 and 0.8 are out of order.
  assertNear((await evaluate(scoredRows, { goldColumn: 'gold' })).gold.auc, 111 / 121, 1e-12);
});

test('recall is not stated if the gold standard omits a stratum', async () => {
  const rows = createSample('positive=100 negated=8 absent=1000', ['positive', 20, 18], ['negated', 8, 1]);
  const plainRows = rows.map(({ id, gold }) => ({ id, gold }));
  for (const { gold } of [
    await evaluate(rows, { goldColumn: 'gold' }),
    await evaluate(POPULATION, { gold: plainRows, goldColumn: 'gold' }),
    await evaluate(POPULATION, { gold: plainRows, goldColumn: 'gold', weights: false }),
  ]) {
    assert.equal(gold.omittedStrata, ['absent']);
    assert.equal([gold.recall, gold.f, gold.specificity, gold.kappa], [null, null, null, null]);
    assert.is(gold.precision.value, 0.9);
  }
  const positiveRows = plainRows.slice(0, 10);
  assert.is((await evaluate(POPULATION, { gold: positiveRows, goldColumn: 'gold' })).gold.precision.value, 1);
});

test('a sample still estimates the measures of a changed lexicon', async () => {
  const gold = createSample('positive=100 absent=1000', ['positive', 10, 9], ['absent', 10, 2]);
  const newLabels = POPULATION.map((row) => (row.id === 'absent-0' ? { ...row, label: 'positive' } : row));
  const { precision, recall } = (await evaluate(newLabels, { gold, goldColumn: 'gold' })).gold;
  assertNear(precision.value, 190 / 200, 1e-12);
  assertNear(recall.value, 190 / 290, 1e-12);
  const partial = await evaluate(newLabels, { gold: gold.slice(0, 10), goldColumn: 'gold' });
  assert.is(partial.gold.precision, null);
});

test('a gold standard that was stratified without weights is weighted by the label counts', async () => {
  const evaluateRows = async (...groups) =>
    (
      await evaluate(POPULATION, {
        gold: createLabels(...groups).map(({ id, truth }) => ({ id, truth })),
        goldColumn: 'truth',
      })
    ).gold;
  const stratified = await evaluateRows(['positive', 20, 18], ['negated', 8, 1], ['absent', 20, 2]);
  assert.is(stratified.weighting, 'labels');
  assertNear(stratified.recall.value, 90 / 191, 1e-12);
  const random = await evaluateRows(['positive', 12, 11], ['negated', 1, 0], ['absent', 95, 9]);
  assert.equal([random.weighting, random.recall.value], ['none', 11 / 20]);
});

test('a damaged sample and misplaced options are rejected', async () => {
  const evaluateRows = (rows, options = {}) => evaluate(rows, { goldColumn: 'gold', ...options });
  const rows = createSample('positive=9 absent=9', ['positive', 2, 1], ['absent', 2, 1]);
  const extraRow = { ...rows[0], id: 'x', strata: 'positive=5' };
  await assertRejects(evaluateRows([...rows, extraRow]), 'BAD_VALUE', /different strata/);
  await assertRejects(evaluateRows(createSample('all', ['positive', 2, 1])), 'BAD_VALUE', /must hold sizes/);
  await assertRejects(
    evaluateRows(createSample('positive=1', ['positive', 2, 1])),
    'BAD_VALUE',
    /stratum of 1/,
  );
  await assertRejects(evaluateRows(rows, { by: 'weight' }), 'BAD_OPTION', /cannot regroup/);
  await assertRejects(sampleForReview(POPULATION, { snippets: true }), 'BAD_OPTION', /pass the notes/);
  await assertRejects(sampleForReview(POPULATION, { keep: ['Weight'] }), 'BAD_OPTION', /differ/);
  await assertRejects(sampleForReview([{ text: 'gout' }]), 'NO_COLUMN', /notes and lexicon/);
  await assertRejects(sampleForReview([POPULATION[0], POPULATION[0]]), 'BAD_OPTION', /unique ids/);
});

const lexicon = { categories: { gout: { terms: ['gout'] }, rash: { terms: ['rash'] } } };

test('notes give the same sample as their labels', async () => {
  const notes = Array.from({ length: 60 }, (_, i) => ({
    text: ['gout', 'no gout', 'well'][i % 3],
    ward: `w${i}`,
  }));
  const options = { category: 'gout', size: 4, keep: ['ward'] };
  assert.equal(
    { ...(await sampleForReview(notes, { lexicon, ...options })), notes: null },
    await sampleForReview(label(notes, { lexicon, keep: ['ward'] }), options),
  );
  await assertRejects(sampleForReview(notes, { lexicon }), 'BAD_OPTION', /gout, rash/);
});

test('the CLI writes snippets, evaluates the filled file, and never replaces a review', () => {
  const cwd = createTempDirectory({
    'lexicon.json': JSON.stringify(lexicon),
    'notes.csv': 'mrn,text\nA,"Seen today. Has gout, again. Home."\nB,=1+1 is well. Home.\nC,Denies gout.\n',
  });
  const args = 'mine sample notes.csv --lexicon lexicon.json --category gout --snippets -o review.csv'.split(
    ' ',
  );
  runCli(args, { cwd });
  assert.match(runCli(args, { cwd }), /Drew 3 notes/);
  const path = join(cwd, 'review.csv');
  const text = readFileSync(path, 'utf8');
  const strata = 'positive=1 negated=1 absent=1';
  assert.equal(text.trimEnd().split('\n').sort(), [
    `1,gout,positive,1,,"Has [[gout]], again.",${strata}`,
    `2,gout,absent,1,,'=1+1 is well.,${strata}`,
    `3,gout,negated,1,,Denies [[gout]].,${strata}`,
    'id,category,label,weight,gold,snippet,strata',
  ]);
  assert.is(statSync(path).mode & 0o777, 0o600);
  writeFileSync(path, text.replace('positive,1,', 'positive,1,1').replace('negated,1,', 'negated,1,0'));
  assertCliFails(args, 2, /not an unreviewed output/, { cwd });
  runCli('mine label notes.csv --lexicon lexicon.json --category gout -o labels.csv'.split(' '), { cwd });
  for (const tables of [['review.csv'], ['labels.csv', '--gold', 'review.csv']]) {
    const output = runCli(['mine', 'evaluate', ...tables, '--gold-column', 'gold'], { cwd });
    assert.match(output, /precision +1\.000.*\nrecall +not estimable[\s\S]*no case labelled absent/);
  }
});

test.run();

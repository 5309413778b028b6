import { join } from 'node:path';
import { createAnnotator } from 'lexitail';
import { predict, readClassifier, train, writeClassifier } from 'lexitail/mine';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { summarizeCrossValidation } from '../../dist/classify/auc-interval.js';
import { createBinFinder } from '../../dist/classify/covariates.js';
import { createRandom } from '../../dist/runtime/random.js';
import { Task } from '../../dist/runtime/task.js';
import { assertNear, assertRejects } from '../support/assert.ts';
import { assertCliFails, runCli } from '../support/cli.ts';
import { createTempDirectory } from '../support/files.ts';

const test = suite('support vector machine');

/** Calls `createNote(drawUniform, drawWords, index)` for each note. */
function generateNotes(count, createNote) {
  const random = createRandom(1);
  const drawWords = (prefix, vocabularySize, length) =>
    Array.from({ length }, () => `${prefix}${Math.floor(vocabularySize * random())}`).join(' ');
  return Array.from({ length: count }, (_, i) => createNote(random, drawWords, i));
}

const trainSvm = (notes, options) => train(notes, { labelColumn: 'y', learner: 'svm', ...options });
const listProbabilities = async (model, notes) =>
  (await Array.fromAsync(predict(notes, { model }))).map(({ probability }) => probability);
const toRows = (...texts) => texts.map((text) => ({ text }));

/** 80% of the notes with "podagra" are positive, and 10% of those that deny it. */
const PODAGRA_NOTES = generateNotes(2000, (random, drawWords, i) => ({
  y: Number(random() < (i % 2 ? 0.8 : 0.1)),
  text: `${drawWords('w', 12, 10)}. Has ${i % 2 ? '' : 'no '}podagra.`,
}));

test('probabilities are calibrated, and do not depend on threads', async () => {
  const { classifier, training } = await trainSvm(PODAGRA_NOTES, { threads: 1, patientColumn: false });
  assert.equal(classifier, (await trainSvm(PODAGRA_NOTES, { threads: 3 })).classifier);
  const probabilities = await listProbabilities(classifier, PODAGRA_NOTES);
  for (const [parity, expected] of [0.1, 0.8].entries())
    assertNear(
      probabilities.reduce((sum, p, i) => sum + (i % 2 === parity ? p : 0), 0) / 1000,
      expected,
      0.03,
    );
  // Sensitivity is 8/9 and specificity 9/11, and the AUC of a binary test is their mean.
  const [low, high] = training.crossValidation.auc.interval;
  assert.ok(low < 0.854 && high > 0.854 && high - low < 0.05, `${low} to ${high}`);
  assert.is(training.suggestions[0].term, 'podagra');
});

/** The label belongs to a group of four notes, which share a rare word and nothing else. */
const generateGroupedNotes = (createNote) =>
  generateNotes(600, (_, drawWords, i) => ({ y: (i >> 2) % 2, ...createNote(i >> 2, drawWords) }));

test("a patient's notes are in one fold, so that recognizing the patient earns no AUC", async () => {
  const notes = generateGroupedNotes((group, drawWords) => ({
    mrn: group,
    text: `n${group}. ${drawWords('w', 50, 6)}`,
  }));
  const { auc, groups } = (await trainSvm(notes)).training.crossValidation;
  assert.ok(groups === 150 && auc.value < 0.6, `${groups} groups, AUC ${auc.value}`);
  assert.ok((await trainSvm(notes, { patientColumn: false })).training.auc > 0.95);
  const onePatient = notes.map((note) => ({ ...note, mrn: 'A' }));
  await assertRejects(trainSvm(onePatient), 'TOO_FEW_VALUES', /more patients/);
});

test('copies are in one fold, even if their patients differ or are blank', async () => {
  const notes = generateGroupedNotes((group) => ({ text: `seen n${group}` }));
  for (const getPatient of [() => ({}), (i) => ({ mrn: i }), () => ({ mrn: '' })]) {
    const { crossValidation } = (await trainSvm(notes.map((note, i) => ({ ...note, ...getPatient(i) }))))
      .training;
    assert.is(crossValidation.groups, 150);
    assertNear(crossValidation.auc.value, 0.5, 0.05);
  }
});

test('a standard text that every patient has does not join them all', async () => {
  const notes = PODAGRA_NOTES.slice(0, 300).flatMap((note, mrn) => [
    { ...note, mrn },
    { y: 0, text: 'Normal ECG.', mrn },
  ]);
  assert.ok((await trainSvm(notes)).training.crossValidation.groups >= 20);
});

/** Risk is high from age 40 to 59, which no linear term can express, and higher for men and the frail. */
const COVARIATE_NOTES = generateNotes(1500, (random, drawWords) => {
  const [age, sex, isFrail] = [20 + Math.floor(60 * random()), random() < 0.5 ? 'F' : 'M', random() < 0.5];
  const logOdds = -3 + 3 * (age >= 40 && age < 60) + (sex === 'M') + 2 * isFrail;
  return {
    age,
    sex,
    logOdds,
    y: Number(random() < 1 / (1 + Math.exp(-logOdds))),
    text: `${drawWords('w', 12, 8)} ${isFrail ? 'frail' : ''}`,
  };
});

function computeTrueModelAuc(getScore) {
  const [negatives, positives] = [0, 1].map((y) =>
    COVARIATE_NOTES.filter((note) => note.y === y).map(getScore),
  );
  const signSum = positives.reduce(
    (sum, a) => negatives.reduce((inner, b) => inner + Math.sign(a - b), sum),
    0,
  );
  return 0.5 + signSum / (2 * positives.length * negatives.length);
}

test('numbers are binned by a tree, and the covariates are compared with and without the text', async () => {
  const { classifier, training } = await trainSvm(COVARIATE_NOTES, { covariate: ['age', 'sex'] });
  const [age, sex] = classifier.covariates;
  for (const expected of [39.5, 59.5])
    assert.ok(
      age.breaks.some((value) => Math.abs(value - expected) <= 1),
      `${age.breaks}`,
    );
  assert.equal(sex.levels.toSorted(), ['f', 'm']);
  const { auc, covariatesAuc, gain } = training.crossValidation;
  assertNear(
    covariatesAuc.value,
    computeTrueModelAuc((note) => note.logOdds - 2 * note.text.includes('frail')),
    0.02,
  );
  assertNear(
    auc.value,
    computeTrueModelAuc((note) => note.logOdds),
    0.02,
  );
  assert.ok(gain.interval[0] > 0);
  const path = join(createTempDirectory(), 'model');
  await writeClassifier(path, classifier);
  const text = 'w1 w2 w3 w4 w5 w6';
  const [young, middle, old, missing] = await listProbabilities(path, [
    { text, age: 25, sex: 'f' },
    { text, age: '50,5', sex: ' M ' },
    { text, age: '>89', sex: 'F' },
    { text, age: '', sex: 'unknown' },
  ]);
  assert.ok(young < 0.15 && old < 0.15 && middle > 0.55 && missing > young && missing < middle);
  const annotator = createAnnotator({ model: path }).end({ sex: 'M', age: 50.5, text });
  assert.is((await annotator.toArray())[0].predictions.y.probability, middle);
  await assertRejects(listProbabilities(path, toRows(text)), 'NO_COLUMN', /"age"/);
});

test('the bins of a fold are chosen without its labels', async () => {
  const columns = Array.from({ length: 20 }, (_, i) => `x${i}`);
  const notes = generateNotes(400, (random, drawWords, i) => ({
    ...Object.fromEntries(columns.map((column) => [column, random()])),
    y: i % 2,
    text: drawWords('w', 30, 8),
  }));
  assertNear(
    (await trainSvm(notes, { covariate: columns })).training.crossValidation.covariatesAuc.value,
    0.5,
    0.08,
  );
});

test('numbers are read as people write them', () => {
  const cells = ['', 'NA', 'unknown', '-1', '0,125', '0.5', '1,5', '≥89', '90+', '1,200', '1,200.5', '2e3'];
  assert.equal(
    cells.map(createBinFinder({ breaks: [0, 1, 50, 1000] })),
    [0, 0, 0, 1, 2, 2, 3, 4, 4, 5, 5, 5],
  );
});

test('topics alone recover a planted subject, and survive the file', async () => {
  const notes = generateNotes(300, (_, drawWords, i) => ({
    y: Number(i % 3 === 0),
    text: drawWords('abc'[i % 3], 30, 30),
  }));
  const { classifier, training } = await trainSvm(notes, { features: ['topics'], topics: 4, iterations: 50 });
  assert.equal([training.features, training.auc, training.suggestions], [4, 1, null]);
  const path = join(createTempDirectory(), 'model');
  await writeClassifier(path, classifier);
  const [planted, other] = await listProbabilities(path, toRows('a1 a2 a3 a4 a5 a6', 'b1 b2 b3 b4 b5 b6'));
  assert.ok(planted > 0.9 && other < 0.1, `${planted}, ${other}`);
  const stored = await readClassifier(path);
  const truncated = { ...stored, parameters: stored.parameters.subarray(0, -3) };
  await assertRejects(listProbabilities(truncated, toRows('a1')), 'BAD_FORMAT', /corrupt/);
  await assertRejects(
    trainSvm(notes, { features: ['topics'], topics: 301 }),
    'BAD_OPTION',
    /number of notes/,
  );
});

test('valence is a share of the words, and respects negation and clinical senses', async () => {
  const notes = generateNotes(200, (_, drawWords, i) => ({
    y: i % 2,
    text: `${drawWords('w', 50, 3)} ${i % 2 ? 'hopeless' : 'happy'}`,
  }));
  const { classifier } = await trainSvm(notes, { features: ['valence'] });
  const [sad, notHappy, happy, notSad, neutral, clinical, diluted] = await listProbabilities(
    classifier,
    toRows(
      'he is very sad',
      'he is not happy',
      'he is very happy',
      'he is not sad',
      'he is very tall',
      'gross culture positive admitted',
      'he is very sad zzz zzz zzz zzz',
    ),
  );
  assert.equal([notHappy, notSad, clinical], [sad, happy, neutral]);
  assert.ok(happy < neutral && neutral < diluted && diluted < sad);
});

test('the interval of an AUC has the clustered variance, worked by hand', async () => {
  // The placements are 1/2 and 1 in each class, so the AUC is 3/4 and each note's influence is ±1/8.
  const [scores, labels] = [Float64Array.of(2, 4, 1, 3), Uint8Array.of(1, 1, 0, 0)];
  for (const [groups, variance] of [
    [[0, 1, 2, 3], (4 / 3) * 4 * (1 / 8) ** 2],
    [[0, 1, 1, 0], 2 * 2 * (1 / 4) ** 2],
  ]) {
    const noteGroups = { groups: Uint32Array.from(groups), groupCount: Math.max(...groups) + 1 };
    const { auc, gain } = await summarizeCrossValidation(
      new Task({}),
      scores,
      new Float64Array(4),
      labels,
      noteGroups,
    );
    const margin = 1.959964 * Math.sqrt(variance);
    assert.equal([auc.value, gain.value], [0.75, 0.25]);
    assertNear(gain.interval[1], 0.25 + margin, 1e-6);
    assertNear(auc.interval[0], 1 / (1 + Math.exp(margin / (0.75 * 0.25)) / 3), 1e-6);
  }
});

test('the CLI takes a list of features, prints both AUCs, and rejects options of another learner', () => {
  const cwd = createTempDirectory({
    'notes.jsonl': COVARIATE_NOTES.slice(0, 300)
      .map((note) => JSON.stringify(note))
      .join('\n'),
  });
  const args = 'mine train notes.jsonl --label-column y -o m --features words,valence --covariate age'.split(
    ' ',
  );
  assert.match(runCli(args, { cwd }), /\ncovariates +0\.\d+ \(0\.\d+ to 0\.\d+\)\ncovariates and text +0/);
  assertCliFails([...args, '--learner', 'forest'], 2, /--covariate needs --learner svm/, { cwd });
  assertCliFails([...args, '--covariate', 'Y'], 2, /other than --label-column/, { cwd });
  assertCliFails([...args, '--features', 'bigrams'], 2, /words, topics, valence/, { cwd });
});

test.run();

import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { crc32 } from 'node:zlib';
import * as fc from 'fast-check';
import { predict, readClassifier, train, writeClassifier } from 'lexitail/mine';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { createRandom } from '../../dist/runtime/random.js';
import { assertNear, assertRejects } from '../support/assert.ts';
import { runCli, runCliJson } from '../support/cli.ts';
import { createTempDirectory, createTempFile } from '../support/files.ts';

const test = suite('classifiers');

const lexicon = { categories: { gout: { terms: ['gout'] } } };

/**
 * 25% of the notes are cases and affirm "podagra". 40% of the cases contain the anchor, always next to
 * "tophaceous", which would leak the label.
 */
function generateNotes(count, seed = 1) {
  const random = createRandom(seed);
  const generateNoise = () => Array.from({ length: 8 }, () => `w${Math.floor(300 * random())}`).join(' ');
  return Array.from({ length: count }, (_, id) => {
    const ill = random() < 0.25;
    const anchor = ill && random() < 0.4 ? 'has bad tophaceous gout of the toe' : '';
    const symptom = ill ? 'Has podagra.' : 'Has no podagra.';
    return {
      id,
      ill: Number(ill),
      text: `${generateNoise()}. ${symptom} ${generateNoise()} ${anchor} ${generateNoise()}.`,
    };
  });
}

async function predictProbabilities(model, texts) {
  return (
    await Array.fromAsync(
      predict(
        texts.map((text) => ({ text })),
        { model },
      ),
    )
  ).map((row) => row.probability);
}

async function measureAccuracy(model) {
  const rows = await Array.fromAsync(predict(generateNotes(500, 2), { model, keep: ['ill'] }));
  return rows.filter(({ label, ill }) => (label === 'positive') === (ill === '1')).length / rows.length;
}

test('anchor-and-learn detects cases without an anchor and estimates the anchored proportion', async () => {
  const { classifier, training } = await train(generateNotes(4000), { lexicon, patientColumn: false });
  assertNear(training.calibration, 0.4, 0.05, 'c');
  assert.is(training.suggestions[0].term, 'podagra');
  assert.not.match(Buffer.from(classifier.features).toString(), /gout|tophaceous/);
  // The anchors alone give 85% accuracy. Random weights on noise features may misclassify one or two notes.
  assertNear(await measureAccuracy(classifier), 1, 0.01, 'accuracy');
  assert.equal(await predictProbabilities(classifier, ['Gout.']), [1]);
});

test('a forest trains on labelColumn and distinguishes negated from affirmed words', async () => {
  const notes = generateNotes(1000);
  const { classifier, training } = await train(notes, { labelColumn: 'ill' });
  assert.equal([training.learner, training.fitted], ['forest', 2 * notes.filter(({ ill }) => ill).length]);
  assert.is(await measureAccuracy(classifier), 1);
});

test('a forest learns an XOR of two words', async () => {
  const texts = ['red. round', 'red. flat', 'blue. round', 'blue. flat'];
  const notes = Array.from({ length: 200 }, (_, i) => ({
    text: texts[i % 4],
    y: ['yes', 'no', 'no', 'yes'][i % 4],
  }));
  const { classifier } = await train(notes, { labelColumn: 'y' });
  assert.equal(await predictProbabilities(classifier, texts), [1, 0, 0, 1]);
});

test('a collocation becomes a feature', async () => {
  const notes = generateNotes(1000).map((note, i) => ({
    ...note,
    text: note.text + (i % 20 ? '' : ' Uric acid.'),
  }));
  const { classifier } = await train(notes, { lexicon, learner: 'forest', trees: 1 });
  assert.match(Buffer.from(classifier.features).toString(), /\nuric acid\n/);
});

test('parameters depend on seed but not on threads', async () => {
  const notes = generateNotes(5000);
  for (const learner of ['anchor', 'forest']) {
    const trainClassifier = async (options) =>
      (await train(notes, { lexicon, learner, trees: 10, ...options })).classifier;
    const { parameters } = await trainClassifier({ threads: 1 });
    assert.ok(parameters.equals((await trainClassifier({ threads: 5 })).parameters));
    assert.not.ok(parameters.equals((await trainClassifier({ seed: 2 })).parameters));
  }
});

test('a word from fewer than minSources patients is not suggested', async () => {
  const notes = generateNotes(2000).map((note) =>
    note.text.includes('gout') && note.id % 3 === 0
      ? { ...note, subject_id: 'same', text: `Smith. ${note.text}` }
      : { ...note, subject_id: note.id },
  );
  const isSurnameSuggested = async (options) =>
    (await train(notes, { lexicon, ...options })).training.suggestions.some(({ term }) => term === 'smith');
  assert.equal([await isSurnameSuggested({}), await isSurnameSuggested({ minSources: 1 })], [false, true]);
});

test('train rejects missing, ambiguous and uninformative labels', async () => {
  const notes = generateNotes(300);
  const twoCategories = { categories: { a: { terms: ['absent'] }, b: { terms: ['has'] } } };
  await assertRejects(train(notes, {}), 'BAD_OPTION', /exactly one of lexicon and labelColumn, but neither/);
  await assertRejects(
    train(notes, { lexicon: twoCategories }),
    'BAD_OPTION',
    /several categories; use one of a, b/,
  );
  await assertRejects(train(notes, { lexicon: twoCategories, category: 'a' }), 'NO_MATCHES');
  await assertRejects(
    train(notes, { lexicon: twoCategories, category: 'b' }),
    'TOO_FEW_VALUES',
    /300 of 300 .* each class/,
  );
  await assertRejects(
    train(notes, { labelColumn: 'ill', where: { ill: '0' } }),
    'TOO_FEW_VALUES',
    /each class/,
  );
  await assertRejects(train(notes, { labelColumn: 'id' }), 'BAD_VALUE', /values with positive$/);
  await assertRejects(
    train([...notes, { text: 'a' }], { labelColumn: 'ill' }),
    'BAD_VALUE',
    /empty cells.* where: "ill!="$/,
  );
  await assertRejects(train(notes, { lexicon, minCount: 1000 }), 'TOO_FEW_VALUES', /lower minimum count/);
  const uninformativeNotes = notes.map(({ ill }) => ({ text: `Seen today. ${ill ? 'Has a bad gout' : ''}` }));
  await assertRejects(train(uninformativeNotes, { lexicon }), 'TOO_FEW_VALUES', /do not distinguish/);
});

test('aborting during forest training rejects with the abort reason', async () => {
  const controller = new AbortController();
  const onProgress = ({ phase }) => phase === 'train' && controller.abort('abort reason');
  const options = {
    lexicon,
    learner: 'forest',
    trees: 10_000,
    balance: false,
    signal: controller.signal,
    onProgress,
  };
  assert.is(await train(generateNotes(3000), options).catch((reason) => reason), 'abort reason');
});

test('the CLI and the library return the same results', async () => {
  const notes = generateNotes(400).map((note) => JSON.stringify(note));
  const cwd = createTempDirectory({
    'notes.jsonl': notes.join('\n'),
    'lexicon.json': JSON.stringify(lexicon),
  });
  const { classifier, training } = await train(join(cwd, 'notes.jsonl'), { lexicon });
  assert.equal(
    runCliJson(['mine', 'train', 'notes.jsonl', '--lexicon', 'lexicon.json', '-o', 'm'], { cwd }),
    training,
  );
  assert.is(statSync(join(cwd, 'm')).mode & 0o77, 0);
  const [{ label, probability }] = await Array.fromAsync(predict(generateNotes(1), { model: classifier }));
  const lines = runCli(['mine', 'predict', 'm', 'notes.jsonl'], { cwd }).split('\n');
  assert.equal(lines.slice(0, 2), ['id,category,label,probability', `0,gout,${label},${probability}`]);
});

// Both fixtures were constructed from the documented file format, not by training.
const getFixturePath = (learner) => fileURLToPath(new URL(`${learner}-v1.classifier`, import.meta.url));

test('version 1 files load and predict the expected probabilities', async () => {
  // Weights: podagra 2, "uric acid" 1, !podagra -1; intercept -2; c 0.8.
  const texts = ['podagra', 'no podagra', 'uric acid', 'gout'];
  const expected = [0, -3, -1].map((logOdds) => Number((1 / (1 + Math.exp(-logOdds)) / 0.8).toFixed(6)));
  assert.equal(await predictProbabilities(getFixturePath('anchor'), texts), [...expected, 1]);
  // One tree returns 1 if podagra is present and 0 otherwise; the other is a single leaf of 0.5.
  assert.equal(await predictProbabilities(getFixturePath('forest'), texts), [0.75, 0.25, 0.25, 0.25]);
  const copy = join(createTempDirectory(), 'copy');
  await writeClassifier(copy, await readClassifier(getFixturePath('forest')));
  assert.equal(await readClassifier(copy), await readClassifier(getFixturePath('forest')));
});

test('other formats, later versions and truncated files are rejected with specific messages', async () => {
  const bytes = readFileSync(getFixturePath('anchor'));
  await assertRejects(readClassifier(createTempFile('m', 'id,text\n')), 'BAD_FORMAT', /not a classifier/);
  await assertRejects(
    readClassifier(createTempFile('m', bytes.toString().replace(':1,', ':3,'))),
    'BAD_FORMAT',
    /version 3, expected version 2 or earlier/,
  );
  await assertRejects(
    readClassifier(createTempFile('m', bytes.subarray(0, -9))),
    'BAD_FORMAT',
    /checksum does not match/,
  );
  await assertRejects(readClassifier(createTempDirectory()), 'CANNOT_READ');
});

test('a mutated file with a valid checksum yields a probability or a LexitailError', async () => {
  const outcomes = new Set();
  const mutationsArbitrary = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { minLength: 1, maxLength: 3 });
  const property = fc.property(
    fc.constantFrom('anchor', 'forest'),
    mutationsArbitrary,
    async (learner, mutations) => {
      const bytes = readFileSync(getFixturePath(learner));
      for (const [offsetFromEnd, value] of mutations) bytes[bytes.length - 5 - (offsetFromEnd % 120)] = value;
      bytes.writeUInt32LE(crc32(bytes.subarray(0, -4)), bytes.length - 4);
      const [{ status, value, reason }] = await Promise.allSettled([
        predictProbabilities(createTempFile('m', bytes), ['podagra, uric acid']),
      ]);
      outcomes.add(status);
      if (status === 'fulfilled')
        assert.ok(value.length === 1 && value[0] >= 0 && value[0] <= 1, `probabilities: ${value}`);
      else assert.is(reason.name, 'LexitailError', reason.stack);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 60 });
  assert.equal([...outcomes].sort(), ['fulfilled', 'rejected']);
});

test.run();

import { fileURLToPath } from 'node:url';
import { predict, readClassifier, train } from 'lexitail/mine';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { createRandom } from '../../dist/runtime/random.js';
import { assertNear, assertRejects } from '../support/assert.ts';

const test = suite('classifiers: negated notes');

const lexicon = { categories: { smoker: { terms: ['smokes', 'smoking'] } } };
const SOCIAL_HISTORY = 'She is married, retired, drinks wine, and lives in town with her two cats.';
const PADDING = 'Seen here again today.';

/**
 * 25% of the notes have a social history. Of those, 40% affirm smoking and have "wheeze", 40% deny it, and the rest
 * are non-smokers without a mention.
 */
function generateNotes(count) {
  const random = createRandom(1);
  return Array.from({ length: count }, (_, i) => {
    const noise = Array.from({ length: 8 }, () => `w${Math.floor(100 * random())}`).join(' ');
    const status = [`Wheeze. ${PADDING} Smokes.`, `${PADDING} Denies smoking.`, PADDING][(i % 20) >> 1];
    return { text: `${noise}. ${i % 20 < 5 ? `${SOCIAL_HISTORY} ${status} ${PADDING}` : ''}` };
  });
}

const listPredictions = (model, ...texts) =>
  Array.fromAsync(
    predict(
      texts.map((text) => ({ text })),
      { model },
    ),
  );

test('a social history alone does not predict smoking, and a denial overrides the other words', async () => {
  for (const learner of ['anchor', 'forest', 'svm']) {
    const { classifier, training } = await train(generateNotes(2000), { lexicon, learner, trees: 20 });
    const predictions = await listPredictions(
      classifier,
      `${SOCIAL_HISTORY} ${PADDING} ${PADDING}`,
      `${SOCIAL_HISTORY} Wheeze. ${PADDING} Denies smoking. ${PADDING}`,
      `${SOCIAL_HISTORY} Wheeze. ${PADDING} ${learner === 'anchor' ? '' : 'Smokes.'} ${PADDING}`,
    );
    assert.equal(
      predictions.map(({ label }) => label),
      ['negative', 'negative', 'positive'],
      learner,
    );
    assert.equal(
      training.agreement.map(({ label, notes, predicted }) => `${label} ${predicted}/${notes}`),
      ['positive 200/200', 'negated 0/200', 'irrelevant 0/0', 'absent 0/1600'],
    );
  }
});

test('a version 1 classifier gives a negated note the probability that it always had', async () => {
  // Weights: podagra 2; intercept -2; c 0.8.
  const classifier = await readClassifier(fileURLToPath(new URL('anchor-v1.classifier', import.meta.url)));
  const getProbability = async (model) =>
    (await listPredictions(model, `Podagra. ${PADDING} No gout.`))[0].probability;
  assert.is(await getProbability(classifier), 0.625);
  assert.is(await getProbability({ ...classifier, version: undefined, covariates: undefined }), 0.625);
  assertNear(await getProbability({ ...classifier, version: 2 }), 0.0625, 1e-9);
});

test('a lexicon needs rules for the language, a label column does not, and termsOnly is stored', async () => {
  const notes = generateNotes(200).map(({ text }, i) => ({
    y: i % 2,
    text: `Die Patientin wurde gestern mit starken Schmerzen in die Klinik aufgenommen und ist heute ${i % 2 ? 'Raucherin' : 'gesund'}. ${text.slice(0, 7)}`,
  }));
  const options = {
    lexicon: { categories: { smoker: { terms: ['Raucherin'] } } },
    learner: 'forest',
    trees: 5,
  };
  await assertRejects(train(notes, options), 'BAD_VALUE', /German/);
  const english = (await train(generateNotes(200), { ...options, lexicon })).classifier;
  await assertRejects(Array.fromAsync(predict(notes, { model: english })), 'BAD_VALUE', /German/);
  assert.is((await Array.fromAsync(predict(notes, { model: english, language: 'en' }))).length, 200);
  for (const extra of [{ termsOnly: true }, { lexicon: undefined, labelColumn: 'y' }]) {
    const { classifier } = await train(notes, { ...options, ...extra });
    const predictions = await Array.fromAsync(predict(notes, { model: classifier }));
    assert.equal([predictions[0].label, predictions[1].label], ['negative', 'positive']);
  }
});

test.run();

import { readFileSync } from 'node:fs';
import { evaluate, label, predict, train } from 'lexitail/mine';
import * as assert from 'uvu/assert';
import { createConformanceSuite, getReferencePath } from '../support/reference.ts';

const test = createConformanceSuite('classifiers');

/** Trains on the even rows and scores the odd ones. */
async function evaluateClassifier(category, options) {
  const lines = readFileSync(getReferencePath('data/english/ohsumed.jsonl'), 'utf8').trim().split('\n');
  const rows = lines
    .map((line) => JSON.parse(line))
    .map(({ text, categories }) => ({ text, truth: categories.includes(category) }));
  const [even, odd] = [0, 1].map((parity) => rows.filter((_, i) => i % 2 === parity));
  const { classifier } = await train(even, options);
  const { gold } = await evaluate(predict(odd, { model: classifier, keep: ['truth'] }), {
    goldColumn: 'truth',
  });
  return { f: gold.f.value, auc: gold.auc };
}

for (const [category, terms, f, auc] of [
  ['C04', ['carcinoma', 'carcinomas'], 0.623, 0.86],
  ['C14', ['myocardial'], 0.458, 0.808],
]) {
  test(`anchor-and-learn reaches scikit-learn's F1 and AUC on ${category}`, async () => {
    const result = await evaluateClassifier(category, { lexicon: { categories: { [category]: { terms } } } });
    assert.ok(result.f >= f && result.auc >= auc, JSON.stringify(result));
  });
}

test("the forest is within 0.01 of scikit-learn's AUC of 0.95", async () => {
  const { auc } = await evaluateClassifier('C04', { labelColumn: 'truth' });
  assert.ok(auc >= 0.94, `the AUC is ${auc}`);
});

for (const [category, auc] of [
  ['C04', 0.957],
  ['C14', 0.959],
]) {
  test(`the SVM is within 0.01 of scikit-learn's AUC on ${category}`, async () => {
    const result = await evaluateClassifier(category, { labelColumn: 'truth', learner: 'svm' });
    assert.ok(result.auc >= auc - 0.01, `the AUC is ${result.auc}`);
  });
}

test('on MTSamples, few notes that deny smoking or say "nonsmoker" are predicted positive', async () => {
  const path = getReferencePath('data', 'mtsamples', 'mtsamples.csv');
  const terms = 'smoker smokes smoke smoking smoked tobacco cigarette cigarettes ppd'.split(' ');
  const lexicon = { categories: { smoker: { terms } } };
  const { classifier } = await train(path, { lexicon, dedupe: true });
  const predictions = await Array.fromAsync(predict(path, { model: classifier, dedupe: true }));
  const labelLexicon = { categories: { ...lexicon.categories, nonsmoker: { terms: ['nonsmoker'] } } };
  for (const [category, expectedLabel, maxShare] of [
    ['smoker', 'negated', 0.1],
    ['nonsmoker', 'positive', 0.35],
  ]) {
    const rows = await Array.fromAsync(label(path, { lexicon: labelLexicon, category, dedupe: true }));
    const selected = predictions.filter((_, i) => rows[i].label === expectedLabel);
    const positiveCount = selected.filter((prediction) => prediction.label === 'positive').length;
    assert.ok(
      positiveCount < maxShare * selected.length,
      `${category}: ${positiveCount} of ${selected.length}`,
    );
  }
});

test.run();

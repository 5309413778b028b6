import { join } from 'node:path';
import * as main from 'lexitail';
import * as deid from 'lexitail/deid';
import * as mine from 'lexitail/mine';
import * as report from 'lexitail/report';
import * as topics from 'lexitail/topics';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { createTempDirectory } from '../support/files.ts';

const test = suite('arguments of the wrong type');
const {
  LexitailError,
  MODELS: _,
  IDENTIFIER_TYPES: _types,
  ...functions
} = { ...main, ...mine, ...report, ...deid, ...topics };

const directory = createTempDirectory({
  'terms.txt': 'gout\n',
  'values.txt': '1\n2\n3\n',
  'vectors.txt': '2 2\na 1 0\nb 0 1\n',
  'labels.csv': 'id,label,gold\n1,1,1\n2,0,1\n',
});
const getPath = (name) => join(directory, name);
const rows = Array.from({ length: 40 }, (_, i) => ({
  text: i % 2 ? 'has gout' : 'feels well',
  gold: i % 2,
}));
const lexicon = { categories: { gout: { terms: ['gout'] } } };

const INVALID_VALUES = {
  undefined: undefined,
  null: null,
  number: 7,
  bigint: 1n,
  boolean: true,
  symbol: Symbol(),
  'string that is not a path': 'a\0b',
  function: () => {},
  object: {},
  'object without a prototype': Object.create(null),
  'incomplete result': { format: 'lexitail-counts', datasets: 1, curve: 1, diagnostics: 1 },
  'empty array': [],
  'array of null': [null],
  'array of objects': [{}],
  map: new Map([[1, 2]]),
  promise: Promise.resolve(),
};

/** Returns valid arguments for each exported function. */
async function createValidArguments() {
  const values = [1, 1, 1, 2, 2, 3, 5, 9, 20];
  const counts = await main.count(rows);
  const ngramModel = await main.trainNgramModel(rows, { order: 2 });
  const fitted = await main.fit(values, { bootstraps: 0, diagnostics: true });
  const { classifier } = await mine.train(rows, { labelColumn: 'gold' });
  const [out, vectors] = [getPath('out'), getPath('vectors.txt')];
  const examples = [{ text: 'Dr. Lee', spans: [{ start: 4, end: 7, type: 'NAME' }] }];
  const topicModel = await topics.trainTopicModel(rows, { topics: 2, iterations: 2, minCount: 1 });
  return {
    analyze: [rows, { bootstraps: 0 }],
    clusterNotes: [rows, { clusters: 2, minCount: 1 }],
    compareCorpora: [[rows, rows], {}],
    count: [rows, {}],
    createAnnotator: [{}],
    createCounter: [{}],
    createMentionFinder: [{ terms: ['gout'] }],
    deidentifyNotes: [rows, {}],
    deidentifyText: ['gout', {}],
    distribution: ['power-law', { alpha: 2 }, {}],
    documentFrequencies: [rows, {}],
    drawPlan: [{ rate: 0.1 }],
    embed: [rows, { out }],
    evaluate: [getPath('labels.csv'), { goldColumn: 'gold' }],
    evaluateDeidentifier: [examples, {}],
    explore: [vectors, { lexicon: getPath('lexicon.json'), notes: rows }],
    findDuplicates: [rows, {}],
    findIdentifiers: ['gout', {}],
    findMentions: ['gout', { terms: ['gout'] }],
    findSections: ['Plan: rest', {}],
    fit: [values, { bootstraps: 0 }],
    generateNotes: [ngramModel, {}],
    importTerms: [getPath('terms.txt'), { lexicon: getPath('lexicon.json') }],
    inferTopics: [rows, { model: topicModel }],
    inspect: [rows, {}],
    label: [rows, { lexicon }],
    labelCases: [rows, { lexicon, by: 'gold' }],
    listFindings: [fitted],
    loadNgramModel: [out, {}],
    merge: [[counts], {}],
    perplexity: [ngramModel, rows, {}],
    pitmanYor: [values, {}],
    plan: [rows, {}],
    planFromRate: [{ rate: 0.1 }],
    predict: [rows, { model: classifier }],
    readClassifier: [out, {}],
    readCounts: [out, {}],
    readDeidentifier: [out, {}],
    readEmbedding: [vectors, {}],
    readLexicon: [out],
    readNumbers: [getPath('values.txt'), {}],
    readTopicModel: [out, {}],
    renderReport: [fitted, {}],
    sampleForReview: [getPath('labels.csv'), {}],
    similar: [vectors, ['a'], {}],
    simulateNotes: [{ notes: 1 }],
    spectrumOf: [counts.datasets[0]],
    suggestTerms: [rows, { term: 'a', model: vectors }],
    tfIdf: [rows, {}],
    tokens: ['gout', {}],
    train: [rows, { labelColumn: 'gold' }],
    trainDeidentifier: [examples, { epochs: 1 }],
    trainNgramModel: [rows, {}],
    trainTopicModel: [rows, { topics: 2, iterations: 2, minCount: 1 }],
    writeClassifier: [out, classifier, {}],
    writeComparisonReport: [await main.compareCorpora([rows, rows]), out, {}],
    writeCounts: [out, counts, {}],
    writeDeidentifier: [out, await deid.trainDeidentifier(examples, { epochs: 1 }), {}],
    writeLexicon: [out, lexicon],
    writeReport: [fitted, getPath('report'), {}],
    writeTopicModel: [out, topicModel, {}],
    writeTopicReport: [topicModel.summary, getPath('topics'), {}],
  };
}

/** Replaces each argument with each invalid value, and describes every error that is not a LexitailError. */
async function listRawErrors(name, call, validArguments) {
  const rawErrors = [];
  for (const index of validArguments.keys()) {
    for (const [description, value] of Object.entries(INVALID_VALUES)) {
      try {
        const result = await call(...validArguments.with(index, value));
        await result?.next?.();
        result?.destroy?.();
        await result?.close?.();
      } catch (error) {
        if (!(error instanceof LexitailError))
          rawErrors.push(`${name}, argument ${index}, ${description}: ${error}`);
      }
    }
  }
  return rawErrors;
}

test('every exported function throws only LexitailError', async () => {
  const validArguments = await createValidArguments();
  assert.equal(Object.keys(validArguments).sort(), Object.keys(functions).sort());
  const rawErrors = [];
  for (const [name, call] of Object.entries(functions))
    rawErrors.push(...(await listRawErrors(name, call, validArguments[name])));
  assert.equal(rawErrors, []);
});

test('the methods of models throw only LexitailError', async () => {
  using embedding = await mine.readEmbedding(getPath('vectors.txt'));
  using ngramModel = await main.trainNgramModel(rows);
  const law = main.distribution('power-law', { alpha: 2 });
  for (const [model, name, validArguments] of [
    [embedding, 'vector', ['a']],
    [ngramModel, 'save', [getPath('out'), {}]],
    ...['mass', 'logMass', 'cdf', 'survival', 'quantile'].map((name) => [law, name, [1]]),
    ...['draw', 'drawBatches'].map((name) => [law, name, [1, {}]]),
  ])
    assert.equal(await listRawErrors(name, model[name].bind(model), validArguments), []);
});

test.run();

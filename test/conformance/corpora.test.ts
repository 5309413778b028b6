import { readdirSync, readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { count } from 'lexitail';
import * as assert from 'uvu/assert';
import { readTexts } from '../io/notes.ts';
import { assertNear } from '../support/assert.ts';
import { runCliJson } from '../support/cli.ts';
import { createConformanceSuite, getReferencePath } from '../support/reference.ts';

const test = createConformanceSuite('corpora');
const readReferenceFile = (...path) => readFileSync(getReferencePath(...path), 'utf8');
const readJsonLines = (path) =>
  readReferenceFile('data', path)
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

function assertFitMatches(fit, expected) {
  const { xmin, alpha, ks, nTail, logLikelihood } = expected.powerLaw;
  assert.equal([fit.n, fit.discrete, fit.powerLaw.xmin, fit.powerLaw.nTail], [expected.n, true, xmin, nTail]);
  assertNear(fit.powerLaw.alpha, alpha, 1e-5, 'alpha');
  assertNear(fit.powerLaw.ks, ks, 1e-6, 'ks');
  assertNear(fit.powerLaw.logLikelihood, logLikelihood, 1e-3, 'the log-likelihood');
  for (const [rival, statistics] of Object.entries(expected.comparisons)) {
    for (const [key, value] of Object.entries(statistics))
      assertNear(fit.comparisons[rival][key], value, 5e-3, `${rival} ${key}`);
  }
  // Bootstrap results are random in both implementations.
  const { p } = expected.goodnessOfFit;
  assertNear(fit.goodnessOfFit.p, p, 4 * Math.sqrt((2 * p * (1 - p)) / 1000), 'p');
  for (const boundIndex of [0, 1])
    assertNear(fit.intervals.alpha[boundIndex], expected.intervals.alpha[boundIndex], 0.05, 'the interval');
  assert.is(fit.support, expected.support);
}

for (const name of [
  'mtsamples/mtsamples.csv',
  'mtsamples/mtsamples.csv --dedupe',
  'english/ohsumed.jsonl',
  'hebrew/heq_paragraphs.jsonl',
]) {
  test(`analyze ${name}`, () => {
    const { fit, topWords, ...sizes } = JSON.parse(readReferenceFile('reference', 'corpora.json'))[name];
    // The reference values count every copy, unless the name has a flag.
    const [path, dedupeFlag = '--no-dedupe'] = name.split(' ');
    const [dataset] = runCliJson([
      'analyze',
      getReferencePath('data', path),
      '--sections',
      'none',
      dedupeFlag,
      '--no-patient-column',
    ]).datasets;
    assert.equal({ notes: dataset.notes, tokens: dataset.tokens, types: dataset.types }, sizes);
    assert.equal(
      dataset.topWords.slice(0, 5).map(({ word, count }) => [word, count]),
      Object.entries(topWords),
    );
    assertFitMatches(dataset.fit, fit);
  });
}

const decodeBase64 = (data) => Buffer.from(data, 'base64').toString();
const readDocumentReferences = (path) =>
  readJsonLines(path).map(({ content }) => decodeBase64(content[0].attachment.data));

/** A minimal independent reader for each input. */
const REFERENCE_READERS = {
  'aci-bench': () =>
    parse(readReferenceFile('data/aci-bench/train.csv'), { columns: true }).map(({ note }) => note),
  'english/medquad.jsonl': () => readJsonLines('english/medquad.jsonl').map(({ text }) => text),
  'hebrew/ud_iahltwiki.jsonl': () => readJsonLines('hebrew/ud_iahltwiki.jsonl').map(({ text }) => text),
  maccrobat: () =>
    readdirSync(getReferencePath('data/maccrobat')).map((name) => readReferenceFile('data/maccrobat', name)),
  'fhir/bulk-smart': () => readDocumentReferences('fhir/bulk-smart/DocumentReference.000.ndjson'),
  'fhir/bulk-synthea': () => readDocumentReferences('fhir/bulk-synthea/DocumentReference.ndjson'),
  'fhir/bundle-stu3': () =>
    readdirSync(getReferencePath('data/fhir/bundle-stu3'))
      .flatMap((name) => JSON.parse(readReferenceFile('data/fhir/bundle-stu3', name)).entry)
      .filter(({ resource }) => resource.resourceType === 'Binary' && resource.contentType === 'text/plain')
      .map(({ resource }) => decodeBase64(resource.content)),
};

for (const [path, readNotes] of Object.entries(REFERENCE_READERS)) {
  test(`reads ${path}`, async () => {
    const expected = readNotes();
    assert.equal((await readTexts(getReferencePath('data', path))).sort(), expected.sort());
    assert.is((await count(getReferencePath('data', path))).notes.counted, expected.length);
  });
}

test.run();

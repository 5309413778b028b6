import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { embed, similar } from 'lexitail/mine';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { assertRejects } from '../support/assert.ts';
import { spawnCli } from '../support/cli.ts';
import { createModelPath } from './models.ts';

const test = suite('similar: privacy');

/** Every patient's notes have the drug. Ten notes of one patient have a surname and a common word. */
async function trainModel(hasPatients, options = {}) {
  const notes = Array.from({ length: 40 }, (_, i) => ({
    ...(hasPatients && { mrn: Math.max(i, 9) }),
    text: `fever cough metformin ${i < 10 ? 'kowalczyk trumpet' : ''} ${i}`,
  }));
  const out = createModelPath();
  await embed(notes, { out, dimensions: 4, epochs: 1, threads: 1, ...options });
  return out;
}

const listTerms = async (model, options) =>
  (await similar(model, 'fever', options)).similar.map(({ term }) => term).sort();
const ALL_TERMS = ['cough', 'kowalczyk', 'metformin', 'trumpet'];

test('a term of fewer than minSources patients is neither listed nor offered as a correction', async () => {
  const model = await trainModel(true);
  assert.equal(await listTerms(model), ['cough', 'metformin']);
  assert.equal(await listTerms(model, { top: 2 }), ['cough', 'metformin']);
  assert.equal(await listTerms(model, { minSources: 1 }), ALL_TERMS);
  await assertRejects(similar(model, 'kowal'), 'UNKNOWN_TERM', /"kowal"; try another term/);
  await assertRejects(similar(model, 'kowal', { minSources: 1 }), 'UNKNOWN_TERM', /mean kowalczyk/);
});

test('without a patient column only common words are listed, and the CLI says so', async () => {
  const model = await trainModel(false);
  assert.equal(await listTerms(model), ['cough', 'trumpet']);
  assert.match(spawnCli(['mine', 'similar', model, 'fever']).stderr, /only common words.*--min-sources 1/);
  assert.equal(await listTerms(await trainModel(false, { patientColumn: false })), ALL_TERMS);
});

test('a version 1 model lists common words, and a model without a sidecar lists every term', async () => {
  const model = await trainModel(true);
  const sidecarPath = `${model}.meta.json`;
  const sidecar = JSON.parse(readFileSync(sidecarPath, 'utf8'));
  writeFileSync(sidecarPath, JSON.stringify({ ...sidecar, version: 1, privacy: undefined }));
  assert.equal(await listTerms(model), ['cough', 'trumpet']);
  rmSync(sidecarPath);
  assert.equal(await listTerms(model), ALL_TERMS);
});

test.run();

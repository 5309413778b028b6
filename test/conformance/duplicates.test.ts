import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { findDuplicates } from 'lexitail';
import * as assert from 'uvu/assert';
import { createConformanceSuite, getReferencePath } from '../support/reference.ts';

const test = createConformanceSuite('near-duplicates');
const PLANTED_COUNT = 1000;

function drawInteger(key, limit) {
  return hash('md5', key, 'buffer').readUInt32LE() % limit;
}

test('copies of abstracts with a tenth of their words replaced at random are found', async () => {
  const lines = readFileSync(getReferencePath('data/english/ohsumed.jsonl'), 'utf8').trim().split('\n');
  const texts = lines.map((line) => JSON.parse(line).text);
  const replacements = texts.slice(-100).join(' ').split(/\s+/);
  const copies = texts.slice(0, PLANTED_COUNT).map((text, note) => {
    const words = text.trim().split(/\s+/);
    const indices = new Set();
    for (let draw = 0; indices.size < Math.round(words.length / 10); draw++)
      indices.add(drawInteger(`${note} ${draw}`, words.length));
    for (const index of indices)
      words[index] = replacements[drawInteger(`${note}:${index}`, replacements.length)];
    return words.join(' ');
  });
  const { clusters } = await findDuplicates([...texts, ...copies].map((text, id) => ({ id, text })));
  const foundCount = clusters.filter((ids) => ids.includes(String(Number(ids[0]) + texts.length))).length;
  const pairCount = clusters.reduce((sum, { length }) => sum + (length * (length - 1)) / 2, 0);
  const [recall, precision] = [foundCount / PLANTED_COUNT, foundCount / pairCount];
  assert.ok(recall >= 0.98 && precision >= 0.98, `recall ${recall}, precision ${precision}`);
});

test.run();

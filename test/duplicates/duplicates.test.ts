import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { count, findDuplicates, merge } from 'lexitail';
import { label } from 'lexitail/mine';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { runCli } from '../support/cli.ts';
import { createTempDirectory } from '../support/files.ts';

const test = suite('near-duplicates');

let seed = 0;

/** Draws words with a Zipf-like distribution, so that unrelated notes share their frequent words. */
function drawWords(length) {
  const bytes = hash('shake128', String(++seed), { outputLength: 2 * length, outputEncoding: 'buffer' });
  return Array.from({ length }, (_, i) => `w${Math.floor(20_000 ** (bytes.readUInt16LE(2 * i) / 65_536))}`);
}

/** Each keeps 90% of the words. */
const EDITS = {
  'scattered replacements': (words) => words.map((word, i) => (i % 10 === 3 ? `x${seed}${word}` : word)),
  'a replaced passage': (words) => words.toSpliced(9, words.length / 10, ...drawWords(words.length / 10)),
  'scattered deletions': (words) => words.filter((_, i) => i % 10 !== 3),
  'case and line breaks': (words) => words.map((word, i) => (i % 7 ? word.toUpperCase() : `${word}\r\n`)),
};

for (const [name, editWords] of Object.entries(EDITS)) {
  test(`finds planted pairs with ${name}, and not notes that share half their text`, async () => {
    const originals = Array.from({ length: 150 }, (_, i) => drawWords(40 + 10 * (i % 40)));
    const halfCopies = originals.map((words) => [
      ...words.slice(words.length / 2),
      ...drawWords(words.length / 2),
    ]);
    const rows = [...originals, ...halfCopies, ...originals.map(editWords)].map((words, id) => ({
      id,
      text: words.join(' '),
    }));
    const { clusters } = await findDuplicates(rows);
    assert.equal(
      clusters.filter(([a, b, ...rest]) => b - a !== 300 || rest.length > 0),
      [],
    );
    assert.ok(clusters.length >= 147, `found ${clusters.length} of 150`);
  });
}

function createDailyNotes(patientCount, dayCount) {
  const texts = Array.from({ length: patientCount }, () => drawWords(200).join(' '));
  return Array.from({ length: patientCount * dayCount }, (_, i) => ({
    mrn: i % patientCount,
    ward: i < patientCount ? 'a' : 'b',
    text: `Day ${Math.floor(i / patientCount)} ${texts[i % patientCount]}`,
  }));
}

test('measures the text that was copied from the same patient', async () => {
  const rows = createDailyNotes(10, 5);
  const { clusters, copiedShare, duplicateShare } = await findDuplicates(rows);
  assert.equal([clusters.length, clusters[0], duplicateShare], [10, ['1', '11', '21', '31', '41'], 0.8]);
  // A note has 198 sequences, and two of them contain the day.
  assert.is(copiedShare, (4 * 196) / (5 * 198));
  const getShare = async (mrn) =>
    (await findDuplicates(rows.map(({ text }, i) => ({ text, ...mrn(i) })))).copiedShare;
  assert.equal(
    [await getShare((i) => ({ mrn: i })), await getShare(() => ({ mrn: '' })), await getShare(() => ({}))],
    [0, 0, null],
  );
});

test('a sampled share is close, and no result depends on the thread count', async () => {
  const rows = createDailyNotes(900, 2);
  const result = await findDuplicates(rows, { threads: 1 });
  assert.ok(Math.abs(result.copiedShare - 196 / (2 * 198)) < 0.005);
  assert.equal(await findDuplicates(rows, { threads: 7 }), result);
});

test('dedupeNear keeps the first note of each group', async () => {
  const rows = createDailyNotes(10, 5);
  const counts = await count(rows, { dedupeNear: true });
  assert.equal(counts.datasets, (await count(rows.slice(0, 10))).datasets);
  assert.equal([counts.notes.counted, counts.notes.dropped], [10, 40]);
  assert.is((await count(rows, { dedupeNear: true, groupBy: 'ward' })).notes.counted, 20);
  const lexicon = { categories: { day: { terms: ['day'] } } };
  assert.is((await Array.fromAsync(label(rows, { lexicon, dedupeNear: true }))).length, 10);
  const error = await merge([counts, await count(rows.slice(1), { dedupe: true })]).catch((reason) => reason);
  assert.match(error.message, 'dedupeNear');
});

test('dedupeNear compares text files that are read in parts', async () => {
  const text = `${drawWords(2000).join(' ')}\n`.repeat(150);
  const directory = createTempDirectory({ 'a.txt': text, 'b.txt': `${text} more`, 'c.txt': 'other' });
  assert.is((await count(directory, { dedupeNear: true })).notes.counted, 2);
});

test('the command writes ids, and no text', () => {
  const text = 'Mr Smith was seen in the clinic today with his daughter and feels well on day';
  const directory = createTempDirectory({ 'notes.csv': `id,text\n=a,${text} 1\nb,unrelated\nc,${text} 2\n` });
  const output = join(directory, 'clusters.csv');
  for (let run = 0; run < 2; run++) {
    const stdout = runCli(['duplicates', join(directory, 'notes.csv'), '-o', output]);
    assert.match(stdout, /1 note \(33/);
    assert.not.match(stdout, 'Smith');
  }
  assert.is(readFileSync(output, 'utf8'), "cluster,id\n1,'=a\n1,c\n");
});

test.run();

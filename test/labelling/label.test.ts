import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { createMentionFinder, label } from 'lexitail/mine';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { assertRejects } from '../support/assert.ts';
import { assertCliFails, runCli, runCliJson, spawnCli } from '../support/cli.ts';
import { createTempDirectory } from '../support/files.ts';

const test = suite('mine label');

const lexicon = { categories: { diabetes: { terms: ['diabetes', 'סוכרת'] }, gout: { terms: ['gout'] } } };
const NOTES = `note_id,ward,text
a,=1+1,"He said ""😀"", and has diabetes."
b,"x,y",No diabetes. Mother had gout.
c,z,No gout. Gout flare today.
`;
const cwd = createTempDirectory({ 'notes.csv': NOTES, 'lexicon.json': JSON.stringify(lexicon) });
const LABEL_ARGS = ['mine', 'label', 'notes.csv', '--lexicon', 'lexicon.json'];

test('the CSV has one row per note and category, with offsets into the unquoted text', () => {
  assert.is(
    runCli([...LABEL_ARGS, '--keep', 'ward'], { cwd }),
    `id,category,label,mentions,term,start,end,trigger,ward
a,diabetes,positive,1,diabetes,22,30,,'=1+1
a,gout,absent,0,,,,,'=1+1
b,diabetes,negated,1,diabetes,3,11,no,"x,y"
b,gout,irrelevant,1,gout,24,28,mother,"x,y"
c,diabetes,absent,0,,,,,z
c,gout,positive,2,gout,9,13,,z
`,
  );
});

test('--mentions writes one row per mention', () => {
  const lines = runCli([...LABEL_ARGS, '--mentions', '--category', 'GOUT'], { cwd }).split('\n');
  assert.equal(lines.slice(2, 4), [
    'c,gout,positive,gout,3,7,true,false,false,false,false,false,no,,',
    'c,gout,positive,gout,9,13,false,false,false,false,false,false,,,',
  ]);
});

test("JSON and JSON Lines output match the library's rows, and files have owner-only permissions", async () => {
  const rows = await Array.fromAsync(label(join(cwd, 'notes.csv'), { lexicon }));
  assert.equal(runCliJson(LABEL_ARGS, { cwd }), rows);
  const { labels } = runCliJson([...LABEL_ARGS, '-o', 'out.jsonl'], { cwd });
  assert.equal(labels.gout, { positive: 1, negated: 0, irrelevant: 1, absent: 1 });
  assert.equal(readFileSync(join(cwd, 'out.jsonl'), 'utf8').trim().split('\n').map(JSON.parse), rows);
  assert.is(statSync(join(cwd, 'out.jsonl')).mode & 0o77, 0);
});

test('a category without matches produces a warning', () => {
  const { status, stderr } = spawnCli([...LABEL_ARGS, '--where', 'note_id=a'], { cwd });
  assert.is(status, 0);
  assert.match(stderr, /^No note mentions any term of gout\./);
});

test('invalid options and input fail without creating a file', async () => {
  assertCliFails([...LABEL_ARGS, '-o', 'lexicon.json'], 2, /is an input/, { cwd });
  assertCliFails([...LABEL_ARGS, '--id-column', 'none', '-o', 'never.csv'], 1, /no column "none"/, { cwd });
  assert.not.ok(existsSync(join(cwd, 'never.csv')));
  const labelRows = (options, rows = [{ text: 'a' }]) => Array.fromAsync(label(rows, options));
  await assertRejects(labelRows({}), 'BAD_OPTION', /lexicon/);
  await assertRejects(labelRows({ lexicon, category: 'asthma' }), 'BAD_OPTION', /one of diabetes, gout/);
  await assertRejects(labelRows({ lexicon, keep: ['label'] }), 'BAD_OPTION', /keep/);
  await assertRejects(labelRows({ lexicon: { categories: { a: {} } } }), 'BAD_VALUE', /no terms/);
  await assertRejects(labelRows({ lexicon }, [{ text: ' ' }]), 'NO_NOTES');
  await assertRejects(labelRows({ lexicon }, [{ text: 'a '.repeat(9 << 20) }]), 'TOO_LARGE', /16 MiB/);
});

test('row order is preserved across batches and threads when the chunk cache overflows', async () => {
  const endings = ['no gout', 'gout', 'ללא חום, father with gout', 'well'];
  const notes = Array.from({ length: 8000 }, (_, i) => {
    const uniqueWords = Array.from({ length: 100 }, (_, j) =>
      (100 * i + j).toString(26).replace(/\d/g, (d) => 'qrstuvwxyz'[d]),
    );
    return { id: `n${i}`, text: `${uniqueWords.join('a ')}a. ${endings[i % 4]}` };
  });
  const rows = await Array.fromAsync(label(notes, { lexicon, category: 'gout', threads: 1 }));
  const labels = ['negated', 'positive', 'irrelevant', 'absent'];
  assert.is(rows.filter((row, i) => row.id === `n${i}` && row.label === labels[i % 4]).length, notes.length);
  const lastNotes = notes.slice(-2000);
  assert.equal(
    await Array.fromAsync(label(lastNotes, { lexicon, category: 'gout', threads: 5 })),
    rows.slice(-2000),
  );
  assert.equal(rows.at(-2).mentions, createMentionFinder(lexicon.categories.gout)(notes.at(-2).text));
});

test('an infinite source has bounded read-ahead and is closed when iteration stops', async () => {
  let yieldedCount = 0;
  const { promise: sourceClosed, resolve: notifyClosed } = Promise.withResolvers();
  function* generateEndlessNotes() {
    try {
      for (; ; yieldedCount++) yield 'gout '.padEnd(1000, 'x');
    } finally {
      notifyClosed();
    }
  }
  for await (const row of label(generateEndlessNotes(), { lexicon, threads: 2 }))
    if (row.id === '5000') break;
  await sourceClosed;
  assert.ok(yieldedCount < 30_000, `${yieldedCount} notes were read`);
});

test('aborting rejects with the abort reason while the source is stalled', async () => {
  const controller = new AbortController();
  async function* generateStalledNotes() {
    yield 'gout';
    controller.abort('abort reason');
    await new Promise(() => {});
  }
  const rows = Array.fromAsync(label(generateStalledNotes(), { lexicon, signal: controller.signal }));
  assert.is(await rows.catch((reason) => reason), 'abort reason');
});

test.run();

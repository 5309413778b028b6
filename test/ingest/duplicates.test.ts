import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { analyze, count } from 'lexitail';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { runCli } from '../support/cli.ts';
import { createTempDirectory } from '../support/files.ts';

const test = suite('duplicates');
const UNFITTED = { bootstraps: 0, sections: 'none' };
const csv = 'subject_id,ward,text\n1,a,no fever\n1,a,no fever\n2,a,no fever\n1,b,no fever\n3,b,rash\n';

const rowsArbitrary = fc.array(
  fc.record({
    subject_id: fc.constantFrom('1', '2', '3', ''),
    ward: fc.constantFrom('a', 'b', 'c'),
    text: fc.constantFrom('no fever', 'rash', 'cough'),
  }),
  { minLength: 1, maxLength: 30 },
);

function countDistinct(rows, ...columns) {
  return new Set(rows.map((row) => JSON.stringify(columns.map((column) => row[column])))).size;
}

test('each setting keeps one note for each distinct key', async () => {
  const property = fc.asyncProperty(rowsArbitrary, async (rows) => {
    const countNotes = async (source, options) =>
      (await analyze(source, { ...UNFITTED, ...options })).notes.counted;
    const anonymousRows = rows.map(({ ward, text }) => ({ ward, text }));
    const groupBy = 'ward';
    assert.is(await countNotes(rows), countDistinct(rows, 'subject_id', 'text'));
    assert.is(await countNotes(rows, { groupBy }), countDistinct(rows, 'subject_id', 'ward', 'text'));
    assert.is(await countNotes(anonymousRows, { groupBy }), countDistinct(rows, 'ward', 'text'));
    assert.is(await countNotes(rows, { groupBy, dedupe: true }), countDistinct(rows, 'ward', 'text'));
    assert.is(await countNotes(rows, { groupBy, dedupe: false }), rows.length);
    const { notes } = await count(rows, { groupBy });
    assert.equal(
      [notes.counted, notes.duplicates],
      [rows.length, rows.length - countDistinct(rows, 'ward', 'text')],
    );
  });
  await fc.assert(property, { seed: 1, numRuns: 20 });
});

test('a group whose notes are all in an earlier group survives dedupe', async () => {
  const rows = ['a', 'b', 'B'].map((ward) => ({ ward, text: 'same note' }));
  const { datasets } = await count(rows, { groupBy: 'ward', dedupe: true });
  assert.equal(
    datasets.map(({ group, notes }) => `${group} ${notes}`),
    ['a 1', 'B 1'],
  );
});

test('the command reports the dropped copies, in the methods paragraph too', () => {
  const cwd = createTempDirectory({ 'a.csv': csv });
  const runAnalyze = (...args) => runCli(['analyze', 'a.csv', '--bootstraps', '0', ...args], { cwd });
  assert.match(runAnalyze('--out', 'study'), 'Counted 3 of 5 notes: 2 dropped as duplicates');
  assert.match(readFileSync(join(cwd, 'study', 'report.html'), 'utf8'), '(2 copies dropped)');
  assert.match(runAnalyze('--dedupe'), 'Counted 2 of 5 notes');
  assert.match(runAnalyze('--no-dedupe'), 'Counted 5 notes');
});

test('the findings on a counts file open with its copies, if it has any', () => {
  const cwd = createTempDirectory({ 'a.csv': csv });
  const analyzeCounts = (...args) => {
    runCli(['count', 'a.csv', '-o', 'a.counts', ...args], { cwd });
    return runCli(['analyze', 'a.counts', '--bootstraps', '0'], { cwd });
  };
  assert.match(analyzeCounts(), /Findings\n- 3 notes repeat an earlier one/);
  assert.not.match(analyzeCounts('--dedupe'), 'repeat');
});

test.run();

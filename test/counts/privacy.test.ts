import { fileURLToPath } from 'node:url';
import { analyze, count, inspect, merge, plan, readCounts, writeCounts } from 'lexitail';
import { train } from 'lexitail/mine';
import { renderReport } from 'lexitail/report';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { assertRejects } from '../support/assert.ts';
import { runCli, spawnCli } from '../support/cli.ts';
import { createTempDirectory, createTempFile } from '../support/files.ts';

const test = suite('the privacy rule');

const FAST_OPTIONS = { bootstraps: 0, sections: [] };
const COMMON_WORDS = ['cough', 'has'];
const ALL_WORDS = ['brown', 'cough', 'has', 'zorvath'];

/** Returns 30 distinct notes. "Brown" is both a dictionary word and a surname. */
function createRows(getColumns = (_index) => ({})) {
  return Array.from({ length: 30 }, (_, i) => ({
    ...getColumns(i),
    text: `Zorvath Brown has cough unique${'x'.repeat(i)}`,
  }));
}

function formatCsv(rows) {
  return [Object.keys(rows[0]), ...rows.map(Object.values)].map((cells) => `${cells.join(',')}\n`).join('');
}

async function listWords(source, options = {}) {
  const { datasets } = await analyze(source, { bootstraps: 0, ...options });
  return datasets[0].topWords.map(({ word }) => word).sort();
}

async function renderReportText(rows, options) {
  const analysis = await analyze(rows, { ...FAST_OPTIONS, diagnostics: true, ...options });
  return Object.values(await renderReport(analysis)).join('\n');
}

test('the usual names of a patient column are recognised', async () => {
  for (const column of ['MRN', 'pat_id', 'PAT_MRN_ID', 'Patient', 'PatientDurableKey']) {
    assert.equal(await listWords(createRows((i) => ({ [column]: i % 2 }))), [], column);
    assert.equal(await listWords(createRows((i) => ({ [column]: i }))), ALL_WORDS, column);
  }
});

test('patientColumn overrides detection, in every format', async () => {
  const rows = createRows((i) => ({ subject_id: i, chart: i % 2 }));
  const jsonLines = rows.map((row) => JSON.stringify(row)).join('\n');
  for (const source of [
    rows,
    createTempFile('a.csv', formatCsv(rows)),
    createTempFile('a.jsonl', jsonLines),
  ]) {
    assert.equal(await listWords(source, { patientColumn: 'Chart' }), []);
    await assertRejects(count(source, { patientColumn: 'absent' }), 'NO_COLUMN', /no column "absent"/);
  }
  assert.is((await inspect(rows, { patientColumn: 'chart' })).tables[0].patientColumn, 'chart');
  const directory = createTempDirectory(
    Object.fromEntries(rows.map(({ text }, i) => [`${i % 2}/${i}.txt`, text])),
  );
  assert.equal(await listWords(directory, { patientColumn: 'folder' }), []);
});

test('only common words are listed if the patient column is missing, blank or constant', async () => {
  for (const columns of [{}, { chart: 'A' }, { mrn: '' }, { mrn: 'A' }]) {
    const rows = createRows(() => columns);
    assert.equal(await listWords(rows), COMMON_WORDS);
    assert.equal((await plan(rows)).terms.map(({ term }) => term).sort(), COMMON_WORDS);
    assert.not.match(await renderReportText(rows, {}), /zorvath/i);
    assert.equal(await listWords(rows.slice(0, 4)), []);
  }
});

test('notes with a blank patient add no source', async () => {
  const createPatients = (patientCount) =>
    createRows((i) => ({ mrn: ['A', 'B', 'C', 'D', 'E'].slice(0, patientCount)[i % 10] ?? '' }));
  assert.equal(await listWords(createPatients(4)), []);
  assert.equal((await plan(createPatients(4))).terms, []);
  assert.equal(await listWords(createPatients(5)), ALL_WORDS);
  assert.is((await listWords(createPatients(0), { minSources: 1 })).length, 20);
});

test('patientColumn: false and minSources: 1 list the other words', async () => {
  const rows = createRows(() => ({ mrn: 'A' }));
  assert.equal(await listWords(rows, { patientColumn: false }), ALL_WORDS);
  assert.is((await listWords(rows, { minSources: 1 })).length, 20);
});

test('one table without a patient column makes the patients unknown', async () => {
  const directory = createTempDirectory({
    'a.csv': formatCsv(createRows()),
    'b.csv': formatCsv(createRows((i) => ({ mrn: i, extra: 1 }))),
  });
  assert.equal(await listWords(directory), COMMON_WORDS);
});

test('the rule survives a counts file and a merge', async () => {
  const saveCounts = async (rows, shard) => {
    const path = `${createTempDirectory()}/a.counts`;
    await writeCounts(path, await count(rows, { shard }));
    return path;
  };
  const known = await saveCounts(
    createRows((i) => ({ mrn: i })),
    'known',
  );
  const unknown = await saveCounts(createRows(), 'unknown');
  const empty = await saveCounts([{ text: '' }], 'empty');
  assert.equal(await listWords([known, empty]), ALL_WORDS);
  assert.equal(await listWords([known, unknown]), COMMON_WORDS);
  assert.equal(await listWords(await merge([unknown, known])), COMMON_WORDS);
  assert.equal(await listWords(unknown, { patientColumn: false }), ALL_WORDS);
  await assertRejects(analyze(unknown, { patientColumn: 'mrn' }), 'BAD_OPTION', /counted already/);
});

test('the patients of a version 1 file, or of its Counts object, are unknown', async () => {
  const path = fileURLToPath(new URL('fixtures/version-1.counts', import.meta.url));
  assert.is((await readCounts(path)).hasUnknownPatients, true);
  const { hasUnknownPatients: _, ...counts } = await count(createRows((i) => ({ mrn: i })));
  assert.equal(await listWords(counts), COMMON_WORDS);
});

test('training suggests only common words if the patients are unknown', async () => {
  const texts = Array.from({ length: 80 }, (_, i) => ({
    text: `${i % 2 ? 'Zorvath has swollen toes. It seems to be gout.' : 'Routine visit.'} unique${'x'.repeat(i)}`,
  }));
  const lexicon = { categories: { gout: { terms: ['gout'] } } };
  const listSuggestions = async (rows, options = {}) =>
    (await train(rows, { lexicon, ...options })).training.suggestions.map(({ term }) => term).join();
  for (const rows of [texts, texts.map((row) => ({ ...row, mrn: '' }))]) {
    assert.not.match(await listSuggestions(rows), 'zorvath');
    assert.match(await listSuggestions(rows), 'swollen');
  }
  assert.match(await listSuggestions(texts, { patientColumn: false }), 'zorvath');
});

test('the CLI has both flags, and says how to list the other words', () => {
  const path = createTempFile('a.csv', formatCsv(createRows((i) => ({ chart: i }))));
  const args = ['analyze', path, '--bootstraps', '0'];
  assert.match(runCli(args).replace(/\s+/g, ' '), /only common words.*--no-patient-column.*--min-sources 1/);
  assert.match(spawnCli(['plan', path, '--json']).stderr, /^[^\n]*only common words[^\n]*\n$/);
  for (const flags of [['--no-patient-column'], ['--patient-column', 'chart']]) {
    const output = runCli([...args, ...flags]);
    assert.match(output, 'zorvath');
    assert.not.match(output, 'only common words');
  }
});

test('a filter that matches nothing lists only the values of a category column', async () => {
  const rows = createRows(() => ({ patient_name: 'Zorvath', attending: 'Zorvath', note_type: 'Nursing' }));
  for (const column of ['patient_name', 'attending']) {
    const { message } = await assertRejects(count(rows, { where: `${column}=x` }), 'NO_NOTES', /not listed/);
    assert.not.match(message, /zorvath/i);
  }
  await assertRejects(count(rows, { where: 'note_type=x' }), 'NO_NOTES', /"Nursing"/);
});

test('a report numbers the groups with too few patients', async () => {
  const rows = createRows((i) => (i < 10 ? { mrn: 'A', clinic: 'Velmora' } : { mrn: i, clinic: 'Ostrand' }));
  const report = await renderReportText(rows, { groupBy: 'clinic' });
  assert.not.match(report, /velmora/i);
  assert.match(report, '(group 1)');
  assert.match(report, 'Ostrand');
  assert.match(await renderReportText(rows, { groupBy: 'clinic', minSources: 1 }), 'Velmora');
});

test('a report names no patient by a group or a filter, whether or not the patients are known', async () => {
  const createNamedRows = (column) => createRows((i) => ({ [column]: i % 2 ? 'Velmora' : 'Ostrand' }));
  for (const column of ['patient_name', 'surname', 'folder'])
    assert.not.match(
      await renderReportText(createNamedRows(column), { groupBy: column }),
      /velmora|ostrand/i,
    );
  const where = 'patient_name=Velmora';
  assert.not.match(await renderReportText(createNamedRows('patient_name'), { where }), /velmora/i);
  assert.match(await renderReportText(createNamedRows('note_type'), { groupBy: 'note_type' }), 'Velmora');
});

test.run();

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { evaluate, labelCases } from 'lexitail/mine';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { assertRejects } from '../support/assert.ts';
import { assertCliFails, runCli } from '../support/cli.ts';
import { createTempDirectory } from '../support/files.ts';

const test = suite('mine label --by');

const lexicon = { categories: { gout: { terms: ['gout'] } } };
const TEXTS = { '+': 'Has gout.', '-': 'No gout.', f: 'Her mother has gout.', '.': 'Well.' };

/** Each entry is a patient, a key of TEXTS and a date. */
const createNotes = (...entries) =>
  entries.map(([mrn, key, date]) => ({ mrn, text: TEXTS[key], ...(date === undefined ? {} : { date }) }));

const collectCases = (notes, options) =>
  Array.fromAsync(labelCases(notes, { lexicon, by: 'mrn', ...options }));

test('any, majority and latest decide among the positive and negated notes, in any input order', async () => {
  const histories = { A: '+--', B: '++-.', C: '-+f', D: '.f', E: '..', F: '+...', G: 'f-' };
  const notes = createNotes(
    ...Object.entries(histories).flatMap(([mrn, keys]) =>
      [...keys].map((key, i) => [mrn, key, `2020-01-0${i + 1}`]),
    ),
  );
  const expected = {
    any: 'positive positive positive irrelevant absent positive negated',
    majority: 'negated positive negated irrelevant absent positive negated',
    latest: 'negated negated positive irrelevant absent positive negated',
  };
  for (const [aggregate, labels] of Object.entries(expected)) {
    const listLabels = async (input) => (await collectCases(input, { aggregate })).map(({ label }) => label);
    assert.equal(await listLabels(notes), labels.split(' '));
    assert.equal(await listLabels(notes.toReversed()), labels.split(' ').reverse());
  }
  assert.equal((await collectCases(notes, { aggregate: 'latest', keep: ['date'] }))[1], {
    ...{ id: 'B', category: 'gout', label: 'negated', notes: 4, positive: 2, negated: 1, irrelevant: 0 },
    ...{ evidence: '6', date: '2020-01-03', mrn: 'B' },
  });
});

const findLatest = async (...entries) =>
  (await collectCases(createNotes(...entries), { aggregate: 'latest' }))[0].label;

test('dates are ordered by time, not as text', async () => {
  for (const [earlier, later] of [
    ['2019-9-30', '2019-10-01'],
    ['9/30/2019', '10/1/2019'],
    ['30.09.2019', '01.10.2019'],
    ['30SEP2019:23:00:00', '01OCT2019:01:00:00'],
    ['Sep  9 2019  9:00AM', 'October 1, 2019'],
    ['2019-01-01 12:30 AM', '2019-01-01 1:00 AM'],
    ['2019-01-01 11:30 AM', '2019-01-01 1:00 PM'],
    ['2019-01-01T12:00:00+05:30', '2019-01-01T06:31:00.000Z'],
    ['2019-01-01T15:29:00Z', '2019-01-01T12:00:00-03:30'],
    ['9', '10'],
  ]) {
    assert.is(await findLatest(['A', '-', later], ['A', '+', earlier]), 'negated', later);
    assert.is(await findLatest(['A', '+', later], ['A', '-', earlier]), 'positive', later);
  }
  assert.is(await findLatest(['A', '+', '2020-01-01'], ['A', '-', '2020-01-01']), 'positive');
});

test("a blank CHARTTIME falls back to the note's CHARTDATE", async () => {
  const notes = [
    { mrn: 'A', text: TEXTS['-'], CHARTDATE: '2150-01-02', CHARTTIME: '' },
    { mrn: 'A', text: TEXTS['+'], CHARTDATE: '2150-01-01', CHARTTIME: '2150-01-01 10:00:00' },
  ];
  assert.is((await collectCases(notes, { aggregate: 'latest' }))[0].label, 'negated');
});

test('the order of day and month is inferred from the other dates, or refused if it matters', async () => {
  const entries = [
    ['A', '+', '03/04/2020'],
    ['A', '-', '04/03/2020'],
  ];
  await assertRejects(findLatest(...entries), 'BAD_VALUE', /day or the month first/);
  assert.is(await findLatest(...entries, ['B', '+', '13/01/2020']), 'positive');
  assert.is(await findLatest(...entries, ['B', '+', '01/13/2020']), 'negated');
  await assertRejects(
    findLatest(['A', '+', '13/01/2020'], ['A', '+', '01/13/2020']),
    'BAD_VALUE',
    /several formats/,
  );
});

test('missing cases, missing dates and misplaced options are rejected', async () => {
  await assertRejects(collectCases(createNotes(['A', '+'], ['', '+'])), 'BAD_VALUE', /no mrn.* "mrn!="$/);
  await assertRejects(findLatest(['A', '+']), 'BAD_OPTION', /dateColumn is required/);
  await assertRejects(findLatest(['A', '+', '']), 'BAD_VALUE', /date is empty/);
  await assertRejects(findLatest(['A', '+', '1/2/20']), 'BAD_VALUE', /four-digit year/);
  await assertRejects(findLatest(['A', '+', '2020-02-30']), 'BAD_VALUE', /not a date/);
  await assertRejects(collectCases(createNotes(['A', '+']), { dateColumn: 'date' }), 'BAD_OPTION', /latest/);
  await assertRejects(collectCases(createNotes(['A', '+']), { by: 'ward' }), 'NO_COLUMN');
});

test('the CLI writes a row for each case, which evaluate joins by the same column', async () => {
  const cwd = createTempDirectory({
    'lexicon.json': JSON.stringify(lexicon),
    'notes.csv': 'note_id,MRN,text\nn1,7,No gout.\nn2,3,Well.\nn3,7,Gout.\n',
  });
  const args = 'mine label notes.csv --lexicon lexicon.json -o cases.csv'.split(' ');
  runCli([...args, '--by', 'MRN'], { cwd });
  assert.match(runCli([...args, '--by', 'MRN'], { cwd }), /gout +1 +0 +0 +1\n.*values of MRN/);
  assert.is(
    readFileSync(join(cwd, 'cases.csv'), 'utf8'),
    'id,category,label,notes,positive,negated,irrelevant,evidence,MRN\n7,gout,positive,2,1,1,0,n3,7\n3,gout,absent,1,0,0,0,n2,3\n',
  );
  const gold = [
    { mrn: 3, y: 0 },
    { mrn: 7, y: 1 },
  ];
  assert.is((await evaluate(join(cwd, 'cases.csv'), { gold, goldColumn: 'y', by: 'mrn' })).gold.f.value, 1);
  assertCliFails([...args, '--aggregate', 'latest'], 2, /need --by/, { cwd });
});

test.run();

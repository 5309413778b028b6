import { readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { inspect } from 'lexitail';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { runCli, runCliJson } from '../support/cli.ts';
import { createTempFile } from '../support/files.ts';

const test = suite('sections and unknown headers');

const path = createTempFile(
  'notes.csv',
  'id,ward,text\na,east,"é😀\nSH: chess\nTobacco: no\nPlan: rest"\nb,west,no header\nc,west,Allergies: latex\n',
);

test('sections writes a row for each section, with offsets', () => {
  assert.is(
    runCli(['sections', path, '--keep', 'ward']),
    `id,section,header,headerStart,start,end,parent,ward
a,social-history,SH,4,8,25,,east
a,,Tobacco,14,23,25,social-history,east
a,plan,Plan,26,32,36,,east
c,allergies,Allergies,0,11,16,,west
`,
  );
});

test('sections selects sections with their sub-sections, and adds their text', () => {
  const rows = runCliJson(['sections', path, '--sections', 'social history', '--include-text']);
  assert.equal(
    rows.map(({ text }) => text),
    ['chess\nTobacco: no', 'no'],
  );
});

test('sections saves a private file, which a second run replaces', () => {
  const out = join(dirname(path), 'sections.jsonl');
  assert.match(runCli(['sections', path, '-o', out]), /3 notes.*4 sections/s);
  assert.is(runCliJson(['sections', path, '--sections', 'plan', '-o', out]).sections, 1);
  assert.is(JSON.parse(readFileSync(out, 'utf8')).start, 32);
  assert.is(statSync(out).mode & 0o777, 0o600);
});

/** "Zorvath" is in the notes of one patient, and "Quillon" in those of all. */
const rows = Array.from({ length: 40 }, (_, i) => ({
  mrn: Math.floor(i / 2) * Number(i >= 8),
  text: `Social History: alone\nTobacco: no\n${i % 2 ? 'Home Devices (May)' : 'HOME  DEVICES'}: pump ${i}\nPlan: rest\nQuillon: x\nPlan: x\nQuillon: y${i < 8 ? '\nZorvath: said hello' : ''}`,
}));
const listHeaders = ({ unknownHeaders }) =>
  unknownHeaders.map(({ header, notes, share }) => [header, notes, share]);

test('inspect lists the unknown headers that enough patients have', async () => {
  const expected = [
    ['home devices', 40, 1],
    ['quillon', 40, 1],
  ];
  for (const threads of [1, 3]) assert.equal(listHeaders(await inspect(rows, { threads })), expected);
  assert.equal(listHeaders(await inspect(rows, { minSources: 1 })), [...expected, ['zorvath', 8, 0.2]]);
  assert.equal(listHeaders(await inspect(rows, { headers: { devices: ['Home devices'] } })), [expected[1]]);
});

test('without a patient column, inspect lists only headers of common words', () => {
  const lines = rows.map(({ text }) => JSON.stringify({ text })).join('\n');
  const stdout = runCli(['inspect', createTempFile('notes.jsonl', lines)]);
  assert.match(stdout, /home devices +40 +100.*--headers.*2 unknown headers withheld.*--patient-column/s);
  assert.not.match(stdout, /zorvath|quillon/i);
});

test.run();

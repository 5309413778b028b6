import { gzipSync } from 'node:zlib';
import { count } from 'lexitail';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { assertRejects } from '../support/assert.ts';
import { createTempDirectory } from '../support/files.ts';
import { createAttachment, createDocumentReference, encodeJsonLines, readNotes, readTexts } from './notes.ts';
import { ENCODERS_BY_EXTENSION } from './tables.ts';

const test = suite('partitions');

const encoders = {
  ...ENCODERS_BY_EXTENSION,
  'csv.gz': (rows) => gzipSync(ENCODERS_BY_EXTENSION.csv(rows)),
  txt: ([{ text }]) => text,
  ndjson: ([{ text }]) => encodeJsonLines([createDocumentReference(createAttachment(text))]),
};

for (const [extension, encodeRows] of Object.entries(encoders)) {
  test(`directory names give columns to ${extension} files`, async () => {
    const path = createTempDirectory({
      [`note-type=A%2FB/care unit=1/0.${extension}`]: encodeRows([{ id: '1', text: 'first' }]),
      [`note-type=C/care unit=__HIVE_DEFAULT_PARTITION__/0.${extension}`]: encodeRows([
        { id: '2', text: 'second' },
      ]),
    });
    for (const lines of extension === 'txt' ? [false, true] : [false]) {
      const { notes } = await readNotes(path, { lines, columns: ['care_unit', 'note_type'] });
      assert.equal(
        notes.map(({ text, cells }) => [text, ...cells]),
        [
          ['first', '1', 'A/B'],
          ['second', '', 'C'],
        ],
      );
    }
    assert.equal(await readTexts(path, { where: 'note-type=c' }), ['second']);
  });
}

test('a partition column may identify the patient of a file that the addon reads by range', async () => {
  const rows = Array.from({ length: 40_000 }, (_, i) => ({ type: `t${i % 2}`, text: `cough for ${i} days` }));
  const path = createTempDirectory({ 'subject_id=7/0.csv': ENCODERS_BY_EXTENSION.csv(rows) });
  const expected = await count(
    rows.map((row) => ({ subject_id: '7', ...row })),
    { groupBy: 'type' },
  );
  assert.equal(await count(path, { groupBy: 'type' }), expected);
});

test('a stored column overrides a partition, and a partition is never the text column', async () => {
  const path = createTempDirectory({ 'text=x/_ward=A/unit=B/0.csv': 'unit,note\nC,cough\n' });
  const { notes } = await readNotes(path, { columns: ['ward', 'unit'] });
  assert.equal([notes[0].text, notes[0].cells], ['cough', ['A', 'C']]);
});

test('a FHIR note that precedes its Binary cannot use a partition column', async () => {
  const resources = [
    createDocumentReference({ contentType: 'text/plain', url: 'Binary/1' }),
    { resourceType: 'Binary', id: '1', ...createAttachment('cough') },
  ];
  const path = createTempDirectory({ 'site=A/0.ndjson': encodeJsonLines(resources) });
  assert.equal(await readTexts(path), ['cough']);
  await assertRejects(readTexts(path, { where: 'site=A' }), 'BAD_FORMAT', /partition column/);
});

test.run();

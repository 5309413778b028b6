import { join } from 'node:path';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { count, merge, writeCounts } from '../../dist/index.js';
import { assertRejects } from '../support/assert.ts';
import { createTempDirectory } from '../support/files.ts';
import { createAttachment, createDocumentReference, encodeJsonLines, readNotes, readTexts } from './notes.ts';

const test = suite('FHIR exports');
const encodeNdjson = (resources) => Buffer.from(encodeJsonLines(resources));
const createNote = (members, text = 'stable') => createDocumentReference(createAttachment(text), members);
const createReport = (members) => ({
  resourceType: 'DiagnosticReport',
  subject: { reference: 'Patient/1' },
  presentedForm: [createAttachment('stable')],
  ...members,
});
const readColumn = async (resources, column, options = {}) =>
  (await readNotes(encodeNdjson(resources), { columns: [column], ...options })).notes.map(
    ({ cells }) => cells[0],
  );
const readAttachmentWords = async (...attachments) =>
  (await readTexts(encodeNdjson([createDocumentReference(attachments)])))[0].trim().split(/\s+/);

test('identifies the patient by each kind of reference', async () => {
  const createContained = (value) => ({
    subject: { reference: '#subject' },
    contained: [{ resourceType: 'Patient', id: 'subject', identifier: value ? [{ value }] : [] }],
  });
  const cases = [
    [{ subject: { identifier: { system: 'urn:east', value: '7' } } }, 'urn:east|7'],
    [{ subject: { identifier: { system: 'urn:west', value: '7' } } }, 'urn:west|7'],
    [{ subject: { reference: 'Patient?identifier=https://a.invalid/mrn%7C8' } }, 'https://a.invalid/mrn|8'],
    [{ subject: { reference: 'https://a.invalid/R4/Patient/9/_history/2' } }, '9'],
    [createContained('A1'), 'A1'],
    [createContained('A2'), 'A2'],
    [createContained(undefined), ''],
    [{ subject: { reference: 'Group/9' } }, ''],
    [{ subject: { display: 'A Name' } }, ''],
    [{ subject: undefined }, ''],
  ];
  assert.equal(
    await readColumn(
      cases.map(([members]) => createNote(members)),
      'patient_id',
    ),
    cases.map(([, expected]) => expected),
  );
});

test('keeps a repeated text for each encounter, date and resource id', async () => {
  for (const createMembers of [
    (i) => ({ context: { encounter: [{ reference: `Encounter/${i}` }] } }),
    (i) => ({ date: `2021-03-04T0${i}:00:00Z`, context: { encounter: [{ reference: 'Encounter/1' }] } }),
    (i) => ({ id: `note${i}` }),
  ])
    assert.is((await readTexts(encodeNdjson([1, 2, 3].map((i) => createNote(createMembers(i)))))).length, 3);
});

test('drops the copy of each visit, among the resources that match a filter', async () => {
  const visits = [1, 2, 3].map((i) => ({ reference: `Encounter/${i}` }));
  const resources = [
    ...visits.map((encounter, i) => createReport({ id: `r${i}`, encounter })),
    ...visits.map((encounter, i) => createNote({ id: `d${i}`, context: { encounter: [encounter] } })),
    createNote({ id: 'other', context: { encounter: [{ reference: 'Encounter/4' }] } }),
  ];
  const { notes, statistics } = await readNotes(encodeNdjson(resources));
  assert.equal(
    notes.map(({ id }) => id),
    ['r0', 'r1', 'r2', 'other'],
  );
  assert.equal([statistics.read, statistics.counted, statistics.dropped], [7, 4, 3]);
  const where = 'resource_type=DocumentReference';
  assert.equal(await readColumn(resources, 'encounter_id', { where }), ['1', '2', '3', '4']);
});

test('recognizes a copy by its id, its identifier or its date', async () => {
  const identifier = { system: 'urn:documents', value: '5' };
  const resources = [
    createNote({ id: 'a', date: '2020-01-01T10:00:00Z', masterIdentifier: identifier }),
    createNote({ id: 'a', date: '2020-01-01T10:00:00Z' }),
    createNote({ id: 'b', identifier: [identifier] }),
    createReport({ id: 'c', effectiveDateTime: '2020-06-01' }),
    createReport({ id: 'd', effectiveDateTime: '2020-01-01T04:00:00-05:00' }),
  ];
  assert.equal(await readColumn(resources, 'id'), ['a', 'c']);
});

test('filters out notes that were entered in error, unless a condition selects them', async () => {
  const retracted = [
    createNote({ id: 'a', status: 'current', docStatus: 'entered-in-error' }, 'one'),
    createNote({ id: 'b', status: 'entered-in-error' }, 'two'),
    createReport({ id: 'c', status: 'entered-in-error' }),
  ];
  const resources = [...retracted, createNote({ id: 'd', status: 'current', docStatus: 'amended' })];
  const { notes, statistics } = await readNotes(encodeNdjson(resources));
  assert.equal([notes.map(({ id }) => id), statistics.read, statistics.filtered], [['d'], 4, 3]);
  assert.equal(await readColumn(resources, 'id', { where: 'status=Entered-In-Error' }), ['a', 'b', 'c']);
  await assertRejects(count(encodeNdjson(retracted)), 'NO_NOTES', /3 of 3 were entered in error/);
});

test('reads conclusions, authored narratives and the sections of a Composition', async () => {
  const createNarrative = (text, status = 'additional') => ({ status, div: `<div>${text}</div>` });
  const subsection = { title: 'A&E', text: createNarrative('rest') };
  const { notes, statistics } = await readNotes(
    encodeNdjson([
      createReport({ presentedForm: undefined, conclusion: 'effusion < 1 cm' }),
      createReport({ presentedForm: [createAttachment('%PDF', 'application/pdf')], conclusion: 'clear' }),
      createReport({ conclusion: 'unused' }),
      createReport({ presentedForm: undefined, text: createNarrative('benign') }),
      createReport({ presentedForm: undefined, text: createNarrative('Na 140', 'generated') }),
      { resourceType: 'Composition', section: [{ title: 'Plan', section: [subsection] }, { title: 'End:' }] },
      { resourceType: 'Composition' },
    ]),
  );
  assert.equal(
    notes.map(({ text }) => text),
    ['effusion < 1 cm', 'clear', 'stable', 'benign', 'Plan:\nA&E:\nrest\nEnd:'],
  );
  assert.equal([statistics.read, statistics.skipped], [6, 1]);
});

test('reads one rendition of a document', async () => {
  const markdown = createAttachment('*mild* pain', 'text/markdown');
  const html = createAttachment('<i>mild</i> pain', 'text/html');
  const rtf = createAttachment('{\\rtf1 {\\i mild} pain}', 'application/rtf');
  assert.equal(await readAttachmentWords(markdown, createAttachment('mild pain')), ['mild', 'pain']);
  assert.equal(await readAttachmentWords(rtf, html), ['mild', 'pain']);
  assert.equal(await readAttachmentWords(createAttachment(' '), html), ['mild', 'pain']);
});

test('dates a note by the start of its period, or the creation of its attachment', async () => {
  const resources = [
    createReport({ effectivePeriod: { start: '2019-02-03', end: '2019-02-05' }, issued: '2019-03-01' }),
    createNote({ context: { period: { start: '2019-04-05' } } }),
    createDocumentReference({ ...createAttachment('a'), creation: '2019-06-07' }),
  ];
  assert.equal(await readColumn(resources, 'date'), ['2019-02-03', '2019-04-05', '2019-06-07']);
});

test('separates the words of adjacent block elements', async () => {
  for (const tag of 'center figure figcaption address summary details legend fieldset option'.split(' ')) {
    const html = `a<${tag}>b</${tag}><${tag}>c</${tag}>d<span>e</span>`;
    assert.equal(await readAttachmentWords(createAttachment(html, 'text/html')), ['a', 'b', 'c', 'de'], tag);
  }
});

test('decodes the charset that a document declares', async () => {
  for (const [prefix, contentType] of [
    ['<meta charset=windows-1252>', 'text/html'],
    ['<META http-equiv="Content-Type" content="text/html; charset=ISO-8859-1">', 'text/html'],
    ['<?xml version="1.0" encoding="windows-1252"?>', 'application/xhtml+xml'],
    ['{\\rtf1\\ansi\\ansicpg1252 ', 'text/rtf'],
  ]) {
    const bytes = Buffer.from(`${prefix}\x9cd\xe8me`, 'latin1');
    assert.equal(await readAttachmentWords(createAttachment(bytes, contentType)), ['œdème'], prefix);
  }
  assert.equal(await readAttachmentWords(createAttachment(Buffer.from('\ufeffœdème', 'utf16le'))), ['œdème']);
});

test('decodes RTF by its content type or its signature', async () => {
  for (const contentType of ['text/rtf', 'application/rtf', 'text/plain'])
    assert.equal(await readAttachmentWords(createAttachment('{\\rtf1 no\\par rash}', contentType)), [
      'no',
      'rash',
    ]);
});

test('accounts for the resources that are not notes, in a counts file too', async () => {
  const others = [{ resourceType: 'Patient', id: '1' }, createReport({ presentedForm: undefined })];
  const bundle = { resourceType: 'Bundle', entry: others.map((resource) => ({ resource })) };
  const counts = await count(encodeNdjson([createNote({}), ...others, bundle]));
  assert.equal([counts.notes.read, counts.notes.ignoredRecords], [1, 4]);
  const path = join(createTempDirectory(), 'a.counts');
  await writeCounts(path, counts);
  assert.is((await merge([path, await count([{ mrn: 1, text: 'other' }])])).notes.ignoredRecords, 4);
});

test.run();

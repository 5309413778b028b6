import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { assertRejects } from '../support/assert.ts';
import { createTempDirectory } from '../support/files.ts';
import {
  createAttachment,
  createDocumentReference,
  encodeJsonLines,
  readNotes,
  readTexts,
  WINDOW_BYTES,
} from './notes.ts';

const test = suite('FHIR');
const encodeNdjson = (...resources) => Buffer.from(encodeJsonLines(resources));
const createBundle = (...entry) => ({ entry, resourceType: 'Bundle' });
const createBinary = (id, text) => ({ resourceType: 'Binary', id, ...createAttachment(text) });

test('counts a note once if a DiagnosticReport and a DocumentReference both contain it', async () => {
  const report = { resourceType: 'DiagnosticReport', subject: { reference: 'urn:uuid:1' }, status: 'final' };
  const path = createTempDirectory({
    'DiagnosticReport.ndjson': encodeNdjson(
      { ...report, presentedForm: [createAttachment('a')] },
      { ...report, result: [] },
    ),
    'DocumentReference.ndjson': encodeNdjson(
      createDocumentReference(createAttachment('a'), { status: 'superseded' }),
      createDocumentReference(createAttachment('a'), {
        status: 'current',
        subject: { reference: 'Patient/2' },
      }),
    ),
    'Patient.ndjson': encodeNdjson({ resourceType: 'Patient', id: '1', text: { div: 'no note' } }),
  });
  const { notes, statistics } = await readNotes(path, { columns: ['patient_id'] });
  assert.equal(
    notes.map(({ text, cells }) => [text, ...cells]),
    [
      ['a', '1'],
      ['a', '2'],
    ],
  );
  assert.equal([statistics.read, statistics.dropped], [3, 1]);
  assert.equal(await readTexts(path, { where: 'status=superseded' }), ['a']);
});

test('resolves a Binary before, after or inside the document, and fetches no URL', async () => {
  const createUrlEntry = (url) => ({ resource: createDocumentReference({ url }) });
  const { notes, statistics } = await readNotes(
    encodeNdjson(
      createBundle(
        { resource: createBinary('early', 'a') },
        createUrlEntry('/Binary/early'),
        createUrlEntry('https://ehr.invalid/fhir/Binary/late/_history/2'),
        createUrlEntry('urn:uuid:77'),
        createUrlEntry('https://ehr.invalid/files/early'),
        createUrlEntry('Binary/absent'),
        { resource: createDocumentReference({ url: '#in' }, { contained: [createBinary('in', 'd')] }) },
        { fullUrl: 'urn:uuid:77', resource: createBinary(undefined, 'c') },
        { request: { method: 'DELETE' } },
      ),
      { resourceType: 'Binary', id: 'late', contentType: 'text/plain', content: btoa('b') },
    ),
  );
  assert.equal(notes.map(({ text }) => text).sort(), ['a', 'b', 'c', 'd']);
  assert.equal([statistics.read, statistics.skipped], [6, 2]);
});

test('reads one attachment per note, and skips a note without a text attachment', async () => {
  const pdf = createAttachment('%PDF', 'application/pdf');
  const attachments = [pdf, createAttachment('<p>rich</p>', 'text/html'), createAttachment('plain')];
  const { notes, statistics } = await readNotes(
    encodeNdjson(createDocumentReference(attachments), createDocumentReference(pdf)),
  );
  assert.equal([notes.map(({ text }) => text), statistics.skipped], [['plain'], 1]);
});

test('extracts the text from HTML, with headings on separate lines', async () => {
  const html =
    '<html><head><title>T</title><style>p{}</style></head><body><h2>Allergies</h2><ol><li>nuts &amp; <b>b</b>ees</li></ol>' +
    '<table><tr><td>Na</td><td>140</td></tr></table><a href="http://x.invalid">link</a><img src="x.png" alt="pic"></body></html>';
  const [text] = await readTexts(encodeNdjson(createDocumentReference(createAttachment(html, 'text/html'))));
  assert.equal(text.split(/\n+/), ['Allergies', 'nuts & bees', 'Na', '140', 'link']);
});

test('decodes the declared charset and line-wrapped base64', async () => {
  const bytes = Buffer.from('pt\x92s', 'latin1');
  const wrapped = { contentType: 'text/plain', data: 'bm8g\r\nZmV2ZXI=' };
  const withCharset = createAttachment(bytes, 'text/plain; charset="windows-1252"');
  assert.equal(
    await readTexts(encodeNdjson(createDocumentReference(withCharset), createDocumentReference(wrapped))),
    ['pt\u2019s', 'no fever'],
  );
  await assertRejects(
    readTexts(encodeNdjson(createDocumentReference(createAttachment(bytes)))),
    'BAD_ENCODING',
    /record 1 .*charset/,
  );
});

test('detects a Bundle whose resourceType follows the first window', async () => {
  const longText = 'a'.repeat(2 * WINDOW_BYTES);
  assert.ok(
    (
      await readTexts(
        encodeNdjson(createBundle({ resource: createDocumentReference(createAttachment(longText)) })),
      )
    )[0] === longText,
  );
});

test('tolerates members of the wrong type, and rejects excessive nesting', async () => {
  const malformed = [
    createDocumentReference([null, 7, 'x', { data: 7 }], { subject: 3, type: [[]], contained: 1 }),
  ];
  assert.is((await readNotes(encodeNdjson(...malformed))).statistics.skipped, 1);

  let nested = createDocumentReference(createAttachment('a'));
  for (let depth = 0; depth < 3; depth++) nested = createBundle({ resource: nested });
  assert.equal(await readTexts(encodeNdjson(nested)), ['a']);
  for (let depth = 0; depth < 100; depth++) nested = createBundle({ resource: nested });
  await assertRejects(readTexts(encodeNdjson(nested)), 'TOO_LARGE', /nested/);
  const html = createAttachment(`${'<div>'.repeat(20_000)}a`, 'text/html');
  assert.is((await readNotes(encodeNdjson(createDocumentReference(html)))).statistics.skipped, 1);
});

test.run();

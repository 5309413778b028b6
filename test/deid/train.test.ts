import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  evaluateDeidentifier,
  findIdentifiers,
  readDeidentifier,
  trainDeidentifier,
  writeDeidentifier,
} from 'lexitail/deid';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { assertRejects } from '../support/assert.ts';
import { runCli, runCliJson } from '../support/cli.ts';
import { createTempDirectory, createTempFile } from '../support/files.ts';
import { formatJsonLines, formatMarkedText, parseMarkedText } from './support.ts';

const NAMES = ['Jürgen Weiß', 'Anke Vogt', 'Lutz Brandt', 'Heike Kühn', 'Uwe Pohl', 'Silke Engel'];
const writeNote = (name, ward) =>
  `😀 Der Patient {NAME:${name}} wurde heute wegen starker Schmerzen auf die Station {STATION:${ward}} aufgenommen und dort gründlich untersucht.`;
const EXAMPLES = Array.from({ length: 30 }, (_, i) =>
  parseMarkedText(writeNote(NAMES[i % 6], `${'ABCDE'[i % 5]}${i}`)),
);
const OPTIONS = { epochs: 10 };

test('learns the types and the language of its examples, and applies them to unseen values', async () => {
  using model = await trainDeidentifier(EXAMPLES, OPTIONS);
  assert.is(model.language, 'de');
  const markedText = writeNote('Dörte Quandt', 'K77');
  const { text } = parseMarkedText(markedText);
  assert.is(formatMarkedText(text, findIdentifiers(text, { model })), markedText);
  assert.equal(findIdentifiers('Post an a@example.de', { model, language: 'de' }).at(-1), {
    type: 'EMAIL',
    start: 8,
    end: 20,
  });
  assert.throws(
    () => findIdentifiers('She was admitted with pain and has been well since.', { model }),
    /in English/,
  );
});

test('writes the same private file at any thread count, and rejects a damaged one', async () => {
  const directory = createTempDirectory();
  const paths = [1, 3].map((threads) => join(directory, `${threads}.model`));
  for (const [i, threads] of [1, 3].entries())
    await writeDeidentifier(paths[i], await trainDeidentifier(EXAMPLES, { ...OPTIONS, threads }));
  const bytes = readFileSync(paths[0]);
  assert.ok(bytes.equals(readFileSync(paths[1])));
  if (process.platform !== 'win32') assert.is(statSync(paths[0]).mode & 0o777, 0o600);

  const model = await readDeidentifier(paths[0]);
  assert.equal(findIdentifiers(EXAMPLES[0].text, { model }), EXAMPLES[0].spans);
  model[Symbol.dispose]();
  assert.throws(() => findIdentifiers('a', { model }), /disposed/);

  const damagedFiles = [
    [bytes.subarray(0, -100), /checksum/],
    [Buffer.from(bytes.toString('latin1').replace('"version":1', '"version":2'), 'latin1'), /version 2/],
    ['text\nSecret', /is not a de-identification model/],
  ];
  for (const [content, pattern] of damagedFiles) {
    writeFileSync(paths[0], content);
    await assertRejects(readDeidentifier(paths[0]), 'BAD_FORMAT', pattern);
  }
});

test('computes strict and token scores', async () => {
  // The model finds both dates and the phone number. The labels differ from that in a type, a bound and a word.
  const examples = [
    'Seen on {DATE:3/4/2020} and {VISIT:5/6/2021}.',
    'The {NAME:wound} is clean; {PHONE:call 617-555-0134}.',
    'Seen on 7/8/2022.',
    'No complaints.',
  ].map(parseMarkedText);
  const { strict, token, recallByType, cleanNotes } = await evaluateDeidentifier(examples);
  assert.equal([strict.precision, strict.recall, strict.f1], [1 / 4, 1 / 4, 1 / 4]);
  assert.equal([token.precision, token.recall, token.f1], [9 / 12, 9 / 11, 18 / 23]);
  assert.equal(recallByType.PHONE, { spans: 1, strict: 0, token: 3 / 4 });
  assert.equal(recallByType.VISIT, { spans: 1, strict: 0, token: 1 });
  assert.equal(cleanNotes, { count: 2, altered: 1 });
});

test('names the line of an invalid example without quoting it', async () => {
  const span = { start: 0, end: 4, type: 'NAME' };
  const cases = [
    ['{"text":"Secret', /not valid JSON/],
    [JSON.stringify({ text: 'Secret' }), /expected \{ text, spans/],
    [JSON.stringify({ text: 'Secret', spans: [{ ...span, end: 7 }] }), /end ≤ 6/],
    [JSON.stringify({ text: 'Secret', spans: [{ ...span, type: 'Secret**]' }] }), /type must be/],
    [JSON.stringify({ text: 'Secret', spans: [span, { ...span, start: 2 }] }), /overlap/],
  ];
  for (const [line, pattern] of cases) {
    const path = createTempFile('a.jsonl', `${formatJsonLines([EXAMPLES[0]])}${line}\n`);
    const { message } = await trainDeidentifier(path).catch((error) => error);
    assert.match(message, pattern);
    assert.match(message, 'a.jsonl:2: ');
    assert.not.match(message, 'Secret');
  }
  await assertRejects(trainDeidentifier([{ text: 'a', spans: [] }]), 'BAD_VALUE', /no spans/);
  await assertRejects(evaluateDeidentifier([]), 'NO_NOTES');
});

test('trains and evaluates on the command line, from a file with a byte order mark and CRLF', () => {
  const path = createTempFile('a.jsonl', `\ufeff${formatJsonLines(EXAMPLES).replaceAll('\n', '\r\n\r\n')}`);
  const model = `${path}.model`;
  assert.match(runCli(['deid', 'train', path, '-o', model, '--epochs', '10']), /for German/);
  const { notes, strict } = runCliJson(['deid', 'evaluate', path, '--model', model]);
  assert.equal([notes, strict.f1], [30, 1]);
});

test.run();

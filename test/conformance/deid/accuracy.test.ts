// docs/deid.md reports the figures that these tests print.

import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { evaluateDeidentifier, findIdentifiers, trainDeidentifier } from 'lexitail/deid';
import * as assert from 'uvu/assert';
import { parseMarkedText } from '../../deid/support.ts';
import { createConformanceSuite, getReferencePath } from '../../support/reference.ts';
import { CLEAN_MESSAGES, MESSAGE_FORMS, NOTE_FORMS } from './held-out.ts';
import { convertCase, IdentifierInserter, LETTER_CASES } from './insert-identifiers.ts';

const test = createConformanceSuite('de-identification');

function readColumn(path, column) {
  const rows = parse(readFileSync(getReferencePath('data', path)), { columns: true });
  return [...new Set(rows.map((row) => row[column]))];
}

async function scoreExamples(name, examples) {
  const evaluation = await evaluateDeidentifier(examples);
  const { precision, recall } = evaluation.token;
  const recalls = Object.entries(evaluation.recallByType).map(
    ([type, { token }]) => `${type} ${token.toFixed(3)}`,
  );
  console.log(
    `\n${name}: recall ${recall.toFixed(3)}, precision ${precision.toFixed(3)}; ${recalls.join(', ')}`,
  );
  return evaluation;
}

/**
 * The notes have names and dates of their own, which are not labelled. Finding one counts as an error, so the
 * precision of whole notes is a lower bound. Passages without a digit pair, a month or a title have few of them.
 */
const UNLABELLED_PATTERN =
  /\d[/-]\d+[/-]\d|\b(Dr|Mrs?|Ms|Miss|ABCD?|XYZ|January|February|March|April|May|June|July|August|September|October|November|December)\b/;

/** Below the 0.93 that is required of messages, because most ACI-Bench notes still name their patient. */
const MIN_NOTE_PRECISION = 0.85;

function listPassages(notes) {
  return notes.map((note) =>
    note
      .split(/(?<=[a-z]{3}\.\s)/)
      .filter((sentence) => !UNLABELLED_PATTERN.test(sentence))
      .join(''),
  );
}

const CORPORA = {
  // The notes whose index is a multiple of 4 were read during development.
  MTSamples: () => readColumn('mtsamples/mtsamples.csv', 'transcription').filter((_, i) => i % 4 === 1),
  'ACI-Bench': () => readColumn('aci-bench/train.csv', 'note'),
};

for (const [name, readNotes] of Object.entries(CORPORA)) {
  test(`finds identifiers that were inserted into ${name}`, async () => {
    const inserter = new IdentifierInserter();
    const examples = listPassages(readNotes()).map((text) => inserter.insertSentences(text, NOTE_FORMS));
    for (const letterCase of LETTER_CASES) {
      const { token } = await scoreExamples(
        `${name}, ${letterCase} case`,
        examples.map((example) => convertCase(example, letterCase)),
      );
      assert.ok(token.recall >= 0.95 && token.precision >= MIN_NOTE_PRECISION);
    }
  });
}

test('finds the identifiers of short messages, and alters few clean ones', async () => {
  const inserter = new IdentifierInserter();
  const messages = [
    ...MESSAGE_FORMS.flatMap((form) => Array.from({ length: 50 }, () => inserter.fillForm(form))),
    ...CLEAN_MESSAGES,
  ];
  for (const letterCase of LETTER_CASES) {
    const examples = messages.map((message) => convertCase(parseMarkedText(message), letterCase));
    const { token, cleanNotes } = await scoreExamples(`Messages, ${letterCase} case`, examples);
    console.log(`${cleanNotes.altered} of ${cleanNotes.count} clean messages were altered`);
    assert.ok(
      token.recall >= 0.95 && token.precision >= 0.93 && cleanNotes.altered <= 0.15 * cleanNotes.count,
    );
  }
});

test('alters at most 15% of the passages of real notes', async () => {
  const passages = listPassages(CORPORA.MTSamples()).flatMap(
    (note) => note.match(/(?:.+?[a-z]{3}\.\s){3}/gs) ?? [],
  );
  const { cleanNotes } = await evaluateDeidentifier(passages.map((text) => ({ text, spans: [] })));
  console.log(`\n${cleanNotes.altered} of ${cleanNotes.count} passages of three sentences were altered`);
  assert.ok(cleanNotes.count > 1000 && cleanNotes.altered <= 0.15 * cleanNotes.count);
});

test('masks at most 1% of the tokens of OHSUMED', () => {
  const countTokens = (text) => text.match(/[\p{L}\p{N}]+/gu)?.length ?? 0;
  let [tokenCount, maskedCount] = [0, 0];
  for (const line of readFileSync(getReferencePath('data', 'english/ohsumed.jsonl'), 'utf8')
    .trim()
    .split('\n')) {
    const { text } = JSON.parse(line);
    tokenCount += countTokens(text);
    for (const { start, end } of findIdentifiers(text)) maskedCount += countTokens(text.slice(start, end));
  }
  console.log(`\nOHSUMED: ${maskedCount} of ${tokenCount} tokens were masked`);
  assert.ok(maskedCount <= 0.01 * tokenCount);
});

test("reaches a strict F1 of 0.955 on MEDDOCAN's development set", async () => {
  using model = await trainDeidentifier(getReferencePath('data', 'identifiers/meddocan-train.jsonl'));
  const { strict } = await evaluateDeidentifier(getReferencePath('data', 'identifiers/meddocan-dev.jsonl'), {
    model,
  });
  console.log(
    `\nMEDDOCAN: precision ${strict.precision.toFixed(4)}, recall ${strict.recall.toFixed(4)}, F1 ${strict.f1.toFixed(4)}`,
  );
  assert.ok(strict.f1 >= 0.955);
});

test.run();

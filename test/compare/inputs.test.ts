import { join } from 'node:path';
import { Readable } from 'node:stream';
import { compareCorpora, count, writeCounts } from 'lexitail';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { createAttachment, createDocumentReference, encodeJsonLines } from '../io/notes.ts';
import { ENCODERS_BY_EXTENSION } from '../io/tables.ts';
import { assertNear, assertRejects } from '../support/assert.ts';
import { assertCliFails, runCli, runCliJson } from '../support/cli.ts';
import { createTempDirectory } from '../support/files.ts';
import { compareByType, computeDivergence, createRandom, drawNotes } from './corpora.ts';

const test = suite('comparison inputs');

const random = createRandom(1);
const first = drawNotes(random, 'a', 30, {
  addText: (i) => `fever quuxamide ${i < 4 ? 'smithson '.repeat(50) : ''}`,
});
const second = drawNotes(random, 'b', 50);
const expected = await compareByType([...first, ...second]);

function getStatistics({ alpha, richness, divergence, words }) {
  return [alpha, richness, divergence.value, divergence.p, words.map(({ word, q }) => [word, q])];
}

function listWords({ words, divergence }) {
  return [...words, ...divergence.words].map(({ word }) => word);
}

test('a list, an object and a column give the same groups', async () => {
  const directory = createTempDirectory({
    '2023/notes.jsonl': encodeJsonLines(first),
    '2024/notes.jsonl': encodeJsonLines(second),
  });
  const paths = ['2023/notes.jsonl', '2024/notes.jsonl'].map((name) => join(directory, name));
  for (const [source, groups, options] of [
    [paths, paths],
    [
      [join(directory, '2023'), join(directory, '2024')],
      ['2023', '2024'],
    ],
    [directory, ['2023', '2024'], { groupBy: 'folder' }],
    [
      [first, Readable.from(second)],
      ['1', '2'],
    ],
    [{ old: paths[0], new: second }, ['old', 'new']],
  ]) {
    const { comparisons, notes } = await compareCorpora(source, options);
    assert.equal(comparisons[0].groups, groups);
    assert.equal(getStatistics(comparisons[0]), getStatistics(expected));
    assert.is(notes.counted, 80);
  }
});

test('the column `file` groups the notes of every format', async () => {
  const encodeFhir = (rows) =>
    encodeJsonLines(
      rows.map(({ patient_id, text }) =>
        createDocumentReference(createAttachment(text), { subject: { reference: `Patient/${patient_id}` } }),
      ),
    );
  for (const [extension, encodeRows] of Object.entries({ ...ENCODERS_BY_EXTENSION, ndjson: encodeFhir })) {
    const names = [`a.${extension}`, `b.${extension}`];
    const directory = createTempDirectory({ [names[0]]: encodeRows(first), [names[1]]: encodeRows(second) });
    const { comparisons } = await compareCorpora(directory, { groupBy: 'File' });
    assert.equal(comparisons[0].groups, names);
    assert.equal(getStatistics(comparisons[0]), getStatistics(expected), extension);
    assert.is((await count(directory, { where: `file=${names[1]}` })).notes.counted, 50);
  }
  const stored = createTempDirectory({ 'notes.csv': 'file,text\nx,one\ny,two\n' });
  assert.equal((await compareCorpora(stored, { groupBy: 'file' })).comparisons[0].groups, ['x', 'y']);
});

test('a word of few patients is never listed, and an uncommon one only if the patients are known', async () => {
  assert.equal(expected.words.map(({ word }) => word).sort(), ['fever', 'quuxamide']);
  assert.not.ok(listWords(expected).includes('smithson'));
  assert.ok(listWords(await compareByType([...first, ...second], { minSources: 1 })).includes('smithson'));
  const anonymous = [...first, ...second].map(({ type, text }) => ({ type, text }));
  const result = await compareCorpora(anonymous, { groupBy: 'type' });
  assert.ok(result.commonWordsOnly && listWords(result.comparisons[0]).includes('fever'));
  assert.not.match(JSON.stringify(result), /quuxamide|smithson/);
});

test('counts give the divergence and the largest shifts, and say that they allow no test', async () => {
  const directory = createTempDirectory();
  const paths = ['yesterday.counts', 'today.counts'].map((name) => join(directory, name));
  await writeCounts(paths[0], await count(first));
  await writeCounts(paths[1], await count(second));
  const grouped = await compareCorpora(await count([...first, ...second], { groupBy: 'type' }));
  for (const { comparisons, caveats, unit } of [runCliJson(['compare', ...paths]), grouped]) {
    const [{ divergence, alpha, words }] = comparisons;
    assertNear(divergence.value, computeDivergence(first, second), 1e-10);
    assert.equal([divergence.p, alpha.p, words, unit], [null, null, [], null]);
    assert.equal(
      divergence.words.slice(0, 2).map(({ word }) => word),
      ['fever', 'quuxamide'],
    );
    assert.not.ok(listWords(comparisons[0]).includes('smithson'));
    assert.match(caveats[0], /allow no test/);
  }
  assert.match(
    runCli(['compare', ...paths]),
    /The largest shifts[\s\S]*fever +yesterday\.counts +30 +0 [\s\S]*allow no test/,
  );
  assertCliFails(['compare', ...paths, '--dedupe'], 2, /--dedupe cannot apply to notes that are counted/);
  assertCliFails(['compare', ...paths, '--permutations', '99'], 2, /--permutations cannot apply to counts/);
  await assertRejects(
    compareCorpora(paths, { sections: 'service' }),
    'BAD_OPTION',
    /"service", which was not counted/,
  );
  await assertRejects(
    compareCorpora([paths[0], second]),
    'BAD_OPTION',
    /yesterday.counts contains counts and 2 does not/,
  );
  await assertRejects(
    compareCorpora([paths[0], await count(second, { tokenizer: 'words' })]),
    'BAD_OPTION',
    /different tokenizers/,
  );
  await assertRejects(compareCorpora(paths[0]), 'BAD_OPTION', /at least two groups/);
});

test('inputs that cannot be compared are refused with the cause', async () => {
  const directory = createTempDirectory({
    'a.csv': 'text\none\n',
    'empty.csv': 'text\n',
    'dots.csv': 'text\n...\n',
  });
  const [path, emptyPath, wordlessPath] = ['a.csv', 'empty.csv', 'dots.csv'].map((name) =>
    join(directory, name),
  );
  const manyGroups = Array.from({ length: 201 }, (_, i) => ({ type: `t${i}`, text: 'one' }));
  for (const [source, options, code, pattern] of [
    [path, {}, 'BAD_OPTION', /at least two groups; pass an input for each/],
    [first, { groupBy: 'type' }, 'BAD_OPTION', /all the selected notes have the same type/],
    [[path, path], {}, 'BAD_OPTION', /among the inputs twice/],
    [[path, emptyPath], {}, 'NO_NOTES', /^empty\.csv: there are no notes/],
    [[path, wordlessPath], {}, 'NO_NOTES', /a group has no words/],
    [{ first, second }, { groupBy: 'type' }, 'BAD_OPTION', /groupBy must be omitted/],
    [{ first, second: 3 }, {}, 'BAD_OPTION', /^source must be/],
    [manyGroups, { groupBy: 'type' }, 'TOO_LARGE', /201 groups.*maximum is 200/],
  ])
    await assertRejects(compareCorpora(source, options), code, pattern);
});

test('the permutations report progress, and can be aborted', async () => {
  const controller = new AbortController();
  const onProgress = ({ phase, done, total }) =>
    phase === 'permute' && done < total && controller.abort('stopped');
  const options = { permutations: 1_000_000, signal: controller.signal, onProgress };
  assert.is(await compareCorpora([first, second], options).catch((reason) => reason), 'stopped');
});

test.run();

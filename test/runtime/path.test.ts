import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import {
  analyze,
  count,
  generateNotes,
  loadNgramModel,
  merge,
  perplexity,
  plan,
  readCounts,
  readNumbers,
  simulateNotes,
  tokens,
  trainNgramModel,
  writeCounts,
} from 'lexitail';
import {
  embed,
  evaluate,
  explore,
  importTerms,
  label,
  predict,
  readClassifier,
  readEmbedding,
  readLexicon,
  similar,
  train,
  writeClassifier,
  writeLexicon,
} from 'lexitail/mine';
import { writeReport } from 'lexitail/report';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { assertRejects } from '../support/assert.ts';
import { createTempDirectory } from '../support/files.ts';

const test = suite('file: URLs as paths');

const directory = createTempDirectory();
/** The space and the "#" are percent-encoded in a URL. */
const getPath = (name) => join(directory, `a #${name}`);
const getUrl = (name) => pathToFileURL(getPath(name));

function writeFixture(name, content) {
  writeFileSync(getPath(name), content);
  return getUrl(name);
}

const rows = [...simulateNotes({ notes: 120, truth: true })];
const notes = writeFixture('notes.jsonl', rows.map((row) => JSON.stringify(row)).join('\n'));
const LEXICON = { categories: { diabetes: { terms: ['diabetes'] } } };

test('counts files', async () => {
  const counts = await count(notes);
  await writeCounts(getUrl('a.counts'), counts);
  assert.equal(await readCounts(getPath('a.counts')), counts);
  assert.equal(await readCounts(getUrl('a.counts')), counts);
  assert.equal((await merge([getUrl('a.counts')])).datasets, counts.datasets);
});

test('numbers, stop words and terms', async () => {
  assert.equal([...(await readNumbers(writeFixture('numbers.txt', '3\n5\n'))).values], [3, 5]);
  assert.equal(tokens('no fever', { stopWords: writeFixture('stop.txt', 'no\n') }), ['fever']);
  assert.equal(
    await plan(notes, { terms: writeFixture('terms.txt', 'diabetes\n') }),
    await plan(notes, { terms: ['diabetes'] }),
  );
});

test('the report directory', async () => {
  const analysis = await analyze(notes, { bootstraps: 0, diagnostics: true, sections: 'none' });
  const reportPath = await writeReport(analysis, getUrl('report'));
  assert.is(reportPath, join(getPath('report'), 'report.html'));
  assert.ok(existsSync(reportPath));
});

test('lexicons and term lists', async () => {
  const lexicon = getUrl('lexicon.json');
  await writeLexicon(lexicon, LEXICON);
  await importTerms(writeFixture('gout.txt', 'podagra\n'), { lexicon });
  assert.equal(Object.keys((await readLexicon(lexicon)).categories), ['diabetes', 'a #gout']);
  const [row] = await Array.fromAsync(label([{ text: 'podagra' }], { lexicon, category: 'a #gout' }));
  assert.is(row.label, 'positive');
});

test('classifiers and the tables of an evaluation', async () => {
  const lexicon = writeFixture('train.json', JSON.stringify(LEXICON));
  const { classifier } = await train(notes, { lexicon, learner: 'forest', trees: 20 });
  const model = getUrl('a.classifier');
  await writeClassifier(model, classifier);
  assert.is((await readClassifier(model)).category, 'diabetes');
  assert.is((await Array.fromAsync(predict(notes, { model }))).length, rows.length);

  const table = writeFixture('labels.csv', 'id,label,truth,code\n1,1,1,250\n2,0,0,401\n');
  const options = {
    gold: table,
    goldColumn: 'truth',
    coded: table,
    codeColumn: 'code',
    codes: ['250'],
    idColumn: 'id',
  };
  const { gold, codes } = await evaluate(table, options);
  assert.equal([gold.compared, codes.both], [2, 1]);
});

test('n-gram models', async () => {
  const url = getUrl('a.arpa.gz');
  using trained = await trainNgramModel(notes, { order: 2 });
  await trained.save(url);
  using loaded = await loadNgramModel(url);
  assert.equal(loaded.ngrams, trained.ngrams);
  assert.equal(await perplexity(url, notes), await perplexity(loaded, notes));
  assert.equal(await generateNotes(url), await generateNotes(loaded));
});

test('embeddings and the explorer', async () => {
  const url = getUrl('model.bin');
  assert.is((await embed(notes, { out: url, dimensions: 8, epochs: 1 })).out, getPath('model.bin'));
  using model = await readEmbedding(url);
  assert.equal(await similar(url, 'patient'), await similar(model, 'patient'));
  await using explorer = await explore(url, { lexicon: getUrl('explored.json'), notes });
  assert.is(explorer.notes.counted, rows.length);
  assert.ok(existsSync(getPath('explored.json')));
});

test('another protocol or type is rejected with the name of the argument or option', async () => {
  const url = new URL('data:,a');
  await assertRejects(readCounts(url), 'BAD_OPTION', /^path must be a path or a file: URL, not a data: URL$/);
  await assertRejects(readLexicon(3), 'BAD_OPTION', /^path must be a path or a file: URL, not 3$/);
  await assertRejects(readNumbers(''), 'BAD_OPTION', /^path must be a path or a file: URL, not ""$/);
  await assertRejects(
    plan(notes, { terms: url }),
    'BAD_OPTION',
    /^terms must be the path .*, not a data: URL$/,
  );
  await assertRejects(
    train(notes, { lexicon: url }),
    'BAD_OPTION',
    /^lexicon must be a lexicon object or the path/,
  );
});

test.run();

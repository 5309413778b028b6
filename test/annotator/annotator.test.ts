import { PassThrough, Readable, Writable } from 'node:stream';
import { finished, pipeline } from 'node:stream/promises';
import { setImmediate, setTimeout } from 'node:timers/promises';
import * as fc from 'fast-check';
import { createAnnotator, findSections, simulateNotes, tokens } from 'lexitail';
import { deidentifyText } from 'lexitail/deid';
import { findMentions, label, predict, train } from 'lexitail/mine';
import { inferTopics, trainTopicModel } from 'lexitail/topics';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';

const test = suite('createAnnotator');
const lexicon = { categories: { fever: { terms: ['fever'] } } };
const sourceError = new Error('connection lost');

function annotateRows(rows, options) {
  return Array.fromAsync(Readable.from(rows).pipe(createAnnotator(options)));
}

function createRows(length) {
  return Array.from({ length }, (_, id) => ({ id, text: `fever on day ${id}` }));
}

async function* yieldThenFail(rows) {
  yield* rows;
  throw sourceError;
}

async function getRejection(promise) {
  return promise.then(
    () => assert.unreachable('expected a rejection'),
    (error) => error,
  );
}

test('gives each row its results, and passes the row through', async () => {
  const text = 'Allergies: none 😀\nSocial History: no fever [**Name**]';
  const rows = [{ id: 1, at: new Date(0), text }, { id: 2n, text: null }, { id: 3, text: ' ' }, 'fever'];
  const results = await annotateRows(rows, { lexicon });
  for (const [i, { row }] of results.entries()) assert.is(row, rows[i]);
  assert.equal(
    results.map(({ tokenCount, labels }) => [tokenCount, labels.fever.label]),
    [
      [6, 'negated'],
      [0, 'absent'],
      [0, 'absent'],
      [1, 'positive'],
    ],
  );
  assert.equal(
    results[0].sections.map(({ section, start, end }) => [section, text.slice(start, end)]),
    [
      ['allergies', 'none 😀'],
      ['social-history', 'no fever [**Name**]'],
    ],
  );
});

test('agrees with the single-text calls and with predict, at any thread count', async () => {
  const rows = Array.from(simulateNotes({ notes: 120, seed: 3 }), ({ TEXT }) => ({ text: TEXT }));
  const terms = ['diabetes', 'pneumonia'];
  const options = { lexicon: { categories: { illness: { terms } } } };
  const { classifier: model } = await train(rows, {
    ...options,
    learner: 'forest',
    trees: 5,
    headers: { habits: ['Habits'] },
  });
  const predictions = await Array.fromAsync(predict(rows, { model }));
  for (const [threads, tokenizer] of [
    [1, 'paper'],
    [5, 'whitespace'],
  ]) {
    const results = await annotateRows(rows, { ...options, model, threads, tokenizer });
    assert.is(results.length, rows.length);
    for (const [i, { row, ...result }] of results.entries()) {
      assert.is(result.tokenCount, tokens(row.text, { tokenizer }).length);
      assert.equal(result.sections, findSections(row.text));
      assert.equal(result.labels.illness.mentions, findMentions(row.text, { terms }));
      assert.is(result.predictions.illness.probability, predictions[i].probability);
    }
  }
});

test('gives the topics and the de-identified text that their own calls give', async () => {
  const rows = Array.from(simulateNotes({ notes: 30, seed: 4 }), ({ TEXT }) => ({
    text: TEXT,
    name: 'Zorblat',
  }));
  rows.push({ text: 'Seen with zorblat, call 617-555-0134.', name: 'Zorblat' }, { text: '', name: '' });
  using topicModel = await trainTopicModel(rows, { topics: 3, iterations: 10 });
  const expectedTopics = await Array.fromAsync(inferTopics(rows, { model: topicModel }));
  const results = await annotateRows(rows, {
    topicModel,
    deid: { known: ['name'], language: 'en' },
    lexicon,
  });
  for (const [i, { proportions }] of expectedTopics.entries())
    assert.equal(results[i].topics.proportions, proportions);
  assert.equal(
    results.map(({ deid }) => deid.text),
    rows.map(({ text, name }) => deidentifyText(text, { known: [name], language: 'en' })),
  );
  assert.not.match(results.at(-2).deid.text, /zorblat|0134/);
});

test('a note that a stage refuses is an invalid row', async () => {
  const german =
    'Der Patient wurde gestern mit Fieber und Husten in die Klinik aufgenommen, und es geht ihm heute schon wieder viel besser. ';
  const rows = ['Seen by Dr. John Smith.', german.repeat(3), 'Call 617-555-0134.'];
  const results = await annotateRows(rows, { deid: true, onError: 'skip' });
  assert.equal(
    results.map(({ deid, error }) => (error ? 'error' : deid.identifiers.length)),
    [1, 'error', 1],
  );
  assert.match((await getRejection(annotateRows(rows, { deid: true }))).message, 'German');
});

test('no rows is an empty result', async () => {
  assert.equal(await annotateRows([], { lexicon }), []);
});

test('a result does not wait for the next row', async () => {
  const annotator = createAnnotator({ lexicon });
  const iterator = annotator[Symbol.asyncIterator]();
  for (const row of createRows(3)) {
    annotator.write(row);
    assert.is((await iterator.next()).value.row, row);
  }
  annotator.end();
  assert.ok((await iterator.next()).done);
});

test('label follows a slow source of rows or of JSON Lines', async () => {
  for (const objectMode of [true, false]) {
    const source = new PassThrough({ objectMode });
    const iterator = label(source, { lexicon });
    for (const row of createRows(3)) {
      source.write(objectMode ? row : `${JSON.stringify(row)}\n`);
      assert.is((await iterator.next()).value.id, String(row.id));
    }
    source.end();
    assert.ok((await iterator.next()).done);
  }
});

test('stops reading while nothing takes the results', async () => {
  let readCount = 0;
  function* generateRows() {
    while (true) yield { id: readCount++, text: 'fever' };
  }
  const source = Readable.from(generateRows());
  const annotator = source.pipe(createAnnotator({ lexicon }));
  for (let previous = -1; previous !== readCount || annotator.readableLength === 0; await setTimeout(100)) {
    previous = readCount;
    assert.ok(readCount < 40_000);
  }
  let expectedId = 0;
  for await (const { row } of annotator) {
    assert.is(row.id, expectedId++);
    if (expectedId === 50_000) break;
  }
  source.destroy();
});

const CONSUMERS = {
  'pipe and for await': async (source, annotator, ids) => {
    for await (const { row } of Readable.from(source).pipe(annotator)) ids.push(row.id);
  },
  'pipeline to a function': (source, annotator, ids) =>
    pipeline(source, annotator, async (results) => {
      for await (const { row } of results) ids.push(await setImmediate(row.id));
    }),
  'pipeline to a slow Writable': (source, annotator, ids) => {
    const write = ({ row }, _, done) => setImmediate().then(() => ids.push(row.id) && done());
    return pipeline(
      Readable.from(source, { highWaterMark: 50 }),
      annotator,
      new Writable({ objectMode: true, write }),
    );
  },
  compose: async (source, annotator, ids) => {
    for await (const { row } of Readable.from(source).compose(annotator)) ids.push(row.id);
  },
  label: async (source, annotator, ids) => {
    annotator.destroy();
    for await (const { id } of label(Readable.from(source, { highWaterMark: 50 }), { lexicon }))
      ids.push(Number(id));
  },
};

for (const [name, consumeResults] of Object.entries(CONSUMERS)) {
  const rows = createRows(300);
  const expectedIds = rows.map(({ id }) => id);

  test(`${name}: the rows before a failure of the source are delivered`, async () => {
    const ids = [];
    const error = await getRejection(consumeResults(yieldThenFail(rows), createAnnotator({ lexicon }), ids));
    assert.is(error, sourceError);
    assert.equal(ids, expectedIds);
  });

  test(`${name}: the rows before an invalid row are delivered`, async () => {
    const ids = [];
    const source = [...rows, { text: { secret: 'Smith' } }, ...rows];
    const error = await getRejection(consumeResults(source, createAnnotator({ lexicon }), ids));
    assert.is(error.message, 'row 301 has a "text" that is not a string');
    assert.equal(ids, expectedIds);
  });
}

test('a source that fails in a pipeline with a Writable rejects it, and then destroys the Writable', async () => {
  const destination = new Writable({
    objectMode: true,
    write: (_row, _encoding, done) => setImmediate().then(done),
  });
  const annotator = createAnnotator({ lexicon });
  const source = Readable.from(yieldThenFail(createRows(300)));
  assert.is(await getRejection(pipeline(source, annotator, destination)), sourceError);
  assert.is(await getRejection(finished(annotator)), sourceError);
  assert.is(destination.errored, sourceError);
});

test('pieces of a file are refused', async () => {
  const source = Readable.from([Buffer.from('id,text\n1,fever\n')], { objectMode: false }).setEncoding(
    'utf8',
  );
  const ids = [];
  const error = await getRejection(
    pipeline(source, createAnnotator(), async (results) => {
      for await (const { row } of results) ids.push(row);
    }),
  );
  assert.match(error.message, 'not pieces of a file');
  assert.equal(ids, []);
});

test('a failure of the destination or an abort ends the pipeline', async () => {
  const writeError = new Error('disk full');
  for (const source of [createRows(5000), yieldThenFail(createRows(50))]) {
    const destination = new Writable({
      objectMode: true,
      write: (_row, _encoding, done) => done(writeError),
    });
    assert.ok(
      [writeError, sourceError].includes(
        await getRejection(pipeline(source, createAnnotator(), destination)),
      ),
    );
  }
  const controller = new AbortController();
  const annotator = createAnnotator({ signal: controller.signal });
  const stalled = new Writable({ objectMode: true, write: () => controller.abort(sourceError) });
  assert.is(await getRejection(pipeline(createRows(100), annotator, stalled)), sourceError);
});

test('a lexicon that cannot be read fails the stream', async () => {
  const error = await getRejection(annotateRows(createRows(1), { lexicon: 'missing.json' }));
  assert.is(error.code, 'CANNOT_READ');
});

test("with onError: 'skip', every row has a result, in order", async () => {
  const invalidRows = [7, [], { other: 'fever' }, { text: ['fever'] }];
  const rowArbitrary = fc.constantFrom(...invalidRows, { text: 'fever' }, { text: 'a b' }, { text: '' });
  const property = fc.asyncProperty(fc.array(rowArbitrary, { maxLength: 200, size: 'max' }), async (rows) => {
    const annotator = createAnnotator({ onError: 'skip', textColumn: 'text' });
    const results = await Array.fromAsync(Readable.from(rows).pipe(annotator));
    assert.equal(
      results.map(({ row, error, tokenCount }) => [row, error ? 'error' : tokenCount]),
      rows.map((row) => [row, invalidRows.includes(row) ? 'error' : (row.text.match(/\w+/g)?.length ?? 0)]),
    );
    const { read, skipped } = annotator.statistics;
    assert.equal([read, skipped], [rows.length, rows.filter((row) => invalidRows.includes(row)).length]);
  });
  await fc.assert(property, { seed: 1, numRuns: 20 });
});

test('a note past the size limit is an invalid row', async () => {
  const results = await annotateRows(['é'.repeat(9 << 20), 'fever'], { onError: 'skip' });
  assert.equal([results[0].error.code, results[1].tokenCount], ['TOO_LARGE', 1]);
});

test('offsets refer to the returned text when markup is removed', async () => {
  const [{ text, labels }] = await annotateRows(['<html><p>Has <b>fever</b></p></html>'], { lexicon });
  const [{ start, end }] = labels.fever.mentions;
  assert.is(text.slice(start, end), 'fever');
});

test.run();

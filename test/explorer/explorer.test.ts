import { getEventListeners } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { explore } from 'lexitail/mine';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { createPlanarModel } from '../embedding/models.ts';
import { assertRejects } from '../support/assert.ts';
import { createTempDirectory, createTempFile } from '../support/files.ts';
import { assertApiError, closeExplorers, sendRequest, startExplorer } from './client.ts';
import { createExplorerFixture, createNotesFile } from './fixture.ts';

const test = suite('explorer');
test.after.each(closeExplorers);

test('a request without the token, or with another Host or Origin, gets status 403', async () => {
  const { url, readSavedLexicon } = await startExplorer();
  assert.is(url.hostname, '127.0.0.1');
  const before = readSavedLexicon();
  const change = JSON.stringify({
    id: '1',
    operation: { action: 'apply', change: { kind: 'removeCategory', category: 'dm' } },
  });
  const attempts = [
    ['', {}],
    [`?token=${'0'.repeat(32)}`, {}],
    [url.search.slice(0, -1), {}],
    [url.search, { host: `elsewhere.test:${url.port}` }],
    [url.search, { origin: 'http://elsewhere.test' }],
    [url.search, { origin: 'http://127.0.0.1:1' }],
    [url.search, { origin: 'null' }],
  ];
  for (const [query, headers] of attempts) {
    for (const path of ['/', '/main.js'])
      assert.is((await sendRequest(url.origin + path + query, { headers })).status, 403);
    assert.is(
      (await sendRequest(`${url.origin}/api/runOperation${query}`, { method: 'POST', headers }, change))
        .status,
      403,
    );
  }
  assert.equal(readSavedLexicon(), before);
  const { status, headers } = await sendRequest(url, { headers: { origin: url.origin } });
  assert.equal(
    [status, headers['cache-control'], headers['referrer-policy']],
    [200, 'no-store', 'no-referrer'],
  );
  assert.match(headers['content-security-policy'], /default-src 'none'/);
  assert.is.not((await startExplorer()).url.search, url.search);
});

test('suggestions include occurrence counts and exclude assigned phrases', async () => {
  const { callApi, assignPhrase, readSavedLexicon } = await startExplorer();
  const { rows } = await callApi('listSuggestions', { category: 'dm' });
  assert.equal(
    rows.map(({ phrase, count, containedTerm }) => [phrase, count, containedTerm]),
    [
      ['metformin', 2, undefined],
      ['diabetes insipidus', 1, 'diabetes'],
      ['סוכרת', 1, undefined],
      ['ankle', 1, undefined],
    ],
  );
  assert.equal(
    readSavedLexicon().categories.dm,
    { terms: ['diabetes'] },
    'listing suggestions must not modify the lexicon',
  );
  await Promise.all([
    assignPhrase('Metformin', 'terms'),
    assignPhrase('diabetes-insipidus', 'irrelevant'),
    assignPhrase('סוכרת', 'terms'),
    assignPhrase('ankle', 'skipped'),
  ]);
  assert.equal(await callApi('listSuggestions', { category: 'dm' }), {
    rows: [],
    remainingCount: 0,
    isUnknownQuery: false,
  });
});

test('accepting a term adds its neighbours to the suggestions', async () => {
  const model = createPlanarModel(
    Object.fromEntries(Array.from({ length: 120 }, (_, i) => [String.fromCodePoint(0x4e00 + i), i])),
  );
  const { callApi, assignPhrase } = await startExplorer({ dm: { terms: ['\u4e00'] } }, { model });
  assert.is((await callApi('listSuggestions', { category: 'dm' })).remainingCount, 50);
  await assignPhrase(String.fromCodePoint(0x4e00 + 50), 'terms');
  assert.is((await callApi('listSuggestions', { category: 'dm' })).remainingCount, 74);
});

test("the lexicon's suggested phrases come before the neighbours, unless they are judged", async () => {
  const dm = { terms: ['diabetes'], skipped: ['thirst'], suggested: ['blood sugar', 'thirst', 'ankle'] };
  const { rows } = await (await startExplorer({ dm })).callApi('listSuggestions', { category: 'dm' });
  assert.equal(
    rows.slice(0, 3).map(({ reason, phrase }) => `${reason} ${phrase}`),
    ['listed blood sugar', 'listed ankle', 'neighbour metformin'],
  );
});

test('an unknown query returns spelling corrections', async () => {
  const { callApi } = await startExplorer({ dm: {} });
  const { rows, isUnknownQuery } = await callApi('listSuggestions', { category: 'dm', query: 'metfromin' });
  assert.equal(
    [isUnknownQuery, ...rows.map(({ phrase, reason }) => `${reason} ${phrase}`)],
    [true, 'query metfromin', 'correction metformin'],
  );
});

test('an example preserves the original sentence, including at the end of a very long note', async () => {
  const { callApi } = await startExplorer();
  assert.equal((await callApi('describePhrase', { phrase: 'diabetes' })).examples[0], {
    id: 'n1',
    before: 'She has ',
    match: 'Diabetes',
    after: ', on metformin.',
  });
  const notes = createTempDirectory({
    'a.txt': `${'Wörds and more words here today. '.repeat(150_000)}\n\nNew gout\nflare now.`,
    'b.txt': 'Old gout flare.',
  });
  const longNoteExplorer = await startExplorer({ dm: { terms: ['gout'] } }, { notes });
  const { examples } = await longNoteExplorer.callApi('describePhrase', { phrase: 'gout flare' });
  assert.equal(
    examples.map(({ before, match, after }) => before + match + after),
    ['New gout flare now.', 'Old gout flare.'],
  );
  const { text, mentions, isComplete } = (
    await longNoteExplorer.callApi('getReview', { category: 'dm', label: 'positive' })
  ).note;
  assert.equal([text.slice(mentions[0].start, mentions[0].end), isComplete], ['gout', false]);
});

test('a misspelt word is corrected inside a phrase that the model has not joined', async () => {
  const model = createPlanarModel({ shortness: 0, of: 10, broth: 20, breath: 30 });
  const notes = createNotesFile([['n1', 'Shortness of breath.']]);
  const { callApi } = await startExplorer({ dm: {} }, { model, notes });
  const { rows } = await callApi('listSuggestions', { category: 'dm', query: 'shortness of breth' });
  assert.equal(rows[1], { phrase: 'shortness of breath', reason: 'correction', count: 1 });
});

test('a port in use is rejected, and a failed or aborted start releases the port and creates no lexicon', async () => {
  const { model, notes } = createExplorerFixture();
  const options = {
    notes,
    lexicon: join(createTempDirectory(), 'new.json'),
    port: Number((await startExplorer()).url.port),
  };
  await assertRejects(explore(model, options), 'CANNOT_LISTEN', /is in use/);
  await closeExplorers();
  await assertRejects(explore(createTempFile('m.bin', 'x'), options), 'BAD_FORMAT');
  const controller = new AbortController();
  const aborted = explore(model, {
    ...options,
    signal: controller.signal,
    onProgress: () => controller.abort('abort reason'),
  });
  assert.is(await aborted.catch((reason) => reason), 'abort reason');
  assert.not.ok(existsSync(options.lexicon));
  await using _explorer = await explore(model, options);
  assert.ok(existsSync(options.lexicon));
});

test('an invalid request gets status 400 and a message that names the field', async () => {
  const { callApi } = await startExplorer();
  await assertApiError(callApi('describePhrase', { phrase: 'a'.repeat(1001) }), /^400 invalid phrase .*1000/);
  await assertApiError(callApi('describePhrase', null), /^400 invalid body /);
  await assertApiError(callApi('getNoteText', { noteId: 'n8' }), /^400 noteId is not/);
});

test('await using releases the port and removes the abort listener', async () => {
  const { model, notes, lexicon } = createExplorerFixture();
  const { signal } = new AbortController();
  let url: URL;
  {
    await using explorer = await explore(model, { notes, lexicon, signal });
    url = new URL(explorer.url);
    assert.is((await sendRequest(url, {})).status, 200);
    assert.is(getEventListeners(signal, 'abort').length, 1);
  }
  assert.is(getEventListeners(signal, 'abort').length, 0);
  await using restarted = await explore(model, { notes, lexicon, port: Number(url.port) });
  assert.is(new URL(restarted.url).port, url.port);
});

test('aborting a running explorer releases the port, and close() remains safe', async () => {
  const { model, notes, lexicon } = createExplorerFixture();
  const controller = new AbortController();
  await using explorer = await explore(model, { notes, lexicon, signal: controller.signal });
  const { port } = new URL(explorer.url);
  controller.abort();
  await using restarted = await explore(model, { notes, lexicon, port: Number(port) });
  assert.is(new URL(restarted.url).port, port);
  await explorer.close();
});

test.run();

import { once } from 'node:events';
import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { explore } from 'lexitail/mine';
import * as assert from 'uvu/assert';
import { createExplorerFixture } from './fixture.ts';

const openExplorers = [];

export function closeExplorers() {
  return Promise.all(openExplorers.splice(0).map((explorer) => explorer.close()));
}

export async function sendRequest(url, options, body) {
  const [response] = await once(request(url, options).end(body), 'response');
  return { status: response.statusCode, headers: response.headers, body: await text(response) };
}

/** Starts an explorer in this process, and returns its files and functions that call its API. */
export async function startExplorer(categories = { dm: { terms: ['diabetes'] } }, overrides = {}) {
  const files = { ...createExplorerFixture(categories), ...overrides };
  const { model, notes, lexicon, gold, port } = files;
  const explorer = await explore(model, { notes, lexicon, gold, port, threads: 1 });
  openExplorers.push(explorer);
  const url = new URL(explorer.url);
  /** Rejects with an error whose message starts with the status, unless that is 200. */
  async function callApi(endpoint, body = {}) {
    const apiUrl = new URL(`/api/${endpoint}${url.search}`, url);
    const response = await sendRequest(apiUrl, { method: 'POST' }, JSON.stringify(body));
    if (response.status !== 200) throw new Error(`${response.status} ${response.body}`);
    return JSON.parse(response.body);
  }
  const runOperation = (operation, id = crypto.randomUUID()) => callApi('runOperation', { id, operation });
  const applyChange = (change, correction) => runOperation({ action: 'apply', change, correction });
  const assignPhrase = (phrase, list, from = null) =>
    applyChange({ kind: 'assignPhrase', category: 'dm', phrase, from, list });
  const restoreChange = async (action) =>
    runOperation({ action, entryId: (await callApi('getState'))[action].at(-1).id });
  return { ...files, url, explorer, callApi, runOperation, applyChange, assignPhrase, restoreChange };
}

export async function assertApiError(promise, pattern) {
  const message = await promise.then(
    () => 'no error',
    (error) => error.message,
  );
  assert.match(message, pattern, `expected ${pattern}, received: ${message}`);
}

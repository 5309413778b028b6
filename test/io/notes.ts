import { annotateNotes } from '../../dist/annotate/annotate-notes.js';
import { toSelectionSettings } from '../../dist/ingest/options.js';
import { Selection } from '../../dist/ingest/selection.js';
import { Task } from '../../dist/runtime/task.js';
import { createScanOptions } from '../../dist/text/native.js';

export { WINDOW_BYTES } from '../../dist/io/window.js';

/** Yields blocks of the notes of `source`, with their texts and the cells of `columns`. */
export function readBlocks(source, { columns = [], ...options } = {}) {
  return annotateNotes(
    new Task({}),
    source,
    { threads: 3, ...options },
    {
      selection: new Selection(toSelectionSettings({ dedupe: false, seed: 1, ...options })),
      scan: createScanOptions('none'),
      selectPassthrough: () => ({ columns }),
      includesText: true,
    },
  );
}

/** Returns the notes of `source`, each with its id and the cells of `columns`, and the ingest statistics. */
export async function readNotes(source, options = {}) {
  const blocks = await Array.fromAsync(readBlocks(source, options));
  const notes = blocks.flatMap(({ notes, getText }) =>
    notes.map(({ id, cells }, i) => ({ text: getText(i), id, cells })),
  );
  return { notes, statistics: blocks.at(-1).statistics };
}

export async function readTexts(source, options = {}) {
  return (await readNotes(source, options)).notes.map(({ text }) => text);
}

/** Yields the bytes of `content` in chunks split at `offsets`. */
export async function* splitIntoChunks(content, ...offsets) {
  const bytes = Buffer.from(content);
  for (const [i, begin] of [0, ...offsets].entries()) yield bytes.subarray(begin, offsets[i]);
}

export function encodeJsonLines(records) {
  return records.map((record) => `${JSON.stringify(record)}\n`).join('');
}

export function getFixtureUrl(name) {
  return new URL(`fixtures/${name}`, import.meta.url);
}

export function createDocumentReference(attachments, overrides = {}) {
  const content = [attachments].flat().map((attachment) => ({ attachment }));
  return { resourceType: 'DocumentReference', subject: { reference: 'Patient/1' }, content, ...overrides };
}

export function createAttachment(text, contentType = 'text/plain') {
  return { contentType, data: Buffer.from(text).toString('base64') };
}

// Sends a result of any kind to the renderer, and returns or writes the files of its report.

import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { writeDirectoryAtomically } from '../../runtime/atomic-directory.js';
import { Task } from '../../runtime/task.js';
import { callRenderer } from '../renderer.js';
import type { ReportFiles } from './files.js';
import { REPORT_FILE_NAME } from './paths.js';

export type ReportSubject =
  { kind: 'analysis' | 'comparison' | 'topics' } | { kind: 'fit'; name: string; seed: number };

export interface ReportDocument {
  subject: ReportSubject;
  /** The name of the JSON file that contains the result. */
  resultFileName: string;
  /** The JSON of the result, which the renderer redacts. The event loop runs between the parts. */
  jsonParts: Iterable<string>;
}

export interface DocumentOptions {
  png?: boolean;
  signal?: AbortSignal;
  /** Receives the relative paths of the files, before any is written or removed. */
  checkPaths?(paths: string[]): void;
}

/** Yields the JSON of `result` with `items` as its last property, `key`. Each item is one part. */
export function* iterateJsonParts(result: object, key: string, items: Iterable<unknown>): Generator<string> {
  yield `${JSON.stringify({ ...result, [key]: undefined }).slice(0, -1)},"${key}":[`;
  let itemCount = 0;
  for (const item of items) yield `${itemCount++ > 0 ? ',' : ''}${JSON.stringify(item)}`;
  yield ']}';
}

async function renderFiles(task: Task, document: ReportDocument, png: boolean): Promise<ReportFiles> {
  const { jsonParts, ...request } = document;
  // A Blob is passed to another thread, or to another Blob, without a copy.
  const blobs: Blob[] = [];
  for (const part of jsonParts) {
    blobs.push(new Blob([part]));
    await task.yieldToEventLoop();
  }
  return callRenderer('renderReportFiles', { ...request, json: new Blob(blobs), png }, task.signal);
}

/** Returns the contents of a report's text files, keyed by relative path. */
export function renderDocument(
  document: ReportDocument,
  { signal }: DocumentOptions = {},
): Promise<Record<string, string>> {
  return Task.run({ signal }, async (task) => {
    const texts: Record<string, string> = {};
    for (const [path, content] of await renderFiles(task, document, false)) {
      if (content) texts[path] = new TextDecoder().decode(content);
      await task.yieldToEventLoop();
    }
    return texts;
  });
}

/** Writes report.html, the result, figures/ and tables/ into `directory`, and returns the path of report.html. */
export function writeDocument(
  document: ReportDocument,
  directory: string,
  { png = false, signal, checkPaths }: DocumentOptions = {},
): Promise<string> {
  const pagePath = join(directory, REPORT_FILE_NAME);
  return Task.run({ signal }, async (task) => {
    const files = await renderFiles(task, document, png);
    // A PNG file is stale only if the earlier page links it. Any other is the user's own conversion.
    const earlierPage = await readFile(pagePath).catch(() => '');
    for (const [path, content] of files)
      if (!content && path.endsWith('.png') && !earlierPage.includes(`href="${path}"`)) files.delete(path);
    checkPaths?.([...files.keys()]);
    await writeDirectoryAtomically(directory, files, task.signal);
    return pagePath;
  });
}

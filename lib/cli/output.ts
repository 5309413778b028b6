// Results go to standard output and messages to standard error. Control characters in user data never reach a
// terminal.

import { once } from 'node:events';
import { formatCommonWordsHint } from '../render/privacy-hint.js';
import { escapeControlCharacters } from '../render/tables/escape.js';
import type { Block } from '../render/tables/table.js';
import type { FileContent, WriteOptions } from '../runtime/atomic-file.js';
import { formatFlag } from '../runtime/errors.js';
import { clearProgress } from './progress.js';

/** Writes `content` without formatting, and respects backpressure. */
export async function writeStdout(content: FileContent): Promise<void> {
  clearProgress();
  for await (const chunk of typeof content === 'string' ? [content] : content) {
    // A terminal would interpret control characters, so they are escaped; files and pipes receive them unchanged.
    const escaped = process.stdout.isTTY
      ? Buffer.from(chunk)
          .toString()
          .replace(/[^\n\t]+/g, escapeControlCharacters)
      : chunk;
    if (!process.stdout.write(escaped)) await once(process.stdout, 'drain');
  }
}

/** Writes `content` to `path` atomically or, if there is no `path`, to standard output. */
export async function writeOutput(
  path: string | undefined,
  content: FileContent,
  options: WriteOptions,
): Promise<void> {
  if (path === undefined) return writeStdout(content);
  const { writeAtomically } = await import('../runtime/atomic-file.js');
  await writeAtomically(path, content, options);
}

export function printJson(value: unknown): Promise<void> {
  return writeStdout(`${JSON.stringify(value, null, 2)}\n`);
}

/** Prints paragraphs and tables, with a blank line between them. */
export async function printBlocks(...blocks: Block[]): Promise<void> {
  const { renderParagraph, renderTable } = await import('../render/tables/terminal.js');
  const width = process.stdout.isTTY ? process.stdout.columns : undefined;
  const rendered = blocks.flatMap((block) => {
    if (!block) return [];
    return typeof block === 'string' ? renderParagraph(block, width) : renderTable(block, width);
  });
  await writeStdout(`${rendered.join('\n\n')}\n`);
}

export function printMessage(message: string): void {
  clearProgress();
  process.stderr.write(`${escapeControlCharacters(message)}\n`);
}

/** Prints a result that lists words as JSON and, if it has only common words, the reason on standard error. */
export async function printWordListJson(result: { commonWordsOnly: boolean }): Promise<void> {
  await printJson(result);
  const hint = formatCommonWordsHint(result, formatFlag);
  if (hint) printMessage(hint);
}

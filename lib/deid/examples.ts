// Reads and validates labelled texts. No message quotes a value, because any of them could be an identifier.

import { isUtf8 } from 'node:buffer';
import { type Input, openByteWindow, openTextWindow, readAllBytes } from '../io/input.js';
import { listInputs } from '../io/input-list.js';
import { getSourcePaths } from '../io/source.js';
import { createArgumentError } from '../runtime/arguments.js';
import { LexitailError } from '../runtime/errors.js';
import { tryParseJson } from '../runtime/json.js';
import type { Path } from '../runtime/path.js';
import type { Task } from '../runtime/task.js';
import { typeSchema } from './options.js';
import type { Identifier, LabelledText } from './types.js';

/** Paths of JSON Lines files, or the labelled texts themselves. */
export type ExampleSource = Path | readonly Path[] | Iterable<LabelledText> | AsyncIterable<LabelledText>;

const LINE_FEED = 10;
const MAX_LINE_MEBIBYTES = 64;

/** Returns the example with its spans sorted, and without repeated ones. `location` starts each message. */
function parseExample(value: unknown, location: string): LabelledText {
  const createError = (problem: string) => new LexitailError('BAD_VALUE', `${location}: ${problem}`);
  const { text, spans } = Object(value);
  if (typeof text !== 'string' || !Array.isArray(spans))
    throw createError(
      'expected { text, spans: [{ start, end, type }] }, with an empty array if there is no span',
    );
  const parsedSpans = spans.map((span, i): Identifier => {
    const { start, end, type } = Object(span);
    if (!Number.isInteger(start) || !Number.isInteger(end) || start < 0 || start >= end || end > text.length)
      throw createError(
        `spans[${i}] must have integers with 0 ≤ start < end ≤ ${text.length}, in UTF-16 code units`,
      );
    const typeName = typeof type === 'string' ? type.trim().replaceAll(' ', '_') : undefined;
    if (!typeSchema.safeParse(typeName).success)
      throw createError(`spans[${i}].type must be a name of at most 64 letters, digits and underscores`);
    return { type: typeName as string, start, end };
  });
  parsedSpans.sort((a, b) => a.start - b.start);
  const distinctSpans = parsedSpans.filter(({ type, start, end }, i) => {
    const previous = parsedSpans[i - 1];
    if (!previous || start >= previous.end) return true;
    if (start === previous.start && end === previous.end && type === previous.type) return false;
    throw createError(`the spans that start at ${previous.start} and ${start} overlap; merge them`);
  });
  return { text, spans: distinctSpans };
}

async function* readExampleFile(input: Input): AsyncGenerator<LabelledText> {
  const bytes = await readAllBytes(input.name, await openTextWindow(await openByteWindow(input)));
  for (let [begin, lineNumber] = [0, 1]; begin < bytes.length; lineNumber++) {
    const end = bytes.indexOf(LINE_FEED, begin) + 1 || bytes.length;
    const location = `${input.name}:${lineNumber}`;
    if (end - begin > MAX_LINE_MEBIBYTES << 20)
      throw new LexitailError(
        'TOO_LARGE',
        `${location}: the line exceeds ${MAX_LINE_MEBIBYTES} MiB; expected JSON Lines, with one example per line`,
      );
    if (!isUtf8(bytes.subarray(begin, end)))
      throw new LexitailError(
        'BAD_ENCODING',
        `${location}: the line is not valid UTF-8; save the file as UTF-8`,
      );
    const line = bytes.toString('utf8', begin, end).trim();
    begin = end;
    if (line === '') continue;
    const value = tryParseJson(line);
    if (value === undefined)
      throw new LexitailError(
        'BAD_FORMAT',
        `${location}: the line is not valid JSON; expected JSON Lines, with one example per line`,
      );
    yield parseExample(value, location);
  }
}

async function* iterateExamples(task: Task, source: ExampleSource): AsyncGenerator<LabelledText> {
  const paths = getSourcePaths(source);
  if (paths) {
    for (const input of (await listInputs(paths, task, 1)).inputs) yield* readExampleFile(input);
    return;
  }
  if (!(Symbol.iterator in Object(source) || Symbol.asyncIterator in Object(source)))
    throw createArgumentError('source', 'a path, a list of paths, or labelled texts', source);
  let count = 0;
  for await (const value of source as Iterable<unknown>) yield parseExample(value, `example ${++count}`);
}

/** Throws if there is no example. */
export async function* readExamples(task: Task, source: ExampleSource): AsyncGenerator<LabelledText> {
  let isEmpty = true;
  for await (const example of iterateExamples(task, source)) {
    isEmpty = false;
    yield example;
    await task.yieldToEventLoop();
  }
  if (isEmpty) throw new LexitailError('NO_NOTES', 'the input has no examples');
}

import { addPassthroughColumns, flattenPages, iterateRowPages, type RowPage } from '../annotate/rows.js';
import type { PassthroughValues } from '../annotate/stage.js';
import { getSourcePaths, type Source } from '../io/source.js';
import { parseOptions } from '../runtime/options.js';
import { Task } from '../runtime/task.js';
import { resolveModel } from './file.js';
import { type DeidentifyNotesOptions, notesSchema } from './options.js';
import { PageReplacer } from './page-replacer.js';
import { type DeidentifiedText, type FoundText, resolveSurrogateSettings } from './replace.js';
import { createFindingStage } from './stage.js';

export interface DeidentifiedNote extends DeidentifiedText {
  /** The note's row in the whole input, from 1. */
  row: number;
  /** The columns that `keep` names, as text. */
  [column: string]: unknown;
}

/** Yields the results in order, from up to `concurrency` calls at a time. If `items` fails, the earlier results come first. */
async function* mapInOrder<Item, Result>(
  items: AsyncGenerator<Item>,
  concurrency: number,
  mapItem: (item: Item) => Promise<Result>,
): AsyncGenerator<Result> {
  const pending: Promise<Result>[] = [];
  const enqueueResult = (result: Promise<Result>): void => {
    // A rejection is reported when its turn comes, or never if the consumer has stopped.
    result.catch(() => {});
    pending.push(result);
  };
  await using iterator = items;
  for (let isDone = false; !isDone || pending.length > 0;) {
    try {
      while (!isDone && pending.length < concurrency) {
        const next = await iterator.next();
        isDone = next.done === true;
        if (!next.done) enqueueResult(mapItem(next.value));
      }
    } catch (error) {
      isDone = true;
      enqueueResult(Promise.reject(error));
    }
    if (pending.length > 0) yield await (pending.shift() as Promise<Result>);
  }
}

/** `onUnknownPatient` is called for each note that has identifiers and no patient. */
export async function* iterateDeidentifiedPages(
  source: Source,
  options: DeidentifyNotesOptions | undefined,
  onUnknownPatient?: () => void,
): AsyncGenerator<RowPage<DeidentifiedNote>> {
  const settings = parseOptions(notesSchema, options);
  const task = new Task(settings);
  using resources = new DisposableStack();
  const model = resolveModel(settings.model, resources);
  const stage = createFindingStage(model, settings);
  // Workers need to read ahead, which would hold back the results of a stream that waits for them.
  const threads = getSourcePaths(source) ? settings.threads : 1;
  await using replacer = new PageReplacer(
    task,
    model.types,
    resolveSurrogateSettings(model, settings),
    threads,
  );
  const pages = iterateRowPages<[FoundText], { found: FoundText; note: PassthroughValues }>(
    task,
    source,
    { ...settings, dedupe: false, idColumn: false },
    { stages: [stage], keepsBlankNotes: true, createRows: ([found], note) => [{ found, note }] },
  );
  yield* mapInOrder(pages, replacer.concurrency, async (page) => {
    const results = await replacer.replacePage(page.rows.map(({ found }) => found));
    const rows = results.map(({ text, identifiers }, i): DeidentifiedNote => {
      const { note } = page.rows[i];
      if (note.patient === '' && identifiers.length > 0) onUnknownPatient?.();
      return addPassthroughColumns({ row: Number(note.id), text, identifiers }, settings.keep, note);
    });
    return { ...page, rows };
  });
}

/** De-identifies notes on all cores. Yields one row per note, in input order, in bounded memory. */
export function deidentifyNotes(
  source: Source,
  options?: DeidentifyNotesOptions,
): AsyncGenerator<DeidentifiedNote> {
  return flattenPages(iterateDeidentifiedPages(source, options));
}

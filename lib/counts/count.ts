import { toSelectionSettings } from '../ingest/options.js';
import { type IngestResult, runPipeline, type Sink } from '../ingest/pipeline.js';
import { Selection } from '../ingest/selection.js';
import type { Source } from '../io/source.js';
import type { Handle } from '../runtime/addon.js';
import { parseOptions } from '../runtime/options.js';
import { Task } from '../runtime/task.js';
import { createScanOptions, type ScanOptions } from '../text/native.js';
import { planSections, SECTION_RULES_VERSION } from '../text/sections.js';
import { createVariants, findCommonFolding, tokenizeLines, type Variant } from '../text/variants.js';
import {
  COUNTS_FORMAT,
  COUNTS_VERSION,
  type CountSettings,
  type Counts,
  createDatasetComparator,
} from './counts.js';
import { loadNative } from './native.js';
import { type CountOptions, countSchema, type ParsedCountOptions } from './options.js';
import { type PackedCounts, unpackCounts } from './packed.js';
import { type DatasetPlan, tallyDatasets } from './tally.js';

/** Counts chunks natively, and tokenizes each distinct one while the pipeline runs. */
export class CountSink implements Sink, Disposable {
  readonly handle: Handle<'sink'>;
  readonly selection: Selection;
  readonly scan: ScanOptions;
  readonly #options: ParsedCountOptions;
  readonly #task: Task;
  readonly #settings: CountSettings;
  /** Each has a line of `words` for each chunk so far. */
  readonly #variants: (Variant & { words: Buffer[] })[];

  constructor(task: Task, options: ParsedCountOptions, createHandle = loadNative().createCountSink) {
    const { names, counted, spellings } = planSections(options.sections, options.headers);
    this.#options = options;
    this.#task = task;
    this.#variants = createVariants(options).map((variant) => ({ ...variant, words: [] }));
    this.#settings = {
      variants: this.#variants.map(({ settings }) => settings),
      sections: names,
      headers: options.headers,
      ...(names.length > 0 && { sectionRules: SECTION_RULES_VERSION }),
      ...toSelectionSettings(options),
    };
    this.selection = new Selection(this.#settings);
    this.scan = createScanOptions(findCommonFolding(this.#variants), spellings);
    this.handle = createHandle({
      scan: this.scan,
      countedSections: counted,
      threads: options.threads,
    });
  }

  async processOutput(): Promise<boolean> {
    const { lines } = loadNative().takeCountChunks(this.handle);
    for (const variant of this.#variants)
      variant.words.push(...(await tokenizeLines(lines, variant, this.#task)));
    return false;
  }

  /** Must follow the end of the pipeline. */
  async buildCounts({ statistics, notesByGroup, digest }: IngestResult): Promise<PackedCounts> {
    const { shard, threads } = this.#options;
    // A shard may have no matching notes.
    if (shard === undefined) this.selection.assertHasNotes(statistics);
    await this.processOutput();
    const taken = await this.#task.runJob(() => loadNative().takeOccurrences(this.handle));
    using occurrences = taken.occurrences;
    const datasets = [];
    for (const { settings, words } of this.#variants) {
      const plans = this.#planDatasets(settings.name, notesByGroup, taken.noteCounts);
      datasets.push(await tallyDatasets(this.#task, words.splice(0), occurrences, plans, threads));
    }
    return {
      format: COUNTS_FORMAT,
      version: COUNTS_VERSION,
      settings: this.#settings,
      notes: statistics,
      hasUnknownPatients: this.selection.hasUnknownPatients && statistics.counted > 0,
      shards: [shard === undefined ? digest : `${digest} ${shard}`],
      datasets: datasets.flat().sort(createDatasetComparator(this.#settings)),
    };
  }

  [Symbol.dispose](): void {
    this.handle[Symbol.dispose]();
  }

  /** Plans the whole notes of each group, and each section that was found in them. */
  #planDatasets(variant: string, notesByGroup: Float64Array, notesByContext: Float64Array): DatasetPlan[] {
    const { sections } = this.#settings;
    return [...notesByGroup].flatMap((notes, groupIndex) => {
      const group = this.selection.groups.names[groupIndex] ?? null;
      const outside = groupIndex * (2 * sections.length + 1);
      const inside = sections.map((_, i) => outside + 1 + i);
      const parts = inside.map((context, i) => ({
        section: sections[i],
        notes: notesByContext[context],
        contexts: [context, context + sections.length],
      }));
      return [{ section: 'all', notes, contexts: [outside, ...inside] }, ...parts]
        .filter((part) => part.notes > 0)
        .map((part) => ({ variant, group, ...part }));
    });
  }
}

export async function countInTask(
  task: Task,
  source: Source,
  options: ParsedCountOptions,
): Promise<PackedCounts> {
  using sink = new CountSink(task, options);
  const { selection, scan } = sink;
  return await sink.buildCounts(await runPipeline(task, source, options, { selection, scan, sinks: [sink] }));
}

/** Counts the words of the whole notes and of each section. */
export async function count(source: Source, options?: CountOptions): Promise<Counts> {
  const parsed = parseOptions(countSchema, options);
  return Task.run(parsed, async (task) => unpackCounts(task, await countInTask(task, source, parsed)));
}

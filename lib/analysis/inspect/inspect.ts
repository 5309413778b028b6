import { createCountsPrivacyRule } from '../../counts/listable.js';
import { countSchema } from '../../counts/options.js';
import type { TableObserver } from '../../ingest/column-planner.js';
import { runPipeline } from '../../ingest/pipeline.js';
import type { IngestStatistics } from '../../ingest/statistics.js';
import {
  isCategoryColumn,
  looksLikeColumnName,
  normalizeColumnName,
  type SelectedColumns,
} from '../../io/columns.js';
import type { FormatName } from '../../io/format-detection.js';
import type { Source } from '../../io/source.js';
import { parseOptions } from '../../runtime/options.js';
import { Task } from '../../runtime/task.js';
import { type Category, CategoryTally } from './categories.js';
import { type InspectOptions, inspectSchema } from './options.js';
import { type UnknownHeader, UnknownHeaderSink } from './unknown-headers.js';

/** The inputs that have one format and one set of columns. */
export interface InspectedTable {
  format: FormatName | 'rows';
  /** The number of such inputs. */
  inputs: number;
  /** A name that might be a note's text is null. */
  columns: (string | null)[];
  textColumn: string | null;
  patientColumn: string | null;
}

/** What an input holds. Of the text of the notes, it has only the headers that pass the privacy rule. */
export interface Inspection {
  tables: InspectedTable[];
  notes: IngestStatistics;
  /** Of the counted notes, by the `paper` tokenizer. */
  tokens: number;
  types: number;
  /** Over all the notes that were read, selected or not. */
  categories: Category[];
  /** Each section that was found, the most frequent first, with its share of the counted notes. */
  sections: { section: string; notes: number; share: number; tokens: number }[];
  /** Up to 20, the most frequent first. */
  unknownHeaders: UnknownHeader[];
  /** The number of frequent unknown headers that are omitted because patients could not be distinguished. */
  withheldHeaderCount: number;
}

/** Records the format and columns of each table. */
class TableInspector implements TableObserver {
  readonly tables = new Map<string, InspectedTable>();
  readonly tallies = new Map<string, CategoryTally>();
  #format: InspectedTable['format'] = 'rows';
  #isNewInput = true;

  onInput(format: FormatName): void {
    this.#format = format;
    this.#isNewInput = true;
  }

  selectTallies(names: string[]): ReturnType<TableObserver['selectTallies']> {
    return names
      .filter((name) => isCategoryColumn(name) && looksLikeColumnName(name))
      .map((column) => {
        const tally = this.tallies.getOrInsertComputed(
          normalizeColumnName(column),
          () => new CategoryTally(column.trim()),
        );
        return { column, valueMap: tally.getValueIndex };
      });
  }

  onColumns(names: string[], selected: SelectedColumns): void {
    if (!this.#isNewInput) return;
    this.#isNewInput = false;
    const redactName = (name: string): string | null => (looksLikeColumnName(name) ? name.trim() : null);
    const key = JSON.stringify([this.#format, names]);
    const table = this.tables.get(key) ?? {
      format: this.#format,
      inputs: 0,
      columns: names.map(redactName),
      textColumn: redactName(selected.names[0]),
      patientColumn: selected.hasPatient ? selected.names[1].trim() : null,
    };
    table.inputs++;
    this.tables.set(key, table);
  }
}

/** Reads the notes once, and reports their format, columns, categories and sections. */
export async function inspect(source: Source, options?: InspectOptions): Promise<Inspection> {
  const parsed = parseOptions(inspectSchema, options);
  const { minSources: _, ...countOptions } = options ?? {};
  const counting = parseOptions(countSchema, { ...countOptions, sections: parsed.sections ?? 'all' });
  return Task.run(parsed, async (task) => {
    const observer = new TableInspector();
    using sink = new UnknownHeaderSink(task, counting);
    const { selection, scan } = sink;
    const result = await runPipeline(task, source, parsed, {
      selection,
      scan,
      sinks: [sink],
      observer,
    });
    const counts = await sink.buildCounts(result);
    const { notes, datasets } = counts;
    const headers = sink.listHeaders(createCountsPrivacyRule(counts, parsed.minSources), notes.counted);
    const [all, ...sections] = datasets.map(({ section, notes: found, counts }) => ({
      section,
      notes: found,
      share: found / notes.counted,
      tokens: counts.reduce((sum, count) => sum + count, 0),
    }));
    return {
      tables: [...observer.tables.values()],
      notes,
      tokens: all.tokens,
      types: datasets[0].counts.length,
      categories: [...observer.tallies.values()].flatMap(
        (tally) => tally.buildCategory(result.getCellCounts(tally.getValueIndex)) ?? [],
      ),
      sections: sections.sort((a, b) => b.notes - a.notes),
      unknownHeaders: headers.listed,
      withheldHeaderCount: headers.withheldCount,
    };
  });
}

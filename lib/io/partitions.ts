// The columns that a path gives every row of a file: `file`, `folder`, and those that Spark and Hive store in
// directory names, as in `category=Nursing/part-0.csv`.

import { basename, dirname, resolve, sep } from 'node:path';
import { unescape as unescapeUrl } from 'node:querystring';
import { LexitailError } from '../runtime/errors.js';
import { type Batch, createConstantColumn } from './batch.js';
import { normalizeColumnName, type SelectedColumns, type VirtualColumns } from './columns.js';
import type { NativeTable } from './formats/reader.js';

const NULL_PARTITION = '__HIVE_DEFAULT_PARTITION__';

function rejectDeferredNotes(): never {
  throw new LexitailError(
    'BAD_FORMAT',
    'a partition column, file or folder is selected, but a note refers to a Binary that follows it or is absent; ' +
      'list the Binary files first, or select only columns of the resources',
  );
}

/** For notes that a reader defers until the last input, when their partition is no longer known. */
export const UNKNOWN_PARTITIONS: VirtualColumns = {
  implicitNames: [],
  appendNames: rejectDeferredNotes,
  omitFromSelection: rejectDeferredNotes,
};

/**
 * Adds the partition columns to the tables of one file. Its reader sees only the selected columns that the file
 * stores; the others are inserted into the reader's output as constants.
 */
export class Partitions implements VirtualColumns {
  readonly implicitNames = ['file', 'folder'];
  readonly #valuesByName: Map<string, string>;
  readonly #implicitValues: Record<string, string>;
  #storedColumnCount = 0;
  /** The selected partition columns, in ascending order of their index in the selection. */
  #constants: { index: number; value: string }[] = [];

  constructor(path: string) {
    const directory = dirname(resolve(path));
    const pairs = directory.split(sep).flatMap((segment): [string, string][] => {
      const [, name, value] = /^([^=]+)=(.*)$/s.exec(segment) ?? [];
      return name ? [[unescapeUrl(name), value === NULL_PARTITION ? '' : unescapeUrl(value)]] : [];
    });
    this.#valuesByName = new Map(pairs);
    this.#implicitValues = { file: basename(path), folder: basename(directory) };
  }

  get hasSelectedColumn(): boolean {
    return this.#constants.length > 0;
  }

  appendNames(storedNames: string[]): string[] {
    this.#storedColumnCount = storedNames.length;
    const storedKeys = new Set(storedNames.map(normalizeColumnName));
    return [
      ...storedNames,
      ...this.#valuesByName.keys().filter((name) => !storedKeys.has(normalizeColumnName(name))),
    ];
  }

  omitFromSelection({ indices, names, hasPatient }: SelectedColumns): SelectedColumns {
    const isStored = indices.map((index) => index < this.#storedColumnCount);
    this.#constants = names.flatMap((name, index) =>
      isStored[index]
        ? []
        : { index, value: this.#valuesByName.get(name) ?? this.#implicitValues[name] ?? '' },
    );
    return {
      indices: indices.filter((_, i) => isStored[i]),
      names: names.filter((_, i) => isStored[i]),
      hasPatient: hasPatient && isStored[1],
    };
  }

  extendBatch(batch: Batch): Batch {
    const rowCount = batch.columns[0].spans.length / 2;
    const columns = this.#insertConstants(batch.columns, (value) => createConstantColumn(value, rowCount));
    return { ...batch, columns };
  }

  extendTable(table: NativeTable): NativeTable {
    const columns = this.#insertConstants(table.plan.columns, (value) => value);
    return { ...table, plan: { ...table.plan, columns } };
  }

  #insertConstants<Column>(storedColumns: Column[], createColumn: (value: string) => Column): Column[] {
    const columns = [...storedColumns];
    for (const { index, value } of this.#constants) columns.splice(index, 0, createColumn(value));
    return columns;
  }
}

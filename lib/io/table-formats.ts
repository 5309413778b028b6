// Table formats whose log decides which data files are current. Reading their files directly counts deleted rows.

import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { LexitailError, wrapFileErrors } from '../runtime/errors.js';

const ICEBERG_METADATA_NAME = /^(v\d+|\d+-[\da-f-]{36})(\.gz)?\.metadata\.json(\.gz)?$/;

interface TableFormat {
  description: string;
  /** The name of a directory in the root of every such table. */
  marker: string;
  /** For a marker with a common name: matches at least one of its entries. */
  entryPattern?: RegExp;
}

const TABLE_FORMATS: TableFormat[] = [
  { description: 'a Delta table', marker: '_delta_log' },
  { description: 'a Hudi table', marker: '.hoodie' },
  { description: 'an Iceberg table', marker: 'metadata', entryPattern: ICEBERG_METADATA_NAME },
  { description: 'a Paimon table', marker: 'snapshot', entryPattern: /^snapshot-\d+$/ },
];

function hasMatchingEntry(directory: string, pattern: RegExp): boolean {
  try {
    return readdirSync(directory).some((name) => pattern.test(name));
  } catch {
    // The marker is a file, or is an unreadable directory that need not belong to the input.
    return false;
  }
}

/** Throws if `directory` is the root of a table. `hasEntry` tests whether it has an entry with a given name. */
export function assertNotTableRoot(directory: string, hasEntry: (name: string) => boolean): void {
  const format = TABLE_FORMATS.find(
    ({ marker, entryPattern }) =>
      hasEntry(marker) && (!entryPattern || hasMatchingEntry(join(directory, marker), entryPattern)),
  );
  if (!format) return;
  throw new LexitailError(
    'BAD_FORMAT',
    `${directory} is ${format.description}, whose files include deleted rows; export it as Parquet, or count it through Spark`,
  );
}

/** Throws if `directory` is in a table, at any depth. Skips and extends `checkedDirectories`. */
export async function assertOutsideTable(directory: string, checkedDirectories: Set<string>): Promise<void> {
  if (checkedDirectories.has(directory)) return;
  let ancestor = await wrapFileErrors('read', directory, () => realpathSync(directory));
  for (; !checkedDirectories.has(ancestor); ancestor = dirname(ancestor)) {
    checkedDirectories.add(ancestor);
    assertNotTableRoot(ancestor, (name) => existsSync(join(ancestor, name)));
  }
  checkedDirectories.add(directory);
}

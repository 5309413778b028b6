import type { LexitailError } from '../../runtime/errors.js';
import { createMissingColumnError, normalizeColumnName, selectColumns } from '../columns.js';
import { listJsonKeys, readJsonRecords } from '../json.js';
import type { CreateReader } from './reader.js';

/** Maps each normalized name to one of its spellings. */
function deduplicateNames(names: string[]): Map<string, string> {
  return new Map(names.map((name) => [normalizeColumnName(name), name]));
}

/**
 * JSON Lines and JSON arrays, of objects or of strings. The first window's records determine the columns. Writers
 * such as Spark omit null members, so a column is missing only if no record of any input has it.
 */
export const createReader: CreateReader = (options) => {
  const missingColumns = new Map<string, LexitailError | undefined>();
  return {
    async readInput({ name }, window) {
      const { value: records } = await readJsonRecords(name, window).next();
      if (!records) return undefined;
      const names = [...deduplicateNames(listJsonKeys(records)).values()];
      if (names.length === 0) names.push(options.textColumn ?? 'text');
      const selected = selectColumns(name, names, options, true).names;
      for (const column of selected.slice(1)) {
        const key = normalizeColumnName(column);
        if (!missingColumns.has(key)) missingColumns.set(key, createMissingColumnError(name, column, names));
      }
      const spellings = deduplicateNames(selected);
      const keys = [...spellings.keys()];
      const columns = selected.map((column) => keys.indexOf(normalizeColumnName(column)));
      return {
        start: records.spans[0],
        plan: { format: 'json', columns, keys: [...spellings.values()], isArray: records.isArray },
        onKeysFound(isFound) {
          for (const key of keys.filter((_, i) => isFound[i])) missingColumns.set(key, undefined);
        },
      };
    },
    validateResult() {
      for (const error of missingColumns.values()) if (error) throw error;
    },
  };
};

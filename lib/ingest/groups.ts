import { normalizeTimestamp } from '../io/timestamps.js';
import { LexitailError } from '../runtime/errors.js';
import { foldCase } from '../runtime/fold-case.js';

export const MAX_GROUPS = 10_000;
const MAX_NAME_LENGTH = 200;

/**
 * Numbers the values of a column from 0. Values that differ only in case, in Unicode form or in the spelling of a
 * timestamp are one group.
 */
export class Groups {
  /** Each is the group's first spelling in code unit order, so it does not depend on the order of the notes. */
  readonly names: string[] = [];
  readonly #indicesByKey = new Map<string, number>();

  getGroupIndex(name: string): number {
    const key = normalizeTimestamp(foldCase(name));
    const group = this.#indicesByKey.get(key) ?? this.names.length;
    if (group === MAX_GROUPS) {
      throw new LexitailError(
        'TOO_LARGE',
        (formatOption) =>
          `${formatOption('groupBy')} found over ${MAX_GROUPS} groups; choose a column with fewer values`,
      );
    }
    // Names are shown in results, and this one is more likely a note.
    if (name.length > MAX_NAME_LENGTH || /[\r\n]/.test(name)) {
      throw new LexitailError(
        'BAD_VALUE',
        (formatOption) =>
          `${formatOption('groupBy')} found free text in its column; choose a column of short labels`,
      );
    }
    this.#indicesByKey.set(key, group);
    if (group === this.names.length || name < this.names[group]) this.names[group] = name;
    return group;
  }
}

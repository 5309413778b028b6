import type { SelectionSettings } from '../ingest/selection.js';
import type { IngestStatistics } from '../ingest/statistics.js';
import { createArgumentError } from '../runtime/arguments.js';
import { LexitailError } from '../runtime/errors.js';
import { foldCase } from '../runtime/fold-case.js';
import type { HeaderLexicon } from '../text/header-lexicon.js';
import type { VariantSettings } from '../text/variants.js';
import { DEFAULT_DATASET } from './options.js';

export const COUNTS_FORMAT = 'lexitail-counts';
/** The version of the Counts object. */
export const COUNTS_VERSION = 1;
/** Version 2 is version 1 with `hasUnknownPatients` and a checksum line. Both decode to COUNTS_VERSION. */
export const COUNTS_FILE_VERSION = 2;

/** The settings that determine the counts. Only counts with equal settings can be merged. */
export interface CountSettings extends SelectionSettings {
  /** The tokenization variants. The first is `main`. */
  variants: VariantSettings[];
  sections: string[];
  /** User-defined additions to the section header lexicon. */
  headers: HeaderLexicon;
  /**
   * The version of the rules that found `sections`, or 0 if the shards differ in it. Absent if there are no sections,
   * or if release 0.1.0 counted them.
   */
  sectionRules?: number;
}

export interface DatasetKey {
  variant: string;
  group: string | null;
  /** `all` for the whole notes. */
  section: string;
}

export interface DatasetCounts extends DatasetKey {
  /** The number of notes that contain the section. */
  notes: number;
  /** Sorted by descending count, with ties in code point order. Includes the words that occur once. */
  words: string[];
  counts: number[];
  /** Base64 of an 8-byte mask per word, with one bit set for each source that used the word. */
  sources: string;
}

/** Word counts. They are as sensitive as the notes. */
export interface Counts {
  format: typeof COUNTS_FORMAT;
  version: typeof COUNTS_VERSION;
  settings: CountSettings;
  notes: IngestStatistics;
  /** Whether any notes had no patient column, so that several sources may be one patient. If absent, true. */
  hasUnknownPatients?: boolean;
  /** The identifier of each shard that was merged into these counts. */
  shards: string[];
  /** Sorted by variant, then group, then section, with `all` first. */
  datasets: DatasetCounts[];
}

export const MASK_BYTES = 8;

export function isCounts(value: unknown): value is Counts {
  return typeof value === 'object' && value !== null && (value as Counts).format === COUNTS_FORMAT;
}

export function hasUnknownPatients(counts: Pick<Counts, 'hasUnknownPatients'>): boolean {
  return counts.hasUnknownPatients !== false;
}

export function createDatasetComparator(settings: CountSettings): (a: DatasetKey, b: DatasetKey) => number {
  const getVariantIndex = (key: DatasetKey) =>
    settings.variants.findIndex(({ name }) => name === key.variant);
  const getSectionIndex = (key: DatasetKey) => settings.sections.indexOf(key.section);
  const groupKeys = new Map<string, string>();
  const getGroupKey = (key: DatasetKey) => groupKeys.getOrInsertComputed(key.group ?? '', foldCase);
  return (a, b) =>
    getVariantIndex(a) - getVariantIndex(b) ||
    Number(getGroupKey(a) > getGroupKey(b)) - Number(getGroupKey(a) < getGroupKey(b)) ||
    getSectionIndex(a) - getSectionIndex(b);
}

/**
 * Returns the number of words with each count, by ascending count. It contains no words, so it is the form to
 * share.
 */
export function spectrumOf(dataset: { counts: ArrayLike<number> }): {
  values: number[];
  counts: number[];
} {
  const counts = dataset?.counts;
  if (!Array.isArray(counts) && !ArrayBuffer.isView(counts))
    throw createArgumentError('dataset', 'an element of the datasets of a Counts object', dataset);
  const spectrum = { values: [] as number[], counts: [] as number[] };
  for (let end = counts.length; end > 0;) {
    let begin = end - 1;
    while (begin > 0 && counts[begin - 1] === counts[begin]) begin--;
    spectrum.values.push(counts[begin]);
    spectrum.counts.push(end - begin);
    end = begin;
  }
  return spectrum;
}

/** Returns the data set that matches `selector`. `selector.group` is optional if there is only one group. */
export function findDataset<T extends DatasetKey>(
  datasets: T[],
  selector: Partial<Record<keyof DatasetKey, string>>,
): T {
  let candidates = datasets;
  const requestedKey = {
    variant: selector.variant ?? DEFAULT_DATASET.variant,
    group: selector.group,
    section: selector.section ?? DEFAULT_DATASET.section,
  };
  for (const key of ['variant', 'group', 'section'] as const) {
    const availableValues = [...new Set(candidates.map((dataset) => dataset[key]))];
    const value = requestedKey[key]?.trim();
    if (value === undefined && availableValues.length === 1) continue;
    candidates = candidates.filter(
      (dataset) => value !== undefined && dataset[key] !== null && foldCase(dataset[key]) === foldCase(value),
    );
    if (candidates.length > 0) continue;
    throw new LexitailError('BAD_OPTION', (formatOption) => {
      const option = formatOption(key);
      const problem =
        value === undefined
          ? `${option} is required because the counts have ${availableValues.length} groups`
          : `${key} "${value}" not found`;
      const remedy =
        availableValues[0] === null
          ? `omit ${option}, because the counts are not grouped`
          : `set ${option} to one of ${availableValues.slice(0, 50).join(', ')}`;
      return `${problem}; ${remedy}`;
    });
  }
  return candidates[0];
}

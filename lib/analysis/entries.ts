// An entry is one row of a table or one panel of a figure: a data set of an analysis, or one numeric sample.

import type { Fit } from '../fit/types.js';
import { capitalizeFirstLetter } from '../runtime/text-format.js';
import { formatSectionTitle } from '../text/sections.js';
import type { Analysis } from './analyze.js';
import type { DatasetAnalysis } from './dataset.js';

export interface ReportEntry {
  name: string;
  fit: Fit | null;
  /** Undefined for a numeric sample. */
  dataset?: DatasetAnalysis;
}

export type FittedEntry = ReportEntry & { fit: Fit };
export type DatasetEntry = ReportEntry & { dataset: DatasetAnalysis };

export function isFitted<T extends ReportEntry>(entry: T): entry is T & FittedEntry {
  return entry.fit !== null;
}

/** Whether the entry's tail is long enough to be part of a summary. */
export function isReliable<T extends ReportEntry>(entry: T): entry is T & FittedEntry {
  return entry.fit?.reliable === true;
}

export const VARIANT_LABELS: Record<string, string> = {
  spacy: 'spaCy-style tokens',
  lemmas: 'lemmas without stop words',
};

function formatDatasetName({ group, section }: DatasetAnalysis): string {
  const sectionTitle = section === 'all' ? 'whole notes' : formatSectionTitle(section);
  if (group === null) return capitalizeFirstLetter(sectionTitle);
  return `${group || '(no group)'}${section === 'all' ? '' : ` / ${sectionTitle}`}`;
}

/** Returns an entry for each data set of `variant`. */
export function listEntries({ datasets }: Analysis, variant = 'main'): DatasetEntry[] {
  return datasets
    .filter((dataset) => dataset.variant === variant)
    .map((dataset) => ({ name: formatDatasetName(dataset), fit: dataset.fit, dataset }));
}

/** Returns the names of the variants other than `main`. */
export function listOtherVariants({ settings }: Analysis): string[] {
  return settings.variants.slice(1).map(({ name }) => name);
}

/** Returns a function that finds the data set of `variant` with the same group and section as an entry. */
export function createCounterpartLookup(
  analysis: Analysis,
  variant: string,
): (entry: DatasetEntry) => DatasetAnalysis | undefined {
  const getKey = ({ dataset }: DatasetEntry): string => JSON.stringify([dataset.group, dataset.section]);
  const byKey = new Map(listEntries(analysis, variant).map((entry) => [getKey(entry), entry.dataset]));
  return (entry) => byKey.get(getKey(entry));
}

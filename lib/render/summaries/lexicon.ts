import type { IngestStatistics } from '../../ingest/statistics.js';
import type { ImportResult } from '../../lexicon/import.js';
import type { ImportOptions } from '../../lexicon/options.js';
import { formatCount, formatInteger } from '../../runtime/number-format.js';
import type { Block } from '../tables/table.js';
import { describeStatistics } from './statistics.js';

export function summarizeImport(
  { category, added, present, conflicting }: ImportResult,
  { lexicon, irrelevant }: ImportOptions,
): Block[] {
  return [
    `Added ${formatCount(added.length, irrelevant ? 'irrelevant phrase' : 'term')} to "${category}" in ${lexicon}.` +
      (present.length > 0 ? ` It had ${formatInteger(present.length)} of the list already.` : ''),
    conflicting.length > 0
      ? `Left as ${irrelevant ? 'terms' : 'irrelevant'}, as judged before: ${conflicting.join('; ')}`
      : undefined,
  ];
}

export function describeExplorer(url: string, statistics: IngestStatistics, lexiconPath: string): string {
  return (
    `${describeStatistics(statistics)} Open this address in a browser on this machine:\n\n  ${url}\n\n` +
    `Every change is saved at once to ${lexiconPath}. Press Ctrl-C to stop.`
  );
}

import type { IngestStatistics } from '../../ingest/statistics.js';
import { formatCount, formatInteger } from '../../runtime/number-format.js';

const OUTCOMES = {
  filtered: 'filtered out',
  empty: 'empty',
  dropped: 'dropped as duplicates',
  unsampled: 'outside the sample',
  skipped: 'skipped as unreadable',
} as const;

/** Returns one to four sentences. `verb` says what was done with the counted notes. */
export function describeStatistics(statistics: IngestStatistics, verb = 'Counted'): string {
  const { read, counted, duplicates, dropped, ignoredFiles, ignoredRecords } = statistics;
  const outcomes = (Object.keys(OUTCOMES) as (keyof typeof OUTCOMES)[])
    .filter((outcome) => statistics[outcome] > 0)
    .map((outcome) => `${formatInteger(statistics[outcome])} ${OUTCOMES[outcome]}`);
  return [
    outcomes.length === 0
      ? `${verb} ${formatCount(counted, 'note')}.`
      : `${verb} ${formatInteger(counted)} of ${formatCount(read, 'note')}: ${outcomes.join(', ')}.`,
    duplicates > dropped &&
      `${formatCount(duplicates - dropped, 'note repeats', 'notes repeat')} an earlier one; --dedupe drops repeats.`,
    ignoredFiles > 0 && `Ignored ${formatCount(ignoredFiles, 'file or sheet', 'files or sheets')}.`,
    ignoredRecords &&
      `Ignored ${formatCount(ignoredRecords, 'FHIR resource that is not a note', 'FHIR resources that are not notes')}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

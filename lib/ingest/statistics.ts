/** The outcome of every note: read = counted + filtered + empty + dropped + unsampled + skipped. */
export interface IngestStatistics {
  read: number;
  counted: number;
  /** Failed `where`, or were a FHIR note that was entered in error. */
  filtered: number;
  /** Had no text. */
  empty: number;
  /** Were duplicates, under `dedupe` or `dedupeNear`, or were a FHIR note that was read before. */
  dropped: number;
  unsampled: number;
  /** Could not be read, as a PDF attachment cannot. */
  skipped: number;
  /** Matching notes whose text came before in their group, dropped or not, and dropped near-duplicates. Not part of the sum. */
  duplicates: number;
  /** Entries of a directory and sheets of a workbook that were not read. Not part of the sum. */
  ignoredFiles: number;
  /** FHIR resources that are neither a note nor a Binary. Absent if there are none. Not part of the sum. */
  ignoredRecords?: number;
}

export function createEmptyStatistics(): IngestStatistics {
  return {
    read: 0,
    counted: 0,
    filtered: 0,
    empty: 0,
    dropped: 0,
    unsampled: 0,
    skipped: 0,
    duplicates: 0,
    ignoredFiles: 0,
  };
}

export function sumStatistics(parts: IngestStatistics[]): IngestStatistics {
  const sum = createEmptyStatistics();
  for (const statistics of parts) {
    for (const key of Object.keys(statistics) as (keyof IngestStatistics)[])
      sum[key] = (sum[key] ?? 0) + (statistics[key] ?? 0);
  }
  return sum;
}

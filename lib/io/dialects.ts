/** The dialects of delimited text, in the order of `CsvDialect` in native/io/csv_dialect.h. */
export const DIALECTS = ['rfc4180', 'postgres', 'mysql', 'spark', 'unquoted'] as const;
export type Dialect = (typeof DIALECTS)[number];

/** Why a file or sheet was not read. `metadata` is a marker, checksum or documentation file. */
export type IgnoreReason = 'hidden' | 'metadata' | 'unsupported type' | 'no text column';

/** A file or subdirectory of an input directory, or a sheet of a workbook, that was not read. */
export interface IgnoredInput {
  path: string;
  /** Set if only this sheet of the workbook at `path` was ignored. */
  sheet?: string;
  reason: IgnoreReason;
}

export function formatInputName({ path, sheet }: Pick<IgnoredInput, 'path' | 'sheet'>): string {
  return sheet === undefined ? path : `sheet ${JSON.stringify(sheet)} of ${path}`;
}

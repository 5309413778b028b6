import { readdir, realpath, stat } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { wrapFileErrors } from '../runtime/errors.js';
import { getFormatByExtension } from './format-detection.js';
import type { IgnoredInput } from './ignored-input.js';
import { assertNotTableRoot } from './table-formats.js';

/** The markers that Spark and Office leave, and the documentation and checksums of a data set. */
const METADATA_NAME =
  /^(_|~\$|(readme|licen[cs]e|changelog|(sha\d*|md5|b2|check)sums?)(\.\w+)?$|checksums?[_-]|robots\.txt$)/i;

export interface DirectoryListing {
  files: string[];
  ignored: IgnoredInput[];
}

/** The files under a directory, in the order of their names. Each is visited once, even through symbolic links. */
export async function listDirectory(
  directory: string,
  listing: DirectoryListing = { files: [], ignored: [] },
  visited = new Set<string>(),
): Promise<DirectoryListing> {
  const realPath = await wrapFileErrors('read', directory, () => realpath(directory));
  if (visited.has(realPath)) return listing;
  visited.add(realPath);
  const entries = await wrapFileErrors('read', directory, () => readdir(directory, { withFileTypes: true }));
  assertNotTableRoot(directory, (marker) => entries.some(({ name }) => name === marker));
  for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
    const path = join(directory, entry.name);
    const isHidden = entry.name.startsWith('.');
    // A partition column may have any name, such as `_date`.
    if (isHidden || (METADATA_NAME.test(entry.name) && !entry.name.includes('='))) {
      listing.ignored.push({ path, reason: isHidden ? 'hidden' : 'metadata' });
      continue;
    }
    const kind = entry.isSymbolicLink() ? await wrapFileErrors('read', path, () => stat(path)) : entry;
    if (kind.isDirectory()) await listDirectory(path, listing, visited);
    else if (kind.isFile() && (getFormatByExtension(path) || extname(path) === '')) listing.files.push(path);
    else listing.ignored.push({ path, reason: 'unsupported type' });
  }
  return listing;
}

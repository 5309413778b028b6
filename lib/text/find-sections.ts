import type { Handle } from '../runtime/addon.js';
import { createArgumentError } from '../runtime/arguments.js';
import { LexitailError } from '../runtime/errors.js';
import { parseOptions } from '../runtime/options.js';
import { createScanOptions, loadNative, MAX_NOTE_BYTES } from './native.js';
import { type FindSectionsOptions, findSectionsSchema } from './options.js';
import { type Section, SectionReader } from './section-reader.js';
import { planSections } from './sections.js';

let cache: { key: string; scanner: Handle<'section scanner'>; knownNames: string[] } | undefined;

/**
 * Returns the sections of a note in order of position, each followed by its sub-sections. The header lexicon of
 * the most recent `options` is cached.
 */
export function findSections(text: string, options?: FindSectionsOptions): Section[] {
  if (typeof text !== 'string') throw createArgumentError('text', 'a string', text, 'BAD_VALUE');
  const bytes = Buffer.from(text);
  if (bytes.length > MAX_NOTE_BYTES)
    throw new LexitailError(
      'TOO_LARGE',
      `text has ${bytes.length} bytes, and the maximum is 16 MiB; split it`,
    );
  const { headers } = parseOptions(findSectionsSchema, options);
  const key = JSON.stringify(headers);
  if (cache?.key !== key) {
    const { spellings, knownNames } = planSections('all', headers);
    const scanner = loadNative().createSectionScanner(createScanOptions('placeholders', spellings));
    cache?.scanner[Symbol.dispose]();
    cache = { key, scanner, knownNames };
  }
  return new SectionReader(
    cache.knownNames,
    loadNative().findSections(cache.scanner, bytes),
  ).readNoteSections();
}

// A model's sidecar file stores the metadata that word2vec's format cannot represent.

import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import * as z from 'zod';
import { LexitailError, wrapFileErrors } from '../runtime/errors.js';
import { tryParseJson } from '../runtime/json.js';
import { variantSettingsSchema } from '../text/variants.js';

const FORMAT = 'lexitail-embedding';
const VERSION = 2;

const versionSchema = z.object({ format: z.literal(FORMAT), version: z.int() });

const integersSchema = z.custom<number[]>(
  (values) => Array.isArray(values) && values.every(Number.isSafeInteger),
);

// The large arrays are validated only to the extent that they are used.
const sidecarSchema = z.object({
  fingerprint: z.string(),
  words: variantSettingsSchema,
  settings: z.record(z.string(), z.union([z.number(), z.boolean()])),
  /** One array per pass, with "left right" for each joined pair. */
  phrases: z.custom<string[][]>(Array.isArray),
  /** Indexed by term id. */
  counts: integersSchema,
  /** What the privacy rule needs. `sources` is indexed by term id. Version 1 lacks it. */
  privacy: z
    .object({ hasUnknownPatients: z.boolean(), hasSeveralSources: z.boolean(), sources: integersSchema })
    .optional(),
});
export type Sidecar = z.output<typeof sidecarSchema>;

export function getSidecarPath(modelPath: string): string {
  return `${modelPath}.meta.json`;
}

export function serializeSidecar(sidecar: Sidecar): string {
  const entries = Object.entries({ format: FORMAT, version: VERSION, ...sidecar });
  return `{\n${entries.map(([key, value]) => `  "${key}": ${JSON.stringify(value)}`).join(',\n')}\n}\n`;
}

/** Returns undefined if there is no sidecar file, as for a model from another program. */
export async function readSidecar(modelPath: string, fingerprint: string): Promise<Sidecar | undefined> {
  const path = getSidecarPath(modelPath);
  if (!existsSync(path)) return undefined;
  const createSidecarError = (problem: string): LexitailError =>
    new LexitailError('BAD_FORMAT', `${path} ${problem}; retrain the model, or restore this file`);
  const text = await wrapFileErrors('read', path, () => readFile(path, 'utf8'));
  const value = tryParseJson(text);
  if (value === undefined) throw createSidecarError('is not valid JSON');
  const version = versionSchema.safeParse(value).data?.version;
  if (version === undefined) throw createSidecarError(`must have format "${FORMAT}" and an integer version`);
  if (version > VERSION) {
    throw new LexitailError(
      'BAD_FORMAT',
      `${path} has version ${version}, but the latest supported version is ${VERSION}; update lexitail`,
    );
  }
  if (version < 1) throw createSidecarError(`has version ${version}, expected 1 to ${VERSION}`);
  const { data: sidecar, error } = sidecarSchema.safeParse(value);
  if (error) throw createSidecarError(`has a missing or invalid "${String(error.issues[0].path[0])}" field`);
  if (sidecar.fingerprint !== fingerprint) {
    throw createSidecarError(
      `does not match the fingerprint (${fingerprint}) of ${modelPath}, which is corrupt or was replaced`,
    );
  }
  return sidecar;
}

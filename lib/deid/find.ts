import { LexitailError, OptionError } from '../runtime/errors.js';
import { parseOptions } from '../runtime/options.js';
import { MAX_NOTE_BYTES } from '../text/native.js';
import type { Deidentifier } from './deidentifier.js';
import { resolveModel } from './file.js';
import { FindingsReader } from './findings.js';
import { loadNative } from './native.js';
import {
  type DeidentifyTextOptions,
  type FindIdentifiersOptions,
  findSchema,
  textSchema,
} from './options.js';
import { createReplacer, resolveSurrogateSettings } from './replace.js';
import type { Identifier } from './types.js';

/** `textName` names the text in an error. */
export function findWithModel(
  model: Deidentifier,
  text: string,
  { language, known = [] }: Pick<FindIdentifiersOptions, 'language' | 'known'>,
  textName = 'text',
): Identifier[] {
  if (typeof text !== 'string')
    throw new LexitailError('BAD_OPTION', `text must be a string, not of type ${typeof text}`);
  if (!Array.isArray(known) || !known.every((value) => typeof value === 'string'))
    throw new OptionError('known', 'must be an array of strings');
  const bytes = Buffer.from(text);
  if (bytes.length > MAX_NOTE_BYTES)
    throw new LexitailError(
      'TOO_LARGE',
      `${textName} has ${bytes.length} bytes, and may have at most 16 MiB; split it`,
    );
  const reader = new FindingsReader(model, language);
  const values = loadNative().findTextIdentifiers(model.getHandle(), bytes, known);
  return reader.readIdentifiers(values, 0, text, () => textName);
}

/** Returns the identifiers in `text`, in order and without overlaps. */
export function findIdentifiers(text: string, options?: FindIdentifiersOptions): Identifier[] {
  const settings = parseOptions(findSchema, options);
  using resources = new DisposableStack();
  return findWithModel(resolveModel(settings.model, resources), text, settings);
}

/** Returns `text` with each identifier replaced. Everything else is unchanged. */
export function deidentifyText(text: string, options?: DeidentifyTextOptions): string {
  const settings = parseOptions(textSchema, options);
  const { patient = '' } = settings;
  if (typeof patient !== 'string' && typeof patient !== 'number')
    throw new OptionError('patient', 'must be a string or a number');
  using resources = new DisposableStack();
  const model = resolveModel(settings.model, resources);
  const identifiers = findWithModel(model, text, settings);
  const replaceIdentifiers = createReplacer(resolveSurrogateSettings(model, settings));
  return replaceIdentifiers({ text, identifiers, patient: String(patient).trim() }).text;
}

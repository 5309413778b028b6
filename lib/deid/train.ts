import { LexitailError } from '../runtime/errors.js';
import { parseOptions } from '../runtime/options.js';
import { Task } from '../runtime/task.js';
import { identifyLanguage, LANGUAGE_SAMPLE_SIZE } from '../text/language.js';
import { Deidentifier } from './deidentifier.js';
import { type ExampleSource, readExamples } from './examples.js';
import { loadEnglishModel } from './file.js';
import { loadNative, type NativeTraining, type TaggerSettings } from './native.js';
import { type TrainDeidentifierOptions, trainSchema } from './options.js';
import { packIdentifiers } from './packed-identifiers.js';
import { findStandardType, type IdentifierType, type LabelledText, PATTERN_TYPES } from './types.js';

/** Averaging independent runs reduces the variance of the weights. */
const RUN_COUNT = 4;
const MAX_FEATURE_COUNT = 300_000;
const DEFAULT_EPOCHS = 20;
const MAX_DEFAULT_EPOCHS = 200;
/** A small set gets more epochs, so that a run reads at least this many characters. */
const MIN_TRAINING_LENGTH = 4e6;
/** A pattern is enforced if this share of its matches in the examples are spans of one type. */
const MIN_PATTERN_PRECISION = 0.98;
/** The addon allows 126 types, and the patterns and known values may add standard ones. */
const MAX_TAGGER_TYPE_COUNT = 100;

/** Trains the tagger on the spans of `examples` that have one of `types`. */
export function trainTagger(
  task: Task,
  examples: LabelledText[],
  { types, words }: { types: string[]; words: Uint8Array },
  settings: TaggerSettings,
): Promise<NativeTraining> {
  const encodeExample = ({ text, spans }: LabelledText) => ({
    text,
    spans: packIdentifiers(
      spans.filter(({ type }) => types.includes(type)),
      types,
    ),
  });
  const request = { ...settings, examples: examples.map(encodeExample), words, typeCount: types.length };
  return task.runJob(
    () => loadNative().trainTagger(request),
    (done) => ({ phase: 'train', done, total: settings.runs * settings.epochs }),
  );
}

/** Returns the one of `types` that corresponds to `standardType`, or else that itself. */
function translateType(standardType: IdentifierType, types: string[]): string {
  return types.find((type) => findStandardType(type) === standardType) ?? standardType;
}

/** A pattern that the examples never match stays enforced, because the tagger has learned nothing about it. */
function choosePatterns(
  { matchCounts, agreementCounts }: NativeTraining,
  types: string[],
): Record<string, string> {
  const entries = Object.entries(PATTERN_TYPES).flatMap(([pattern, standardType], i) => {
    if (matchCounts[i] === 0) return [[pattern, translateType(standardType, types)]];
    const type = types.find(
      (_, j) => agreementCounts[i * types.length + j] >= MIN_PATTERN_PRECISION * matchCounts[i],
    );
    return type === undefined ? [] : [[pattern, type]];
  });
  return Object.fromEntries(entries);
}

/** Returns the types of the spans, most frequent first. */
function listTypes(examples: LabelledText[]): string[] {
  const spansByType = Map.groupBy(
    examples.flatMap(({ spans }) => spans),
    ({ type }) => type,
  );
  if (spansByType.size === 0)
    throw new LexitailError('BAD_VALUE', 'the examples have no spans; label the identifiers in them');
  if (spansByType.size > MAX_TAGGER_TYPE_COUNT) {
    throw new LexitailError(
      'TOO_LARGE',
      `the examples have ${spansByType.size} types, and a model may have at most ${MAX_TAGGER_TYPE_COUNT}; merge some`,
    );
  }
  return [...spansByType].sort(([, a], [, b]) => b.length - a.length).map(([type]) => type);
}

/** Learns a model from labelled texts. The result does not depend on `threads`. */
export async function trainDeidentifier(
  source: ExampleSource,
  options?: TrainDeidentifierOptions,
): Promise<Deidentifier> {
  const settings = parseOptions(trainSchema, options);
  return Task.run(settings, async (task) => {
    const examples = await Array.fromAsync(readExamples(task, source));
    const taggerTypes = listTypes(examples);
    const totalLength = examples.reduce((sum, { text }) => sum + text.length, 0);
    const {
      epochs = Math.min(
        MAX_DEFAULT_EPOCHS,
        Math.max(DEFAULT_EPOCHS, Math.ceil(MIN_TRAINING_LENGTH / totalLength)),
      ),
      language = identifyLanguage(examples.slice(0, LANGUAGE_SAMPLE_SIZE).map(({ text }) => text)) ?? null,
    } = settings;
    const { words } = loadEnglishModel().data;
    const training = await trainTagger(
      task,
      examples,
      { types: taggerTypes, words },
      { ...settings, epochs, runs: RUN_COUNT, maxFeatureCount: MAX_FEATURE_COUNT },
    );
    const patterns = choosePatterns(training, taggerTypes);
    const knownTypes: [string, string] = [
      translateType('NAME', taggerTypes),
      translateType('ID', taggerTypes),
    ];
    const types = [...new Set([...taggerTypes, ...Object.values(patterns), ...knownTypes])];
    return new Deidentifier({ language, types, patterns, knownTypes, words, weights: training.weights });
  });
}

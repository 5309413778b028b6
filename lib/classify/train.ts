import { UNKNOWN_SOURCE } from '../annotate/annotate-notes.js';
import { createPrivacyRule } from '../counts/privacy.js';
import type { Source } from '../io/source.js';
import { matchNotes } from '../labelling/match-notes.js';
import { type ChunkDefinitions, loadNative as loadLabelling } from '../labelling/native.js';
import type { Handle } from '../runtime/addon.js';
import { LexitailError, OptionError } from '../runtime/errors.js';
import { getMemoryBudget } from '../runtime/memory.js';
import { formatFixed, formatInteger } from '../runtime/number-format.js';
import { parseOptions } from '../runtime/options.js';
import { type Progress, Task } from '../runtime/task.js';
import { loadStopWords } from '../text/stop-words.js';
import { summarizeCrossValidation } from './auc-interval.js';
import { type Binning, type Classifier, type Covariate, countBins, type Training } from './classifier.js';
import { encodeCovariates } from './covariates.js';
import { tabulateAgreement } from './evidence.js';
import { countInSmallestFold, FOLD_COUNT } from './folds.js';
import {
  loadNative,
  type NativeTrainingRequest,
  type NativeTrainingResult,
  type TrainingHandles,
} from './native.js';
import {
  DEFAULT_ANCHOR_PENALTY,
  DEFAULT_TOPIC_COUNT,
  type TrainOptions,
  type TrainSettings,
  trainSchema,
} from './options.js';
import { compileClassifierRules } from './rules.js';
import { resolveTarget, type Target } from './target.js';
import { collectTrainingNotes, NEGATED, type TrainingNotes } from './training-notes.js';

/** In descending order, because each fit starts from the one before. */
const SVM_PENALTIES = [27, 9, 3, 1];
/** With fewer negated notes in a fold, they are fitted like any other negative notes. */
const MIN_NEGATED_PER_FOLD = 2;
/** The number of the strongest features that are searched for common words. */
const CANDIDATE_SUGGESTION_COUNT = 50_000;

/**
 * Throws unless `auc` exceeds 0.5 by a one-sided Mann-Whitney test at the 5% level. If the anchor probability g
 * is constant, it equals the calibration constant c, and g / c labels every note positive.
 */
function requireSignificantAuc(
  auc: number,
  { positiveCount, labels }: TrainingNotes,
  category: string,
): void {
  const noteCount = labels.length;
  if (auc > 0.5 + 1.645 * Math.sqrt((noteCount + 1) / (12 * positiveCount * (noteCount - positiveCount))))
    return;
  throw new LexitailError(
    'TOO_FEW_VALUES',
    `the features do not distinguish the ${formatInteger(positiveCount)} notes with an anchor of ${category} from the rest ` +
      `(held-out AUC ${formatFixed(auc, 2)}); use more notes, or use the labels from mine label directly`,
  );
}

/** Returns undefined unless the features include topics or valence. */
async function extractDenseFeatures(
  task: Task,
  handles: TrainingHandles,
  { featureKinds }: Target,
  settings: TrainSettings,
  noteCount: number,
): Promise<Handle<'dense features'> | undefined> {
  const topics = featureKinds.includes('topics') ? (settings.topics ?? DEFAULT_TOPIC_COUNT) : 0;
  const valence = featureKinds.includes('valence')
    ? (await import('./valence.js')).listValenceWords()
    : undefined;
  if (topics === 0 && !valence) return undefined;
  if (topics > noteCount)
    throw new OptionError('topics', `(${topics}) must not exceed the number of notes (${noteCount})`);
  const joinLines = (words: string[] = []): string => words.map((word) => `${word}\n`).join('');
  const request = {
    ...settings,
    ...handles,
    topics,
    memoryBudget: getMemoryBudget(),
    stopWords: joinLines(loadStopWords('spacy')),
    positiveWords: joinLines(valence?.positive),
    negativeWords: joinLines(valence?.negative),
  };
  const toProgress = (done: number): Progress => ({ phase: 'train', done, total: settings.iterations });
  return task.runJob(() => loadNative().extractDenseFeatures(request), topics > 0 ? toProgress : undefined);
}

async function fitModel(task: Task, request: NativeTrainingRequest): Promise<NativeTrainingResult> {
  const total = {
    anchor: FOLD_COUNT * (request.usesNegatedNotes ? 2 : 1),
    forest: request.trees,
    svm: FOLD_COUNT * request.penalties.length + 1,
  }[request.learner];
  const toProgress = (done: number): Progress => ({ phase: 'train', done, total });
  const result = await task.runJob(() => loadNative().trainClassifier(request), toProgress);
  task.reportProgress(toProgress(total));
  return result;
}

function attachWeights(columns: string[], binnings: Binning[], binWeights: Float64Array): Covariate[] {
  const weights = [...binWeights];
  return binnings.map((binning, i) => ({
    column: columns[i],
    ...binning,
    weights: weights.splice(0, countBins(binning)),
  }));
}

async function trainOnNotes(
  task: Task,
  handles: TrainingHandles,
  notes: TrainingNotes,
  target: Target,
  settings: TrainSettings,
): Promise<{ classifier: Classifier; training: Training }> {
  const { learner, category, lexicon, featureKinds } = target;
  const { lemmatize, headers, language, termsOnly, penalty, minCount } = settings;
  const { labels, sources, folds } = notes;
  const [isForest, hasLexicon] = [learner === 'forest', settings.lexicon !== undefined];
  using denseFeatures = await extractDenseFeatures(task, handles, target, settings, labels.length);
  using wordFeatures = featureKinds.includes('words')
    ? await task.runJob(() => loadNative().selectFeatures({ ...settings, ...handles }))
    : undefined;
  const firstSource = sources.find((source) => source !== UNKNOWN_SOURCE);
  const { minSources, commonWordsOnly, isListable } = createPrivacyRule({
    minSources: settings.minSources,
    hasUnknownPatients: notes.hasUnknownPatients,
    hasSeveralSources: sources.some((source) => source !== UNKNOWN_SOURCE && source !== firstSource),
  });
  const { encodings, binnings } = await encodeCovariates(task, notes.covariates, { ...notes, minCount });
  const request: NativeTrainingRequest = {
    ...settings,
    learner,
    labels,
    sources,
    folds,
    bins: encodings,
    penalties: Float64Array.from(
      penalty === undefined && learner === 'svm' ? SVM_PENALTIES : [penalty ?? DEFAULT_ANCHOR_PENALTY],
    ),
    scoresForest: hasLexicon,
    usesNegatedNotes: countInSmallestFold(folds, (note) => labels[note] === NEGATED) >= MIN_NEGATED_PER_FOLD,
    minSources,
    suggestions: commonWordsOnly ? CANDIDATE_SUGGESTION_COUNT : settings.suggestions,
  };
  const baseline = binnings.length > 0 ? await fitModel(task, request) : undefined;
  const { features, parameters, ...result } = await fitModel(task, {
    ...request,
    wordFeatures,
    denseFeatures,
  });
  const crossValidation = isForest
    ? null
    : await summarizeCrossValidation(
        task,
        result.heldOutScores,
        baseline?.heldOutScores,
        notes.isPositive,
        notes,
      );
  if (crossValidation && learner === 'anchor')
    requireSignificantAuc(crossValidation.auc.value, notes, category);

  const covariates = attachWeights(settings.covariate, binnings, result.binWeights);
  const classifier: Classifier = {
    version: 2,
    learner,
    category,
    lexicon,
    lemmatize,
    headers,
    language,
    termsOnly,
    covariates,
    features,
    parameters,
  };
  const hasSuggestions = !isForest && wordFeatures !== undefined;
  const training: Training = {
    learner,
    category,
    notes: notes.statistics,
    positives: notes.positiveCount,
    fitted: result.notes,
    features: result.featureCount,
    trees: isForest ? settings.trees : null,
    penalty: isForest ? null : result.penalty,
    calibration: learner === 'anchor' ? result.anchoredShare : null,
    auc: crossValidation?.auc.value ?? null,
    crossValidation,
    covariates: covariates.map((covariate) => ({
      column: covariate.column,
      type: 'breaks' in covariate ? 'number' : 'category',
      bins: 'breaks' in covariate ? covariate.breaks.length + 1 : covariate.levels.length,
    })),
    agreement: hasLexicon ? await tabulateAgreement(task, classifier, labels, result.probabilities) : null,
    suggestions: hasSuggestions
      ? result.suggestions
          // The addon returns only features that occur in `minSources` sources.
          .filter((suggestion) => isListable(suggestion.term, minSources, suggestion.notes))
          .slice(0, settings.suggestions)
      : null,
    commonWordsOnly: commonWordsOnly && hasSuggestions,
  };
  return { classifier, training };
}

/** Trains a binary classifier for one category, with labels from `lexicon` or from `labelColumn`. */
export async function train(
  source: Source,
  options: TrainOptions,
): Promise<{ classifier: Classifier; training: Training }> {
  const settings = parseOptions(trainSchema, options);
  const { labelColumn, covariate } = settings;
  return Task.run(settings, async (task) => {
    const target = await resolveTarget(settings);
    const rules = await compileClassifierRules(task, target.lexicon, settings);
    using labeller = await task.runJob(() => loadLabelling().loadLabeller(rules.tables));
    using set = loadNative().createTrainingSet(labeller, target);
    const passthrough = { columns: labelColumn === undefined ? covariate : [...covariate, labelColumn] };
    const createAnnotator = (definitions: ChunkDefinitions) =>
      loadNative().createTrainingAnnotator(set, definitions);
    const blocks = matchNotes(task, source, settings, { rules, labeller, passthrough, createAnnotator });
    const notes = await collectTrainingNotes(task, blocks, target, settings);
    return await trainOnNotes(task, { set, labeller }, notes, target, settings);
  });
}

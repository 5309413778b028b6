// Generates a methods paragraph for use in a publication.

import type { Analysis } from '../../analysis/analyze.js';
import { listEntries } from '../../analysis/entries.js';
import { describeNearDuplicates } from '../../analysis/findings/corpus.js';
import { computeEntryQValues } from '../../analysis/findings/multiplicity.js';
import { SPLIT_COUNT } from '../../analysis/stability/half-sample.js';
import { MODEL_LABELS } from '../../fit/labels.js';
import { type Fit, MODELS } from '../../fit/types.js';
import { formatCondition } from '../../ingest/where.js';
import { formatCount, formatInteger, formatSignificant } from '../../runtime/number-format.js';
import { formatList } from '../../runtime/text-format.js';
import { VERSION } from '../../runtime/version.js';
import { formatSectionTitle } from '../../text/sections.js';
import type { VariantSettings } from '../../text/variants.js';

const PLACEHOLDER_CLAUSE = 'de-identification placeholders were removed';
const NUMBER_CLAUSE =
  'punctuation was deleted, numbers became the word "digit" and digits within words became "D"';
const TOKENIZER_DESCRIPTIONS: Record<string, string> = {
  paper: `${PLACEHOLDER_CLAUSE}, text was lower-cased and split at white space, ${NUMBER_CLAUSE}`,
  spacy: `${PLACEHOLDER_CLAUSE}, text was lower-cased and split by rules modelled on spaCy's English tokenizer, ${NUMBER_CLAUSE}`,
  words: `${PLACEHOLDER_CLAUSE}, and text was lower-cased and split at white space and punctuation, with numbers kept`,
  whitespace: 'text was split at white space and otherwise left as written',
};

function joinSentences(sentences: unknown[]): string {
  return sentences.filter((sentence) => typeof sentence === 'string').join(' ');
}

function describeTokenization({ tokenizer, stopWords, lemmatize }: VariantSettings): string {
  const stopWordList =
    stopWords === 'spacy'
      ? "spaCy's English stop words"
      : stopWords && `A list of ${formatCount(stopWords.length, 'stop word')}`;
  return joinSentences([
    `To find words, ${TOKENIZER_DESCRIPTIONS[tokenizer] ?? `${PLACEHOLDER_CLAUSE} and text was split by a custom function`}.`,
    stopWordList && `${stopWordList} ${stopWords === 'spacy' ? 'were' : 'was'} left out.`,
    lemmatize && 'Words were replaced by their WordNet noun lemmas.',
  ]);
}

function describeFitting(fit: Fit, xminClause: string, replicates: number, seed: number): string {
  const xmaxClause = fit.xmax === null ? '' : `, ending at xmax = ${formatSignificant(fit.xmax)},`;
  return joinSentences([
    `Following Clauset, Shalizi and Newman (2009), a ${fit.discrete ? 'discrete' : 'continuous'} power law${xmaxClause} was fitted by exact maximum likelihood, with xmin ${xminClause}.`,
    replicates > 0 &&
      `Goodness of fit was tested with ${formatInteger(replicates)} semi-parametric bootstrap replicates, and 95% percentile intervals came from ${formatInteger(replicates)} resamples (seed ${seed}).`,
    "On the same tail the power law was compared with the lognormal, exponential and stretched exponential by Vuong's test, and with a power law with an exponential cut-off by a nested likelihood-ratio test, all at the 0.10 level.",
    fit.ranking.length > 0 &&
      `Over the whole range, ${fit.ranking.length} models (${formatList(MODELS.filter((model) => fit.ranking.some((ranked) => ranked.model === model)).map((model) => MODEL_LABELS[model]))}) were ranked by the Bayesian information criterion.`,
    fit.bestModelGoodnessOfFit &&
      `The fit of the best was tested by a parametric bootstrap${replicates > 100 ? ', which stopped at 100 replicates where p was far from 0.10' : ''}.`,
    fit.model?.goodnessOfFit &&
      `The ${MODEL_LABELS[fit.model.model]} was tested by the same bootstraps, from ${formatSignificant(fit.model.xmin)} up.`,
  ]);
}

const XMIN_SCAN_CLAUSE = 'chosen to minimise the Kolmogorov–Smirnov distance';

export function describeAnalysisMethods(analysis: Analysis): string {
  const { version, settings, notes, caveats, datasets, commonWordsOnly } = analysis;
  const { where, dedupe, dedupeNear, sample, groupBy, variants, minCount, xmin, xminRange } = settings;
  const sections = settings.sections.filter((name) => datasets.some(({ section }) => section === name));
  const fit = datasets.find((dataset) => dataset.fit)?.fit;
  const subsamples = datasets.find((dataset) => dataset.stability)?.stability?.subsamples;
  const hasSeveralTests = computeEntryQValues(listEntries(analysis)).size > 1;
  const selection = [
    where.length > 0 && `kept if ${where.map(formatCondition).join(', ')}`,
    dedupe &&
      `cleared of exact duplicates${dedupeNear ? ' and of near-duplicates, found by MinHash of word pairs' : ''}${dedupe === 'patient' ? ' within each patient, where known' : ''} (${formatCount(notes.dropped, 'copy', 'copies')} dropped)`,
    sample && `sampled uniformly (up to ${formatInteger(sample.size)}, seed ${sample.seed})`,
    groupBy !== null && `grouped by ${groupBy}`,
  ].filter((step) => typeof step === 'string');
  const xminClause =
    xmin === null
      ? `${XMIN_SCAN_CLAUSE}${xminRange ? ` between ${xminRange.map(formatSignificant).join(' and ')}` : ''}`
      : `fixed at ${formatSignificant(xmin)}`;
  return joinSentences([
    `We analysed ${formatInteger(notes.counted)} of ${formatCount(notes.read, 'note')} with lexitail ${version}.`,
    selection.length > 0 && `Notes were ${formatList(selection)}.`,
    describeNearDuplicates(analysis).length > 0 &&
      `An estimated ${formatInteger(100 * (analysis.nearDuplicateShare ?? 0))}% of the distinct notes were near-duplicates, and were kept.`,
    ...caveats,
    describeTokenization(variants[0]),
    sections.length > 0 &&
      `Words were counted in the whole notes and in sections found by their headers (${sections.length > 8 ? `${sections.length} kinds` : sections.map(formatSectionTitle).join(', ')}).`,
    `Each distinct word's frequency was one observation${minCount > 1 ? `, and words seen fewer than ${minCount} times were left out` : ''}.`,
    fit && describeFitting(fit, xminClause, settings.bootstraps, settings.seed),
    variants.length > 1 &&
      "As a sensitivity analysis, this was repeated with tokens split as spaCy's are, and with WordNet noun lemmas without stop words.",
    hasSeveralTests &&
      'The p-values are not adjusted for the number of data sets; false discovery rates for the goodness-of-fit tests of the power law are by the method of Benjamini and Hochberg (1995).',
    subsamples &&
      `Stability was assessed on ${subsamples} random subsamples of whole notes at each of several sizes.`,
    datasets.some(({ stability }) => stability?.halfSample) &&
      `The interval of α for another sample of patients is from the standard deviation of α over ${SPLIT_COUNT} random splits of the patients into halves.`,
    settings.minSources > 1 &&
      (commonWordsOnly
        ? 'Patients could not be distinguished, so only words on a public list of common English words, without personal names, are listed.'
        : `Only words used in the notes of at least ${settings.minSources} patients are listed.`),
  ]);
}

export function describeFitMethods(fit: Fit, seed: number): string {
  const { goodnessOfFit, diagnostics, powerLaw } = fit;
  const xminClause =
    diagnostics && diagnostics.scan.xmin.length > 1
      ? XMIN_SCAN_CLAUSE
      : `at ${formatSignificant(powerLaw.xmin)}`;
  const replicates = goodnessOfFit ? goodnessOfFit.replicates + goodnessOfFit.degenerate : 0;
  return `We analysed ${formatCount(fit.n, 'value')} with lexitail ${VERSION}. ${describeFitting(fit, xminClause, replicates, seed)}`;
}

// Selects and orders the findings of an analysis or a fit.

import type { Fit } from '../../fit/types.js';
import type { Analysis } from '../analyze.js';
import { type DatasetEntry, isReliable, listEntries } from '../entries.js';
import { assertResultArgument } from '../result-argument.js';
import {
  describeDuplicates,
  describeMissingSections,
  describeNearDuplicates,
  describeVariants,
} from './corpus.js';
import { describeMultiplicity } from './multiplicity.js';
import { formatAlphaInterval } from './phrases.js';
import { describeAlphaRange, summarizeEntries } from './summary.js';
import { listTailFindings, type Observations } from './tail.js';
import type { Finding, FitFinding } from './types.js';
import { describeBestModel, describeTestedModel } from './whole-range.js';

const MAX_DETAILED_GROUPS = 4;
const MAX_DETAILED_DATASETS = 8;

function isWholeNotes({ dataset }: DatasetEntry): boolean {
  return dataset.section === 'all';
}

export function hasManyGroups(entries: DatasetEntry[]): boolean {
  return entries.filter(isWholeNotes).length > MAX_DETAILED_GROUPS;
}

/** Whether the findings summarize some of `entries` instead of describing each. */
export function isSummarized(entries: DatasetEntry[]): boolean {
  return hasManyGroups(entries) || entries.length > MAX_DETAILED_DATASETS;
}

function listFitFindings(fit: Fit, observations: Observations): FitFinding[] {
  return [
    ...listTailFindings(fit, observations),
    ...describeBestModel(fit, observations),
    ...describeTestedModel(fit),
  ];
}

function describeHalfSample({ dataset: { stability, fit } }: DatasetEntry): FitFinding[] {
  if (!stability?.halfSample || !fit?.reliable) return [];
  const { interval, standardError, patients } = stability.halfSample;
  const bootstrap = fit.intervals
    ? `; the bootstrap's, which resamples words, is ${formatAlphaInterval(fit.intervals.alpha)}`
    : '';
  const text = `For another sample of as many patients, half-samples give the pure law's α a 95% CI of ${formatAlphaInterval(interval)}${bootstrap}.`;
  return [{ kind: 'half-sample', interval, standardError, patients, text }];
}

function listEntryFindings(entry: DatasetEntry): Finding[] {
  const { group, section, fit, reason = '' } = entry.dataset;
  const findings: FitFinding[] = fit
    ? [...listFitFindings(fit, 'words'), ...describeHalfSample(entry)]
    : [{ kind: 'not-fitted', reason, text: `There is too little to fit, as ${reason}.` }];
  return findings.map((finding) => ({ subject: entry.name, group, section, ...finding }));
}

export function listAnalysisFindings(analysis: Analysis): Finding[] {
  const entries = listEntries(analysis);
  const wholeNotes = entries.filter(isWholeNotes);
  const detailed = hasManyGroups(entries) ? [] : isSummarized(entries) ? wholeNotes : entries;
  const reliableGroups = wholeNotes.filter(isReliable);
  const groupFindings = hasManyGroups(entries)
    ? summarizeEntries(wholeNotes, 'groups')
    : reliableGroups.length > 1
      ? [describeAlphaRange(reliableGroups, 'groups')]
      : [];
  return [
    ...describeNearDuplicates(analysis),
    ...describeDuplicates(analysis),
    ...describeMissingSections(analysis),
    ...detailed.flatMap(listEntryFindings),
    ...groupFindings,
    ...summarizeEntries(
      isSummarized(entries) ? entries.filter((entry) => !isWholeNotes(entry)) : [],
      'sections',
    ),
    ...describeMultiplicity(entries),
    ...describeVariants(analysis),
  ];
}

/** Returns the claims that `result` supports, each with its figures and its sentence. */
export function listFindings(result: Analysis | Fit): Finding[] {
  assertResultArgument(result);
  return 'datasets' in result ? listAnalysisFindings(result) : listFitFindings(result, 'values');
}

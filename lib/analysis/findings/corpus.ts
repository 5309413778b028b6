// The findings on the notes and on the way that their words were found.

import { formatCount, formatInteger } from '../../runtime/number-format.js';
import { formatList } from '../../runtime/text-format.js';
import { formatSectionTitle } from '../../text/sections.js';
import type { Analysis } from '../analyze.js';
import {
  createCounterpartLookup,
  isReliable,
  listEntries,
  listOtherVariants,
  VARIANT_LABELS,
} from '../entries.js';
import { formatAlpha } from './phrases.js';
import type { CorpusFinding } from './types.js';

const MAX_NAMED_SECTIONS = 5;
const MIN_REPORTED_NEAR_DUPLICATE_SHARE = 0.05;

export function describeNearDuplicates({ nearDuplicateShare: share = 0 }: Analysis): CorpusFinding[] {
  if (share < MIN_REPORTED_NEAR_DUPLICATE_SHARE) return [];
  const text = `An estimated ${formatInteger(100 * share)}% of the notes, and possibly more, are near-duplicates of an earlier note. They were counted, which inflates rare words and can change xmin, α and every finding below. lexitail duplicates lists them, and --dedupe-near drops them.`;
  return [{ kind: 'near-duplicates', share, text }];
}

/** Warns if copies of notes were counted, as in counts made without `dedupe`. */
export function describeDuplicates({ settings, notes }: Analysis): CorpusFinding[] {
  const copies = notes.duplicates - notes.dropped;
  if (settings.dedupe || copies <= 0) return [];
  const text = `${formatCount(copies, 'note repeats', 'notes repeat')} an earlier one and ${copies === 1 ? 'was' : 'were'} not dropped. Copies hide rare words, and can change xmin and the best model; --dedupe drops them.`;
  return [{ kind: 'duplicates', copies, text }];
}

export function describeMissingSections({ settings: { sections }, datasets }: Analysis): CorpusFinding[] {
  if (sections.length === 0 || datasets.some(({ section, notes }) => section !== 'all' && notes > 0))
    return [];
  const names =
    sections.length > MAX_NAMED_SECTIONS
      ? `${sections.length} kinds`
      : formatList(sections.map(formatSectionTitle));
  const text = `No section was found in any note (the search was for ${names}), so only the whole notes were analyzed. If the notes have headers, lexitail inspect lists the frequent ones, and --headers assigns them to sections.`;
  return [{ kind: 'no-sections', sections, text }];
}

/** Returns one finding for each variant other than `main`, from the data sets whose tails are reliable in both. */
export function describeVariants(analysis: Analysis): CorpusFinding[] {
  return listOtherVariants(analysis).flatMap((variant): CorpusFinding[] => {
    const findCounterpart = createCounterpartLookup(analysis, variant);
    const pairs = listEntries(analysis)
      .filter(isReliable)
      .flatMap((entry) => {
        const [before, after] = [entry.fit, findCounterpart(entry)?.fit];
        return after?.reliable
          ? { name: entry.name, before, after, shift: Math.abs(after.powerLaw.alpha - before.powerLaw.alpha) }
          : [];
      });
    if (pairs.length === 0) return [];
    const { name, before, after, shift } = pairs.reduce((a, b) => (b.shift > a.shift ? b : a));
    const tested = pairs.filter((pair) => pair.before.support && pair.after.support);
    const supportChanges = tested.filter((pair) => pair.before.support !== pair.after.support).length;
    const [from, to] = [before, after].map(
      ({ powerLaw }) => `${formatAlpha(powerLaw.alpha)} at xmin = ${formatInteger(powerLaw.xmin)}`,
    );
    const changes =
      tested.length === 0
        ? ''
        : ` Support changes in ${supportChanges} of ${formatCount(tested.length, 'data set')} with reliable tails.`;
    const text = `With ${VARIANT_LABELS[variant]}, the largest change in the pure power law's α is from ${from} to ${to} (${name}).${changes}`;
    return [{ kind: 'variant', variant, datasets: pairs.length, supportChanges, largestShift: shift, text }];
  });
}

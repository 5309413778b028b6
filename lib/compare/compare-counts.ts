// Compares counts. They do not record which note a word came from, so there is nothing to permute.

import { isDeepStrictEqual } from 'node:util';
import { type Counts, hasUnknownPatients, MASK_BYTES } from '../counts/counts.js';
import { isPublicGroup } from '../counts/listable.js';
import { mergeInTask } from '../counts/merge.js';
import type { PackedCounts, PackedDataset } from '../counts/packed.js';
import { createPrivacyRule } from '../counts/privacy.js';
import { sumStatistics } from '../ingest/statistics.js';
import { LexitailError, OptionError } from '../runtime/errors.js';
import { iterateRanges, splitLines } from '../runtime/lines.js';
import type { Path } from '../runtime/path.js';
import type { Task } from '../runtime/task.js';
import { planSections } from '../text/sections.js';
import { describeOmissions, listGroupPairs, type NamedInput } from './groups.js';
import type { CompareSettings } from './options.js';
import { createEmptyAlpha, createEmptyDifference, mapPair } from './result.js';
import type { GroupComparison, Pair, PartialComparison } from './types.js';
import { measureDivergence, type WordTable } from './word-shifts.js';

const NO_TEST_CAVEAT =
  'Counts do not record which note a word came from, so they allow no test: two samples of one corpus also ' +
  'diverge. For p-values, α and richness, compare the notes.';

/** The data sets of one section, over a common vocabulary. */
interface PooledSection {
  vocabulary: string[];
  /** The union of the source masks, by word id. */
  masks: BigUint64Array;
  /** By group. */
  parts: { dataset: PackedDataset; wordIds: Uint32Array; mask: bigint }[][];
}

function countSources(mask: bigint): number {
  return mask.toString(2).replaceAll('0', '').length;
}

async function poolSection(task: Task, groups: PackedDataset[][], section: string): Promise<PooledSection> {
  const selected = groups.map((datasets) => datasets.filter((dataset) => dataset.section === section));
  const masks = new BigUint64Array(selected.flat().reduce((sum, { counts }) => sum + counts.length, 0));
  const idsByWord = new Map<string, number>();
  const parts: PooledSection['parts'] = selected.map(() => []);
  for (const [group, datasets] of selected.entries()) {
    for (const dataset of datasets) {
      const words = await splitLines(dataset.words, task);
      const part = { dataset, wordIds: new Uint32Array(words.length), mask: 0n };
      for (const [begin, end] of iterateRanges(words.length)) {
        for (let i = begin; i < end; i++) {
          const mask = dataset.sources.readBigUInt64LE(i * MASK_BYTES);
          part.wordIds[i] = idsByWord.getOrInsert(words[i], idsByWord.size);
          masks[part.wordIds[i]] |= mask;
          part.mask |= mask;
        }
        await task.yieldToEventLoop();
      }
      parts[group].push(part);
    }
  }
  return { vocabulary: [...idsByWord.keys()], masks, parts };
}

function sumParts(parts: PooledSection['parts'][number], wordCount: number) {
  const sum = { counts: new Float64Array(wordCount), tokens: 0, notes: 0, mask: 0n };
  for (const { dataset, wordIds, mask } of parts) {
    for (let i = 0; i < wordIds.length; i++) {
      sum.counts[wordIds[i]] += dataset.counts[i];
      sum.tokens += dataset.counts[i];
    }
    sum.notes += dataset.notes;
    sum.mask |= mask;
  }
  return sum;
}

/** An input that is a list of counts is merged. */
async function loadAllCounts(task: Task, inputs: NamedInput[], threads: number): Promise<PackedCounts[]> {
  const loaded: PackedCounts[] = [];
  for (const { name, source } of inputs) {
    const counts = await mergeInTask(task, [source].flat() as (Counts | Path)[], threads);
    if (!isDeepStrictEqual(counts.settings.variants[0], (loaded[0] ?? counts).settings.variants[0])) {
      throw new LexitailError(
        'BAD_OPTION',
        `${name} and ${inputs[0].name} were counted with different tokenizers, lemmas or stop words; count both with the same options`,
      );
    }
    loaded.push(counts);
  }
  return loaded;
}

/** Several inputs are a group each, and a single one must have been counted by group. */
function splitGroups(inputs: NamedInput[], loaded: PackedCounts[]): Map<string, PackedDataset[]> {
  const mainDatasets = loaded.map(({ datasets }) => datasets.filter(({ variant }) => variant === 'main'));
  if (inputs.length > 1) return new Map(inputs.map(({ name }, i) => [name, mainDatasets[i]]));
  const groups = Map.groupBy(mainDatasets[0], ({ group }) => group ?? '');
  if (groups.size >= 2) return groups;
  throw new LexitailError(
    'BAD_OPTION',
    (formatOption) =>
      `a comparison needs at least two groups; pass counts for each, or counts that were made with ${formatOption('groupBy')}`,
  );
}

function selectSections(loaded: PackedCounts[], requested: CompareSettings['sections']): string[] {
  const [{ settings }] = loaded;
  const available = settings.sections.filter((name) =>
    loaded.every((counts) => counts.settings.sections.includes(name)),
  );
  if ([requested].flat().join() === 'all') return available;
  const { names } = planSections(requested ?? 'none', settings.headers);
  const missing = names.find((name) => !available.includes(name));
  if (missing)
    throw new OptionError('sections', `contains "${missing}", which was not counted; pass it to count`);
  return names;
}

export async function compareCounts(
  task: Task,
  inputs: NamedInput[],
  { minSources, patientColumn, threads, sections: requestedSections }: CompareSettings,
): Promise<PartialComparison> {
  const loaded = await loadAllCounts(task, inputs, threads);
  const groups = splitGroups(inputs, loaded);
  const groupBy = inputs.length > 1 ? null : loaded[0].settings.groupBy;
  const pairs = listGroupPairs([...Array(groups.size).keys()], [...groups.keys()]);
  const sections = selectSections(loaded, requestedSections);
  const pools: PooledSection[] = [];
  for (const section of ['all', ...sections])
    pools.push(await poolSection(task, [...groups.values()], section));
  const privacyRule = createPrivacyRule({
    minSources,
    hasUnknownPatients: patientColumn !== false && loaded.some(hasUnknownPatients),
    hasSeveralSources: countSources(pools[0].parts.flat().reduce((union, { mask }) => union | mask, 0n)) > 1,
  });

  const comparisons: GroupComparison[] = [];
  const publicGroups = new Set<string>();
  const omittedSections: string[] = [];
  for (const { names, firstGroup, secondGroup } of pairs) {
    for (const [index, section] of ['all', ...sections].entries()) {
      const { vocabulary, masks, parts } = pools[index];
      const sideParts: Pair<(typeof parts)[number]> = [
        parts[firstGroup],
        parts.toSpliced(firstGroup, 1).flat(),
      ];
      const sides = mapPair(sideParts, (each) => sumParts(each, vocabulary.length));
      for (const [side, { mask, notes }] of sides.entries()) {
        const isRest = side === 1 && secondGroup === undefined;
        if (isRest || isPublicGroup(privacyRule, groupBy, names[side], countSources(mask), notes))
          publicGroups.add(names[side]);
      }
      if (sides.some(({ tokens }) => tokens === 0)) {
        omittedSections.push(section);
        continue;
      }
      const [first, second] = sides;
      const table: WordTable = {
        groups: names,
        vocabulary,
        counts: [first.counts, second.counts],
        tokenCounts: [first.tokens, second.tokens],
        isListable(wordId) {
          // Counts do not record how many notes contain a word, so this is an upper bound.
          const noteCount = Math.min(
            first.counts[wordId] + second.counts[wordId],
            first.notes + second.notes,
          );
          return privacyRule.isListable(vocabulary[wordId], countSources(masks[wordId]), noteCount);
        },
      };
      const { value, words } = await measureDivergence(task, table);
      comparisons.push({
        groups: names,
        section,
        sizes: mapPair(sides, ({ notes, tokens }) => ({ notes, patients: null, tokens })),
        sharedPatients: null,
        matchedTokens: null,
        alpha: createEmptyAlpha(),
        richness: createEmptyDifference(),
        divergence: { value, p: null, adjustedP: null, permuted: null, words },
        testedWords: 0,
        words: [],
        caveats: [],
      });
    }
  }
  return {
    settings: { ...loaded[0].settings, groupBy, sections },
    notes: sumStatistics(loaded.map(({ notes }) => notes)),
    unit: null,
    caveats: [NO_TEST_CAVEAT, ...describeOmissions(omittedSections)],
    commonWordsOnly: privacyRule.commonWordsOnly,
    publicGroups: [...publicGroups],
    comparisons,
  };
}

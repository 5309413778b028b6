import { isCounts } from '../counts/counts.js';
import { assertNoNoteOptions } from '../counts/options.js';
import { isCountsFile } from '../counts/read-file.js';
import { getSourcePaths } from '../io/source.js';
import { LexitailError, OptionError } from '../runtime/errors.js';
import { parseOptions } from '../runtime/options.js';
import { Task } from '../runtime/task.js';
import { VERSION } from '../runtime/version.js';
import { planSections } from '../text/sections.js';
import { compareCounts } from './compare-counts.js';
import { compareNotes } from './compare-notes.js';
import { listNamedInputs, type NamedInput } from './groups.js';
import { type CompareOptions, type CompareSettings, compareSchema, noteOptions } from './options.js';
import { adjustByHolm } from './p-values.js';
import type { ComparisonSource, CorpusComparison, PartialComparison } from './types.js';

async function isCountsInput({ source }: NamedInput): Promise<boolean> {
  if (isCounts(source) || (Array.isArray(source) && isCounts(source[0]))) return true;
  const paths = getSourcePaths(source);
  return paths !== undefined && (await isCountsFile(paths[0]));
}

function assertOptionsApplyToCounts(options: CompareOptions): void {
  assertNoNoteOptions(options, noteOptions);
  const testOption = (['permutations', 'xmin'] as const).find((key) => options[key] !== undefined);
  if (testOption)
    throw new OptionError(testOption, 'cannot apply to counts, which allow no test; pass the notes');
}

async function compareInputs(
  task: Task,
  inputs: NamedInput[],
  options: CompareOptions,
  settings: CompareSettings,
): Promise<PartialComparison> {
  const areCounts = await Promise.all(inputs.map(isCountsInput));
  if (!areCounts.includes(true)) {
    const { sections, headers } = settings;
    return compareNotes(task, inputs, settings, planSections(sections ?? Object.keys(headers), headers));
  }
  if (areCounts.includes(false)) {
    const [countsName, otherName] = [true, false].map((value) => inputs[areCounts.indexOf(value)].name);
    throw new LexitailError(
      'BAD_OPTION',
      `${countsName} contains counts and ${otherName} does not; pass notes for every group, or counts for every group`,
    );
  }
  assertOptionsApplyToCounts(options);
  return compareCounts(task, inputs, settings);
}

/**
 * Tests whether groups of notes differ in α, in vocabulary richness and in their word distributions, and lists the
 * words that distinguish them. The tests permute whole patients. More than two groups are each compared with the rest.
 */
export async function compareCorpora(
  source: ComparisonSource,
  options?: CompareOptions,
): Promise<CorpusComparison> {
  const settings = parseOptions(compareSchema, options);
  const { minSources, permutations, seed, xmin = null, groupBy } = settings;
  const inputs = listNamedInputs(source, groupBy !== undefined);
  return Task.run(settings, async (task) => {
    const result = await compareInputs(task, inputs, options ?? {}, settings);
    if (result.comparisons.length === 0) {
      throw new LexitailError(
        'NO_NOTES',
        (formatOption) =>
          `there is nothing to compare, because a group has no words; check ${formatOption('textColumn')}`,
      );
    }
    for (const test of ['alpha', 'richness', 'divergence'] as const)
      adjustByHolm(result.comparisons.map((comparison) => comparison[test]));
    return {
      version: VERSION,
      ...result,
      settings: { ...result.settings, minSources, permutations: result.unit ? permutations : 0, seed, xmin },
    };
  });
}

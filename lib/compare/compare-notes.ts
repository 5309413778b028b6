// Compares groups of notes, with permutation tests.

import { type Corpus, CorpusSink, type EncodeRequest, encodeCorpus } from '../corpus/encode.js';
import { loadNative as loadCorpusNative } from '../corpus/native.js';
import { isPublicGroup } from '../counts/listable.js';
import { createPrivacyRule, type PrivacyRule } from '../counts/privacy.js';
import { toSelectionSettings } from '../ingest/options.js';
import { runPipeline } from '../ingest/pipeline.js';
import { Selection } from '../ingest/selection.js';
import { type IngestStatistics, sumStatistics } from '../ingest/statistics.js';
import type { Source } from '../io/source.js';
import { LexitailError } from '../runtime/errors.js';
import { requireMemory } from '../runtime/memory.js';
import type { Task } from '../runtime/task.js';
import type { SectionPlan } from '../text/sections.js';
import { createVariant } from '../text/variants.js';
import {
  createSingleGroupError,
  describeOmissions,
  listGroupPairs,
  type NamedInput,
  sortGroups,
} from './groups.js';
import { loadNative } from './native.js';
import type { CompareSettings } from './options.js';
import { buildGroupComparison } from './result.js';
import type { GroupComparison, PartialComparison } from './types.js';

/** For the matrix of counts: an entry for each distinct word of a note, which is at most about 3 in 4 tokens. */
const BYTES_PER_TOKEN = 6;
/** For the masks of five samples, and each thread's carries. */
const BYTES_PER_NOTE = 500;

/** Reads the inputs in turn, so that copies are dropped and notes sampled within each. */
async function encodeGroups(
  task: Task,
  inputs: NamedInput[],
  settings: CompareSettings,
  request: EncodeRequest,
): Promise<Corpus> {
  using sink = new CorpusSink(task, settings.threads, request);
  const statistics: IngestStatistics[] = [];
  const combined = new Selection(toSelectionSettings(settings));
  for (const [group, { name, source }] of inputs.entries()) {
    const selection = new Selection(combined.settings);
    loadCorpusNative().beginCorpusPipeline(sink.handle, group);
    const result = await runPipeline(task, source as Source, settings, {
      selection,
      scan: sink.scan,
      sinks: [sink],
    });
    try {
      selection.assertHasNotes(result.statistics);
    } catch (error) {
      throw new LexitailError(
        'NO_NOTES',
        (formatOption) => `${name}: ${(error as LexitailError).formatMessage(formatOption)}`,
      );
    }
    statistics.push(result.statistics);
    combined.hasUnknownPatients ||= selection.hasUnknownPatients;
  }
  const corpus = await sink.buildCorpus(combined, sumStatistics(statistics));
  return { ...corpus, groups: inputs.map(({ name }) => name) };
}

export async function compareNotes(
  task: Task,
  inputs: NamedInput[],
  settings: CompareSettings,
  sections: SectionPlan,
): Promise<PartialComparison> {
  const { permutations, xmin, seed, threads, minSources, diagnostics } = settings;
  const selectionSettings = toSelectionSettings(settings);
  const { groupBy } = selectionSettings;
  if (inputs.length === 1 && groupBy === null) throw createSingleGroupError(groupBy);
  const tokenizer = createVariant(settings);
  const corpus = await (groupBy === null
    ? encodeGroups(task, inputs, settings, { tokenizer, sections })
    : encodeCorpus(task, inputs[0].source as Source, settings, { tokenizer, sections }));
  using handle = corpus.handle;
  // A sample can miss a group.
  const groupIndices = [...new Set(loadCorpusNative().describeCorpusNotes(handle).groups)];
  if (groupIndices.length < 2) throw createSingleGroupError(groupBy);
  const pairs = listGroupPairs(
    groupBy === null ? groupIndices : sortGroups(groupIndices, corpus.groups),
    corpus.groups,
  );
  requireMemory(
    'this comparison',
    BYTES_PER_TOKEN * corpus.tokens + BYTES_PER_NOTE * corpus.statistics.counted,
  );

  const { hasUnknownPatients } = corpus;
  const unit = hasUnknownPatients || settings.patientColumn === false ? 'note' : 'patient';
  const vocabulary = await corpus.listVocabulary();
  const total = pairs.length * (1 + sections.names.length) * (1 + permutations);
  const comparisons: GroupComparison[] = [];
  const publicGroups = new Set<string>();
  const omittedSections: string[] = [];
  let privacyRule: PrivacyRule | undefined;
  let done = 0;
  for (const { names: groups, firstGroup, secondGroup } of pairs) {
    for (const [index, section] of ['all', ...sections.names].entries()) {
      const request = { corpus: handle, firstGroup, secondGroup, permutations, xmin, seed, threads };
      const native = await task.runJob(
        () => loadNative().compareGroups({ ...request, section: index === 0 ? undefined : index - 1 }),
        (steps) => ({ phase: 'permute', done: done + steps, total }),
      );
      done += 1 + permutations;
      // The first comparison has every patient.
      privacyRule ??= createPrivacyRule({
        minSources,
        hasUnknownPatients,
        hasSeveralSources: native.sourceCount > 1,
      });
      for (const [side, { sourceCount, noteCount }] of native.sides.entries()) {
        const isRest = side === 1 && secondGroup === undefined;
        if (isRest || isPublicGroup(privacyRule, groupBy, groups[side], sourceCount, noteCount))
          publicGroups.add(groups[side]);
      }
      if (native.sides.some(({ tokenCount }) => tokenCount === 0)) {
        omittedSections.push(section);
        continue;
      }
      const context = { groups, section, unit, vocabulary, privacyRule, diagnostics } as const;
      comparisons.push(await buildGroupComparison(task, native, context));
    }
  }
  task.reportProgress({ phase: 'permute', done, total });
  return {
    settings: {
      variants: [tokenizer.settings],
      sections: sections.names,
      headers: settings.headers,
      ...selectionSettings,
    },
    notes: corpus.statistics,
    unit,
    caveats: describeOmissions(omittedSections),
    commonWordsOnly: privacyRule?.commonWordsOnly ?? false,
    publicGroups: [...publicGroups],
    comparisons,
  };
}

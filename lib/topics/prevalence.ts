import type { PrivacyRule } from '../counts/privacy.js';
import { isCategoryColumn } from '../io/columns.js';
import { requireHeap } from '../runtime/memory.js';
import type { Progress, Task } from '../runtime/task.js';
import { loadInference, type ModelState } from './model.js';
import { loadNative, type SelectedNotes } from './native.js';
import type { GroupPrevalence } from './summary.js';

/** For a share as a number, and as text in the summary and the report. */
const BYTES_PER_SHARE = 100;

interface PrevalenceRequest {
  state: ModelState;
  notes: SelectedNotes;
  /** The names of the groups, by index. */
  names: string[];
  groupBy: string;
  rule: PrivacyRule;
  threads: number;
}

export function requirePrevalenceMemory(groupCount: number, topicCount: number): void {
  requireHeap("the topics' prevalence by group", BYTES_PER_SHARE * groupCount * topicCount);
}

/** Returns the groups that have a training note, the largest first. */
export async function measurePrevalence(
  task: Task,
  { state, notes, names, groupBy, rule, threads }: PrevalenceRequest,
): Promise<GroupPrevalence[]> {
  using inference = await loadInference(task, state);
  const { noteCounts, sourceCounts } = notes.groupSupport;
  const total = noteCounts.reduce((sum, count) => sum + count, 0);
  const toProgress = (done: number): Progress => ({ phase: 'score', done, total });
  const sums = await task.runJob(
    () => loadNative().sumTopicsByGroup(inference, notes.handle, names.length, threads),
    toProgress,
  );
  task.reportProgress(toProgress(total));
  // A directory is often named after a patient.
  const hasCategories = groupBy.toLowerCase() !== 'folder' && isCategoryColumn(groupBy);
  const isPublic = (group: number): boolean =>
    hasCategories
      ? rule.meetsThreshold(sourceCounts[group], noteCounts[group])
      : rule.isListable(names[group], sourceCounts[group], noteCounts[group]);
  const topicCount = state.topics.length;
  let withheldCount = 0;
  return [...names.keys()]
    .filter((group) => noteCounts[group] > 0)
    .sort((a, b) => noteCounts[b] - noteCounts[a])
    .map((group) => ({
      group: isPublic(group) ? names[group] : `(group ${++withheldCount})`,
      notes: noteCounts[group],
      shares: Array.from(
        sums.subarray(group * topicCount, (group + 1) * topicCount),
        (sum) => sum / noteCounts[group],
      ),
    }));
}

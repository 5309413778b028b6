// Removes the column values that may identify a patient from a result, before it becomes a report's files.
// The groups that are not in `publicGroups` are numbered, and the patients that `where` names are hidden.

import type { Analysis } from '../../analysis/analyze.js';
import { listAnalysisFindings } from '../../analysis/findings/findings.js';
import type { CorpusComparison } from '../../compare/types.js';
import type { Condition } from '../../ingest/where.js';
import { isPatientColumn } from '../../io/columns.js';

function redactCondition(condition: Condition): Condition {
  if (!isPatientColumn(condition.column)) return condition;
  const redactValue = (value: string): string => value && '(withheld)';
  return { ...condition, is: condition.is.map(redactValue), not: condition.not.map(redactValue) };
}

/** The returned function numbers the private groups in the order in which it first receives them. */
function createGroupLabeller(publicGroups: string[] = []): (group: string) => string {
  const labels = new Map(publicGroups.map((group) => [group, group]));
  const publicGroupCount = labels.size;
  return (group) => labels.getOrInsert(group, `(group ${labels.size - publicGroupCount + 1})`);
}

export function redactAnalysis(analysis: Analysis): Analysis {
  const { settings, datasets } = analysis;
  if (settings.minSources === 1) return analysis;
  const getLabel = createGroupLabeller(analysis.publicGroups);
  const redacted = {
    ...analysis,
    settings: { ...settings, where: settings.where.map(redactCondition) },
    datasets: datasets.map((dataset) => ({ ...dataset, group: dataset.group && getLabel(dataset.group) })),
  };
  // The findings name groups too.
  return { ...redacted, findings: listAnalysisFindings(redacted) };
}

export function redactComparison(result: CorpusComparison): CorpusComparison {
  const { settings, comparisons } = result;
  if (settings.minSources === 1) return result;
  const getLabel = createGroupLabeller(result.publicGroups);
  const relabelWords = <Word extends { group: string }>(words: Word[]): Word[] =>
    words.map((word) => ({ ...word, group: getLabel(word.group) }));
  return {
    ...result,
    settings: { ...settings, where: settings.where.map(redactCondition) },
    comparisons: comparisons.map((comparison) => ({
      ...comparison,
      groups: [getLabel(comparison.groups[0]), getLabel(comparison.groups[1])],
      divergence: { ...comparison.divergence, words: relabelWords(comparison.divergence.words) },
      words: relabelWords(comparison.words),
    })),
  };
}

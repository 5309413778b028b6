import { compileRules, type RuleOptions, type Rules } from '../labelling/rules.js';
import { runStepsInSlices } from '../labelling/steps.js';
import type { Lexicon } from '../lexicon/lexicon.js';
import type { Task } from '../runtime/task.js';

/** Labels from a column need no rules, so a lexicon without categories accepts notes in any language. */
export async function compileClassifierRules(
  task: Task,
  lexicon: Lexicon,
  options: RuleOptions,
): Promise<Rules> {
  const rules = await runStepsInSlices(task, compileRules(lexicon, options));
  return Object.keys(lexicon.categories).length > 0 ? rules : { ...rules, checksLanguage: false };
}

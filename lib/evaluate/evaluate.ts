import type { Source } from '../io/source.js';
import { OptionError } from '../runtime/errors.js';
import { parseOptions } from '../runtime/options.js';
import { Task } from '../runtime/task.js';
import { type Agreement, computeAgreement, type Estimate } from './agreement.js';
import { CaseIndex } from './cases.js';
import {
  collectGoldSample,
  compareWithGold,
  estimateAgreement,
  type GoldComparison,
  type GoldSample,
} from './gold.js';
import { type EvaluateOptions, type EvaluateSettings, evaluateSchema } from './options.js';
import { visitIndices } from './slices.js';

export interface CodeComparison {
  compared: number;
  both: number;
  neither: number;
  /** The ids of the cases that are labelled positive but have no matching code. */
  textOnly: string[];
  codesOnly: string[];
  kappa: Estimate | null;
  /** The agreement of the codes with the gold standard. */
  againstGold: Agreement | null;
}

export interface Evaluation {
  category: string | null;
  /** The number of labelled notes, or of distinct values in the `by` column. */
  cases: number;
  gold: GoldComparison | null;
  codes: CodeComparison | null;
}

function validateOptionCombination({
  gold,
  goldColumn,
  coded,
  codeColumn,
  codes,
  by,
  idColumn,
}: EvaluateSettings): void {
  if (gold && !goldColumn)
    throw new OptionError(
      'goldColumn',
      (formatOption) => `is required with ${formatOption('gold')}; set it to the column of true labels`,
    );
  if ((coded || codes.length > 0) && !codeColumn)
    throw new OptionError(
      'codeColumn',
      (formatOption) =>
        `is required with ${formatOption(coded ? 'coded' : 'codes')}; set it to the column of codes`,
    );
  if (codeColumn && codes.length === 0)
    throw new OptionError(
      'codes',
      (formatOption) => `is required with ${formatOption('codeColumn')}; set it to patterns such as 250.*`,
    );
  if (!goldColumn && !codeColumn)
    throw new OptionError(
      'goldColumn',
      (formatOption) =>
        `or ${formatOption('codeColumn')} is required; set one to the column that the labels are compared with`,
    );
  // A diagnosis table has its own row ids, which could match note ids by coincidence.
  if (coded && !(by ?? idColumn))
    throw new OptionError(
      'by',
      (formatOption) =>
        `or ${formatOption('idColumn')} is required with ${formatOption('coded')}; set one to the column that joins codes to labels`,
    );
}

async function compareWithCodes(
  task: Task,
  { cases }: CaseIndex,
  sample: GoldSample | undefined,
): Promise<CodeComparison> {
  const [textOnly, codesOnly]: string[][] = [[], []];
  let [both, neither] = [0, 0];
  await visitIndices(task, cases.length, (i) => {
    const { id, label, coded } = cases[i];
    if (label === undefined || coded === undefined) return;
    if (label !== coded) (label ? textOnly : codesOnly).push(id);
    else if (label) both++;
    else neither++;
  });
  const { kappa } = computeAgreement({
    truePositives: both,
    falsePositives: textOnly.length,
    falseNegatives: codesOnly.length,
    trueNegatives: neither,
  });
  const compared = both + neither + textOnly.length + codesOnly.length;
  const againstGold = sample?.cases.some(({ coded }) => coded !== undefined)
    ? await estimateAgreement(task, sample, 'coded')
    : null;
  return { compared, both, neither, textOnly, codesOnly, kappa, againstGold };
}

/** Compares labels, from `label`, `predict` or any table, with a gold standard and with coded diagnoses. */
export async function evaluate(labels: Source, options: EvaluateOptions): Promise<Evaluation> {
  const settings = parseOptions(evaluateSchema, options);
  validateOptionCombination(settings);
  const { gold, goldColumn, coded, codeColumn } = settings;
  return Task.run(settings, async (task) => {
    const index = new CaseIndex(task, settings);
    await index.readLabels(labels);
    if (gold && goldColumn) await index.readGold(gold, goldColumn);
    if (coded && codeColumn) await index.readCodes(coded, codeColumn);
    const sample = goldColumn ? await collectGoldSample(task, index, settings.weights) : undefined;
    return {
      category: index.category,
      cases: index.cases.length,
      gold:
        sample && goldColumn ? await compareWithGold(task, sample, goldColumn, index.unmatchedCount) : null,
      codes: codeColumn ? await compareWithCodes(task, index, sample) : null,
    };
  });
}

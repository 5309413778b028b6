// The report of a comparison.

import * as z from 'zod';
import type { CorpusComparison } from '../../compare/types.js';
import { assertArgumentShape } from '../../runtime/arguments.js';
import { parseOptions } from '../../runtime/options.js';
import { type Path, parsePath } from '../../runtime/path.js';
import { iterateJsonParts, type ReportDocument, writeDocument } from '../report/document.js';
import { COMPARISON_FILE_NAME, type ComparisonReportOptions, comparisonReportSchema } from './options.js';

const resultShapeSchema = z.object({
  settings: z.object({}),
  notes: z.object({}),
  publicGroups: z.array(z.string()),
  comparisons: z.array(z.object({ groups: z.array(z.string()), divergence: z.object({}) })),
});

/** @internal */
export function buildComparisonDocument(result: CorpusComparison): ReportDocument {
  assertArgumentShape('result', resultShapeSchema, 'a result of compareCorpora', result);
  const jsonParts = iterateJsonParts(result, 'comparisons', result.comparisons);
  return { subject: { kind: 'comparison' }, resultFileName: COMPARISON_FILE_NAME, jsonParts };
}

/**
 * Writes report.html, comparison.json, figures/ and tables/ into `outputDirectory`, and returns the path of
 * report.html.
 */
export async function writeComparisonReport(
  result: CorpusComparison,
  outputDirectory: Path,
  options?: ComparisonReportOptions,
): Promise<string> {
  const settings = parseOptions(comparisonReportSchema, options);
  return writeDocument(
    buildComparisonDocument(result),
    parsePath('outputDirectory', outputDirectory),
    settings,
  );
}

import type { Analysis } from '../../analysis/analyze.js';
import { addDatasetDiagnostics } from '../../analysis/dataset.js';
import { assertResultArgument } from '../../analysis/result-argument.js';
import { addDiagnostics } from '../../fit/diagnostics.js';
import type { Fit } from '../../fit/types.js';
import { parseOptions } from '../../runtime/options.js';
import { type Path, parsePath } from '../../runtime/path.js';
import { iterateJsonParts, type ReportDocument, renderDocument, writeDocument } from './document.js';
import { type ReportOptions, reportSchema, type WriteReportOptions, writeReportSchema } from './options.js';
import { RESULT_FILE_NAME } from './paths.js';

/**
 * Adds the points of the figures to `result`.
 * @internal
 */
export function buildReportDocument(result: Analysis | Fit, options?: ReportOptions): ReportDocument {
  const { name, seed } = parseOptions(reportSchema, options);
  assertResultArgument(result);
  const resultFileName = RESULT_FILE_NAME;
  if (!('datasets' in result))
    return {
      subject: { kind: 'fit', name, seed },
      resultFileName,
      jsonParts: [JSON.stringify(addDiagnostics(result))],
    };
  const jsonParts = iterateJsonParts(result, 'datasets', result.datasets.values().map(addDatasetDiagnostics));
  return { subject: { kind: 'analysis' }, resultFileName, jsonParts };
}

/** Returns the contents of a report's files, keyed by relative path. */
export async function renderReport(
  result: Analysis | Fit,
  rawOptions?: ReportOptions,
): Promise<Record<string, string>> {
  const options = parseOptions(reportSchema, rawOptions);
  return renderDocument(buildReportDocument(result, options), options);
}

/**
 * Writes report.html, analysis.json, figures/ and tables/ into `outputDirectory`, and returns the path of
 * report.html.
 */
export async function writeReport(
  result: Analysis | Fit,
  outputDirectory: Path,
  rawOptions?: WriteReportOptions,
): Promise<string> {
  const { png, ...options } = parseOptions(writeReportSchema, rawOptions);
  const directory = parsePath('outputDirectory', outputDirectory);
  return writeDocument(buildReportDocument(result, options), directory, { png, signal: options.signal });
}

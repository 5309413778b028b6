import * as z from 'zod';
import { assertArgumentShape } from '../../runtime/arguments.js';
import { parseOptions, taskOptions } from '../../runtime/options.js';
import { type Path, parsePath } from '../../runtime/path.js';
import type { TopicSummary } from '../../topics/summary.js';
import { type ReportDocument, writeDocument } from '../report/document.js';
import { png } from '../report/options.js';
import { RESULT_FILE_NAME } from './paths.js';

export const writeTopicReportSchema = z.strictObject({ png, signal: taskOptions.signal });
export type WriteTopicReportOptions = z.input<typeof writeTopicReportSchema>;

const list = z.array(z.unknown());
const summarySchema = z.object({ topics: list, candidates: list, groups: list });

/** @internal */
export function buildTopicDocument(summary: TopicSummary): ReportDocument {
  return {
    subject: { kind: 'topics' },
    resultFileName: RESULT_FILE_NAME,
    jsonParts: [JSON.stringify(summary)],
  };
}

/** Writes the report of a trained model's `summary` into `directory`, and returns the path of report.html. */
export async function writeTopicReport(
  summary: TopicSummary,
  directory: Path,
  options?: WriteTopicReportOptions,
): Promise<string> {
  assertArgumentShape('summary', summarySchema, 'the summary of a model from trainTopicModel', summary);
  return writeDocument(
    buildTopicDocument(summary),
    parsePath('directory', directory),
    parseOptions(writeTopicReportSchema, options),
  );
}

// Output handling for the commands that write a report.

import { join } from 'node:path';
import { preloadRenderer } from '../render/renderer.js';
import type { ReportDocument } from '../render/report/document.js';
import { REPORT_FILE_NAME } from '../render/report/paths.js';
import { UsageError } from './command.js';
import { printMessage } from './output.js';
import { OUTPUT_KINDS, type OutputKind } from './output-kinds.js';
import { assertReplaceable, type OverwriteOptions } from './overwrite.js';

interface ReportOutputOptions extends OverwriteOptions {
  resultFileName: string;
  png?: boolean;
  signal?: AbortSignal;
}

/**
 * Checks `directory` before the computation starts, and starts to load the renderer. Returns a function that writes
 * the report and returns its path, or undefined if there is no `directory`.
 */
export function prepareReportOutput(
  directory: string | undefined,
  options: ReportOutputOptions,
): ((document: ReportDocument) => Promise<string>) | undefined {
  const { resultFileName, png = false } = options;
  if (directory === undefined) {
    if (png) throw new UsageError('--png applies to the figures of a report; specify --out DIRECTORY');
    return undefined;
  }
  // Tables have no signature, so the page identifies all the files of a report.
  const kind: OutputKind = {
    description: `part of ${OUTPUT_KINDS.report.description}`,
    matchesFile: () => OUTPUT_KINDS.report.matchesFile(join(directory, REPORT_FILE_NAME)),
  };
  const assertAllReplaceable = (names: string[]): void => {
    for (const name of names)
      assertReplaceable(join(directory, name), kind, { ...options, createdDirectory: directory });
  };
  assertAllReplaceable([REPORT_FILE_NAME, resultFileName]);
  preloadRenderer();
  return async (document) => {
    const { writeDocument } = await import('../render/report/document.js');
    return writeDocument(document, directory, { ...options, checkPaths: assertAllReplaceable });
  };
}

export function printReportPath(path: string | undefined): void {
  if (path) printMessage(`Wrote ${path}, with its tables and figures.`);
}

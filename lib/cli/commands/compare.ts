import { compareSchema } from '../../compare/options.js';
import { COMPARISON_FILE_NAME } from '../../render/comparison/options.js';
import { png } from '../../render/report/options.js';
import { defineCommand } from '../command.js';
import { config, force, json, reportOut } from '../options.js';
import { printBlocks, printWordListJson } from '../output.js';
import { prepareReportOutput, printReportPath } from '../report-output.js';

export const command = defineCommand({
  arguments: {
    '<inputs...>':
      'a file or directory of notes for each group, or any inputs with --group-by; or counts files',
  },
  summary: 'test whether groups of notes differ, and list the words that distinguish them',
  options: { out: reportOut, png, force, json, config, ...compareSchema.shape },
  examples: [
    'hospital-a.csv hospital-b.csv --out comparison',
    'notes.csv --group-by category --sections history-of-present-illness',
    'yesterday.counts today.counts',
  ],
  async runCommand(inputs, { json, out, png, force, ...options }) {
    const saveReport = prepareReportOutput(out, {
      inputs: [...inputs, options.stopWords],
      force,
      png,
      resultFileName: COMPARISON_FILE_NAME,
      signal: options.signal,
    });
    const { compareCorpora } = await import('../../compare/compare.js');
    const result = await compareCorpora(inputs, { ...options, diagnostics: out !== undefined });
    const reportPath = await saveReport?.(
      (await import('../../render/comparison/document.js')).buildComparisonDocument(result),
    );
    await (json
      ? printWordListJson(result)
      : printBlocks(...(await import('../../render/comparison/summary.js')).summarizeComparison(result)));
    printReportPath(reportPath);
  },
});

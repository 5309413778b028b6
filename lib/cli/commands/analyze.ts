import { analyzeSchema } from '../../analysis/options.js';
import { png } from '../../render/report/options.js';
import { RESULT_FILE_NAME } from '../../render/report/paths.js';
import { defineOption } from '../../runtime/option-metadata.js';
import { flag } from '../../runtime/options.js';
import { defineCommand, UsageError } from '../command.js';
import { config, force, INPUTS_DESCRIPTION, json, reportOut } from '../options.js';
import { printBlocks, printWordListJson } from '../output.js';
import { prepareReportOutput, printReportPath } from '../report-output.js';

const DEMO_NOTE_COUNT = 2000;

export const command = defineCommand({
  arguments: { '[inputs...]': `${INPUTS_DESCRIPTION}; or counts files` },
  summary: "count the words of notes, and test Zipf's law on the whole notes and on each section",
  options: {
    out: reportOut,
    png,
    force,
    json,
    demo: defineOption(flag, 'analyze built-in synthetic notes'),
    config,
    ...analyzeSchema.shape,
  },
  examples: [
    '--demo',
    'notes.csv --dedupe --group-by category',
    'NOTEEVENTS.csv.gz --where "category=discharge summary" --no-dedupe --sample 20000 --sensitivity --out study',
  ],
  async runCommand(inputs, { json, out, png, force, demo, ...options }) {
    if (inputs.length === 0 && !demo) throw new UsageError('no input specified; pass input files or --demo');
    if (inputs.length > 0 && demo)
      throw new UsageError('--demo cannot be combined with input files; omit one of them');
    const saveReport = prepareReportOutput(out, {
      inputs: [...inputs, options.stopWords],
      force,
      png,
      resultFileName: RESULT_FILE_NAME,
      signal: options.signal,
    });
    const { analyze } = await import('../../analysis/analyze.js');
    const source = demo
      ? (await import('../../synthetic/notes.js')).simulateNotes({ notes: DEMO_NOTE_COUNT })
      : inputs;
    // The renderers load concurrently with the analysis.
    const [analysis, summary] = await Promise.all([
      analyze(source, options),
      json ? undefined : import('../../render/summaries/analysis.js'),
    ]);
    const reportPath = await saveReport?.(
      (await import('../../render/report/write.js')).buildReportDocument(analysis),
    );
    const preface = demo
      ? 'These notes are synthetic. To analyze your own, run: lexitail analyze FILE'
      : undefined;
    await (summary
      ? printBlocks(preface, ...summary.summarizeAnalysis(analysis))
      : printWordListJson(analysis));
    printReportPath(reportPath);
  },
});

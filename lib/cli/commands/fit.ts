import { basename } from 'node:path';
import { readNumbersSchema } from '../../fit/numbers/options.js';
import { fitSchema } from '../../fit/options.js';
import { png } from '../../render/report/options.js';
import { RESULT_FILE_NAME } from '../../render/report/paths.js';
import { formatFlag, renderMessage } from '../../runtime/errors.js';
import { defineCommand } from '../command.js';
import { config, force, json, reportOut } from '../options.js';
import { printBlocks, printJson, printMessage } from '../output.js';
import { prepareReportOutput, printReportPath } from '../report-output.js';

export const command = defineCommand({
  arguments: {
    '<file>':
      'one value per line, a spectrum of values and counts, a table, or a counts file; - is standard input',
  },
  summary: 'fit a power law to any numbers, test it, and compare it with other laws',
  options: { out: reportOut, png, force, json, config, ...readNumbersSchema.shape, ...fitSchema.shape },
  examples: [
    'frequencies.txt',
    'stays.csv --column days --continuous --out study',
    'notes.counts --section allergies --min-count 2 --model two-regime',
  ],
  async runCommand(
    [path],
    { json, out, png, force, column, delimiter, encoding, section, group, variant, ...options },
  ) {
    const { signal, seed } = options;
    const saveReport = prepareReportOutput(out, {
      inputs: [path],
      force,
      png,
      resultFileName: RESULT_FILE_NAME,
      signal,
    });
    const [{ loadNumbers }, { fit }] = await Promise.all([
      import('../../fit/numbers/read.js'),
      import('../../fit/fit.js'),
    ]);
    const data = await loadNumbers(path, { column, delimiter, encoding, section, group, variant, signal });
    if (data.notice) printMessage(renderMessage(data.notice, formatFlag));
    const [result, summary] = await Promise.all([
      fit(data, options),
      json ? undefined : import('../../render/summaries/analysis.js'),
    ]);
    const name = path === '-' ? 'The input' : basename(path);
    const reportPath = await saveReport?.(
      (await import('../../render/report/write.js')).buildReportDocument(result, { name, seed }),
    );
    await (summary ? printBlocks(...summary.summarizeFit(result)) : printJson(result));
    printReportPath(reportPath);
  },
});

import type { RowPage } from '../../annotate/rows.js';
import { notesSchema } from '../../deid/options.js';
import { formatCount } from '../../runtime/number-format.js';
import { defineCommand } from '../command.js';
import { config, INPUTS_DESCRIPTION } from '../options.js';
import { printMessage } from '../output.js';
import { OUTPUT_KINDS } from '../output-kinds.js';
import { createRowOptions, type RowOutput, writeRows } from '../write-rows.js';

export const command = defineCommand({
  arguments: { '<inputs...>': INPUTS_DESCRIPTION },
  summary: 'replace the names, dates, locations and other identifiers in notes',
  options: { ...createRowOptions('csv'), ...notesSchema.shape, config },
  examples: [
    'notes.csv -o deidentified.csv',
    'notes.csv --known PATIENT_NAME MRN --keep CATEGORY -o deidentified.jsonl',
    'notes.csv --replace surrogate --key-file deid.key -o deidentified.csv',
  ],
  async runCommand(inputs, { out, force, json, format, ...options }) {
    const { iterateDeidentifiedPages } = await import('../../deid/notes.js');
    const { createDeidLayout } = await import('../../render/tables/deid-rows.js');
    const { summarizeDeidentification } = await import('../../render/summaries/deid.js');
    const countsByType = new Map<string, number>();
    let unknownPatientCount = 0;
    // The offsets are not written, because they would tell the surrogates from any identifier that was missed.
    async function* omitIdentifiers(): AsyncGenerator<RowPage<Record<string, unknown>>> {
      for await (const page of iterateDeidentifiedPages(inputs, options, () => unknownPatientCount++)) {
        const rows = page.rows.map(({ identifiers, ...row }) => {
          for (const { type } of identifiers) countsByType.set(type, (countsByType.get(type) ?? 0) + 1);
          return row;
        });
        yield { ...page, rows };
      }
    }

    const output: RowOutput<Record<string, unknown>> = {
      layout: createDeidLayout([...new Set(options.keep?.map((column) => column.trim()))]),
      defaultFormat: 'csv',
      kind: OUTPUT_KINDS.deidentifiedNotes,
      inputs: [...inputs, options.model, options.keyFile],
      async summarize(statistics, path) {
        const identifiers = Object.fromEntries([...countsByType].sort(([, a], [, b]) => b - a));
        return { blocks: summarizeDeidentification(statistics, identifiers, path), json: { identifiers } };
      },
    };
    await writeRows(omitIdentifiers(), output, { out, force, json, format, signal: options.signal });
    if (options.replace !== 'surrogate' || options.patientColumn === false || unknownPatientCount === 0)
      return;
    printMessage(
      `${formatCount(unknownPatientCount, 'note has', 'notes have')} no patient, so each has its own surrogates ` +
        'and date offset; --patient-column names the column that identifies the patient',
    );
  },
});

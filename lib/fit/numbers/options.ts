import * as z from 'zod';
import { datasetOptions } from '../../counts/options.js';
import { readerOptions } from '../../ingest/options.js';
import { defineOption } from '../../runtime/option-metadata.js';
import { name, taskOptions } from '../../runtime/options.js';

export const readNumbersSchema = z.strictObject({
  column: defineOption(
    z.union([name, z.int().transform(String)], 'a name, or a number from 1').optional(),
    'the table column that contains the values, by name or by number from 1',
    { group: 'Reading' },
  ),
  delimiter: readerOptions.delimiter,
  encoding: readerOptions.encoding,
  ...datasetOptions,
  signal: taskOptions.signal,
});
export type ReadNumbersOptions = z.input<typeof readNumbersSchema>;
export type ReadNumbersSettings = z.output<typeof readNumbersSchema>;

import * as z from 'zod';
import { minSourcesOption } from '../../counts/options.js';
import { createKeepOption, idColumnOption, ungroupedOptions } from '../../ingest/options.js';
import { defineOption } from '../../runtime/option-metadata.js';
import { flag } from '../../runtime/options.js';
import { createSectionsOption, sectionOptions } from '../../text/options.js';

const scopeOptions = { sections: createSectionsOption('all'), headers: sectionOptions.headers };

export const inspectSchema = z.strictObject({
  ...ungroupedOptions,
  ...scopeOptions,
  minSources: minSourcesOption,
});
export type InspectOptions = z.input<typeof inspectSchema>;

/** The columns of `lexitail sections`, before the optional ones. */
export const SECTION_COLUMNS = ['id', 'section', 'header', 'headerStart', 'start', 'end', 'parent'];

export const sectionRowsSchema = z.strictObject({
  ...scopeOptions,
  includeText: defineOption(flag, 'add the body of each section, as the column "text"'),
  idColumn: idColumnOption,
  keep: createKeepOption(new RegExp(`^(${SECTION_COLUMNS.join('|')}|text)$`)),
  ...ungroupedOptions,
});

// The rows of `lexitail sections`.

import type * as z from 'zod';
import { addPassthroughColumns, iterateRowPages, type RowPage } from '../../annotate/rows.js';
import type { NoteStage } from '../../annotate/stage.js';
import type { Source } from '../../io/source.js';
import { parseOptions } from '../../runtime/options.js';
import { Task } from '../../runtime/task.js';
import { createScanOptions, loadNative } from '../../text/native.js';
import { type Section, SectionReader } from '../../text/section-reader.js';
import { planSections } from '../../text/sections.js';
import { sectionRowsSchema } from './options.js';

export interface SectionRow extends Section {
  id: string;
  /** The body, if the option `includeText` is set. */
  text?: string;
  /** The columns that `keep` names, as text. */
  [column: string]: unknown;
}

/** Yields a row for each section and sub-section of each note, in input order. */
export function iterateSectionPages(
  source: Source,
  options: z.input<typeof sectionRowsSchema>,
): AsyncGenerator<RowPage<SectionRow>> {
  const settings = parseOptions(sectionRowsSchema, options);
  const { headers, keep, includeText: includesText } = settings;
  const { spellings, knownNames } = planSections('all', headers);
  const selectedNames = planSections(settings.sections ?? 'all', headers).names;
  const selectsAll = selectedNames.length === knownNames.length;
  const isSelected = ({ section, parent }: Section): boolean =>
    selectsAll || selectedNames.some((name) => name === section || name === parent);
  const stage: NoteStage<(Section & { text?: string })[]> = {
    scan: createScanOptions('case and digits', spellings),
    includesText,
    createAnnotator: async () => loadNative().createSectionAnnotator(),
    createResultReader({ values, getText }) {
      const reader = new SectionReader(knownNames, values);
      return (note) => {
        const sections = reader.readNoteSections().filter(isSelected);
        if (!includesText || sections.length === 0) return sections;
        const text = getText(note);
        return sections.map((section) => ({ ...section, text: text.slice(section.start, section.end) }));
      };
    },
    async [Symbol.asyncDispose]() {},
  };
  return iterateRowPages(new Task(settings), source, settings, {
    stages: [stage],
    createRows: ([sections], note) =>
      sections.map((section) => addPassthroughColumns<SectionRow>({ id: note.id, ...section }, keep, note)),
  });
}

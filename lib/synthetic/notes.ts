import { parseOptions } from '../runtime/options.js';
import { CONDITIONS, generateCodes, generateConditionSentences } from './conditions.js';
import { NOTE_LAYOUTS, type NoteLayout } from './layouts.js';
import { NoteWriter } from './note-writer.js';
import { type SimulateNotesOptions, type SimulateNotesSettings, simulateNotesSchema } from './options.js';
import { RandomSampler } from './random-sampler.js';

/** A row of MIMIC-III's NOTEEVENTS table. */
export type SyntheticNote = Record<string, string | number> & { TEXT: string };

const DAY_MS = 86_400_000;
const UPPER_CASE_HEADER_PROBABILITY = 0.25;
const MISSING_SECTION_PROBABILITY = 0.08;

function drawNoteLayout(sampler: RandomSampler): NoteLayout {
  let remainingShare = sampler.drawUniform();
  for (const layout of NOTE_LAYOUTS) {
    remainingShare -= layout.share;
    if (remainingShare < 0) return layout;
  }
  return NOTE_LAYOUTS[0];
}

function generateNoteText(
  layout: NoteLayout,
  date: string,
  hasCondition: boolean[],
  sampler: RandomSampler,
): string {
  const writer = new NoteWriter(sampler);
  const isUpperCase = sampler.drawBoolean(UPPER_CASE_HEADER_PROBABILITY);
  if (layout === NOTE_LAYOUTS[0]) writer.writeLine(`Admission Date:  [**${date}**]\n`);
  for (const section of layout.sections) {
    if (layout.sections.length > 3 && sampler.drawBoolean(MISSING_SECTION_PROBABILITY)) continue;
    const header = sampler.pickItem(section.headers);
    if (header) writer.writeLine(`${isUpperCase ? header.toUpperCase() : header}:`);
    writer.writeParagraph(
      section,
      section.experiencer ? generateConditionSentences(section.experiencer, hasCondition, sampler) : [],
    );
  }
  return writer.text;
}

function* generateRows({ notes, mixed, truth, seed }: SimulateNotesSettings): Generator<SyntheticNote> {
  const sampler = new RandomSampler(seed);
  let patientId = 0;
  let hasCondition: boolean[] = [];
  for (let row = 1; row <= notes; row++) {
    if (row === 1 || sampler.drawBoolean(mixed ? 0.03 : 0.8)) {
      patientId++;
      hasCondition = CONDITIONS.map(({ prevalence }) => sampler.drawBoolean(prevalence));
    }
    const layout = mixed ? drawNoteLayout(sampler) : NOTE_LAYOUTS[0];
    const date = new Date(Date.UTC(2100, 0) + sampler.drawInteger(0, 36_500) * DAY_MS)
      .toISOString()
      .slice(0, 10);
    const codes = generateCodes(hasCondition, sampler);
    yield {
      ROW_ID: row,
      SUBJECT_ID: patientId,
      HADM_ID: 100_000 + (mixed ? patientId : row),
      CHARTDATE: date,
      CHARTTIME: '',
      STORETIME: '',
      CATEGORY: layout.category,
      DESCRIPTION: 'Report',
      CGID: '',
      ISERROR: '',
      TEXT: generateNoteText(layout, date, hasCondition, sampler),
      ...(truth && Object.fromEntries(CONDITIONS.map(({ column }, i) => [column, Number(hasCondition[i])]))),
      ...(truth && { ICD9_CODES: codes }),
    };
  }
}

/** Generates notes with MIMIC-III's schema, deterministically for each `seed`. The result is a valid `source`. */
export function simulateNotes(options?: SimulateNotesOptions): Generator<SyntheticNote> {
  return generateRows(parseOptions(simulateNotesSchema, options));
}

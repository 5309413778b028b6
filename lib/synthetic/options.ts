import * as z from 'zod';
import { defineOption } from '../runtime/option-metadata.js';
import { createIntegerSchema, flag, seed } from '../runtime/options.js';

export const simulateNotesSchema = z.strictObject({
  notes: defineOption(createIntegerSchema(1).default(1000), 'the number of notes', { shortName: 'n' }),
  mixed: defineOption(flag, 'mix shorter nursing, radiology and other notes with the discharge summaries'),
  truth: defineOption(flag, "add columns with each patient's true conditions and coded diagnoses"),
  seed,
});
export type SimulateNotesOptions = z.input<typeof simulateNotesSchema>;
export type SimulateNotesSettings = z.output<typeof simulateNotesSchema>;

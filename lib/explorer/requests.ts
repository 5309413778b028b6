// The schemas of the API's requests.

import * as z from 'zod';
import { LABELS } from '../labelling/mention.js';
import { CONTEXT_RULES, CONTEXTS, TRIGGER_KINDS } from '../lexicon/lexicon.js';
import { PHRASE_LISTS } from '../lexicon/phrases.js';

const textSchema = z.string().max(1000).regex(/\S/);
const listSchema = z.enum(PHRASE_LISTS).nullable();

const sectionListSchema = z.enum(['sections', 'excludedSections']);
export type SectionList = z.output<typeof sectionListSchema>;

const changeSchema = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('assignPhrase'),
    category: textSchema,
    phrase: textSchema,
    /** The list in which the page showed `phrase`. The change is refused if the file disagrees. */
    from: listSchema,
    list: listSchema,
  }),
  z.object({ kind: z.literal('addCategory'), category: textSchema }),
  z.object({ kind: z.literal('removeCategory'), category: textSchema }),
  z.object({ kind: z.literal('renameCategory'), category: textSchema, name: textSchema }),
  z.object({
    kind: z.literal('setTrigger'),
    /** If undefined, the trigger applies to every category. */
    category: textSchema.optional(),
    context: z.enum(CONTEXTS),
    role: z.enum(TRIGGER_KINDS),
    phrase: textSchema,
    present: z.boolean(),
  }),
  z.object({
    kind: z.literal('setContextRule'),
    category: textSchema,
    context: z.enum(CONTEXTS),
    rule: z.enum(CONTEXT_RULES),
  }),
  z.object({
    kind: z.literal('setSection'),
    category: textSchema,
    list: sectionListSchema,
    section: textSchema,
    present: z.boolean(),
  }),
]);
export type LexiconChange = z.output<typeof changeSchema>;

/** Marks a change as a correction, whose effect on the labels is checked before it is saved. */
const correctionSchema = z.object({
  /** The note in which the phrase was selected. The change must have an effect on that note. */
  noteId: z.string().optional(),
});
export type Correction = z.output<typeof correctionSchema>;

/** `from` is the judgement that the page showed. Null is an empty gold cell. */
const judgementSchema = z.object({
  noteId: z.string(),
  from: z.boolean().nullable(),
  judgement: z.boolean().nullable(),
});
export type GoldJudgement = z.output<typeof judgementSchema>;

const idSchema = z.string().max(100);
const operationSchema = z.discriminatedUnion('action', [
  z.object({ action: z.literal('apply'), change: changeSchema, correction: correctionSchema.optional() }),
  /** `entryId` must be the top of the stack, so that only the change that the user meant is affected. */
  z.object({ action: z.enum(['undo', 'redo']), entryId: idSchema }),
  z.object({ action: z.enum(['revertEdit', 'dismissEdit']), editId: idSchema }),
  judgementSchema.extend({ action: z.literal('judge') }),
]);
export type Operation = z.output<typeof operationSchema>;

const reviewRequestSchema = z.object({
  category: textSchema,
  label: z.enum(LABELS),
  context: z.enum(CONTEXTS).optional(),
  section: z.string().optional(),
  /** Lists the notes whose id contains this text, regardless of the other filters. */
  idQuery: z.string().optional(),
  /** The note to open, which need not pass the filters. By default, the first that does. */
  noteId: z.string().optional(),
});
export type ReviewRequest = z.output<typeof reviewRequestSchema>;

/** Each endpoint takes a POST request with a JSON body at /api/NAME. */
export const REQUEST_SCHEMAS = {
  getState: z.object({}),
  /** An `id` that has already been saved is ignored, so a request whose response was lost can be repeated. */
  runOperation: z.object({ id: idSchema, operation: operationSchema }),
  listSuggestions: z.object({ category: textSchema, query: textSchema.optional() }),
  describePhrase: z.object({ phrase: textSchema }),
  getReview: reviewRequestSchema,
  /** The terms of `category` are located, if it is given. */
  getNoteText: z.object({ noteId: z.string(), category: z.string().optional() }),
};
export type ApiRequests = {
  [Endpoint in keyof typeof REQUEST_SCHEMAS]: z.output<(typeof REQUEST_SCHEMAS)[Endpoint]>;
};

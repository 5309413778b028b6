// Measures what a correction does to the labels, and refuses one that does nothing or disables a term.

import { isDeepStrictEqual } from 'node:util';
import { toPhraseKey } from '../lexicon/phrases.js';
import { requireCategory } from './changes.js';
import type { LabelledNotes, NoteLabeller } from './labeller.js';
import type { Correction, CorrectionEffect, Lexicon, LexiconChange, Mention } from './protocol.js';
import { RefusalError } from './refusal.js';

const BARE_TERM_REASON =
  'the phrase is only the term, so it would disable the term in every note; include a word before or after it';

/** These match the text before and after a mention if it contains no other word. */
const WORD_PREFIX = /^[^\p{L}\p{N}]*\p{L}*$/u;
const WORD_SUFFIX = /^(?:['’]?\p{L}+)?[^\p{L}\p{N}]*$/u;

type PhraseChange = Extract<LexiconChange, { phrase: string }>;

function isAddition(change: LexiconChange): change is PhraseChange {
  return change.kind === 'assignPhrase'
    ? change.list !== null
    : change.kind === 'setTrigger' && change.present;
}

/** Returns the indices of the notes that differ in any category: in their mentions, and in their labels. */
function compareLabels(before: LabelledNotes[], after: LabelledNotes[]): [Set<number>, Set<number>] {
  const [changed, relabelled] = [new Set<number>(), new Set<number>()];
  for (const [i, notesBefore] of before.entries()) {
    for (const noteIndex of new Set([...notesBefore.keys(), ...after[i].keys()])) {
      const [noteBefore, noteAfter] = [notesBefore.get(noteIndex), after[i].get(noteIndex)];
      if (!isDeepStrictEqual(noteBefore, noteAfter)) changed.add(noteIndex);
      if (noteBefore?.label !== noteAfter?.label) relabelled.add(noteIndex);
    }
  }
  return [changed, relabelled];
}

/** Refuses a term in any form that labelling matches, such as with a Hebrew prefix or as another inflection. */
function assertNotBareTerm(labeller: NoteLabeller, terms: string[], phrase: string): void {
  using findTerms = labeller.createTermFinder(terms);
  const isWholePhrase = ({ start, end }: Mention): boolean =>
    WORD_PREFIX.test(phrase.slice(0, start)) && WORD_SUFFIX.test(phrase.slice(end));
  if (terms.map(toPhraseKey).includes(toPhraseKey(phrase)) || findTerms(phrase).some(isWholePhrase))
    throw new RefusalError(BARE_TERM_REASON);
}

/** Refuses an irrelevant `phrase` that labelling treats as equal to a term, such as another inflection of it. */
function assertNoTermDisabled(labeller: NoteLabeller, terms: string[], phrase: string): void {
  using findTerms = labeller.createTermFinder(terms, [phrase]);
  const isDisabled = (term: string): boolean => findTerms(term).some(({ irrelevant }) => irrelevant);
  if (findTerms(phrase).some(({ term }) => isDisabled(term)))
    throw new RefusalError(
      'labelling treats the phrase as an accepted term, which it would disable; skip it instead',
    );
}

async function explainNoEffect(
  labeller: NoteLabeller,
  change: PhraseChange,
  noteIndex: number | undefined,
): Promise<string> {
  const scope = noteIndex === undefined ? 'these notes' : 'this note';
  const occurrences = await labeller.findPhrase(change.phrase);
  if (noteIndex === undefined ? occurrences.size === 0 : !occurrences.has(noteIndex))
    return `the phrase does not occur in ${scope} as whole words within one sentence`;
  if (change.kind === 'setTrigger')
    return `with that context and role, the trigger changes no mention in ${scope}`;
  return change.list === 'terms'
    ? `the phrase adds no mention to ${scope}, because a longer term contains it`
    : `the phrase contains no term that counts in ${scope}`;
}

/**
 * Checks `change`, which transforms `before` into `after`, and returns its effect if it is a correction. The effect
 * is undefined if `before` cannot be labelled with, so that an invalid rule can be removed.
 */
export async function checkChange(
  labeller: NoteLabeller,
  change: LexiconChange,
  correction: Correction | undefined,
  before: Lexicon,
  after: Lexicon,
): Promise<CorrectionEffect | undefined> {
  if (change.kind === 'assignPhrase' && change.list === 'irrelevant') {
    // Outside a correction, the user sees that a phrase is accepted, and may reject it on purpose.
    if (correction)
      assertNotBareTerm(labeller, requireCategory(before, change.category).terms, change.phrase);
    else assertNoTermDisabled(labeller, requireCategory(after, change.category).terms, change.phrase);
  }
  if (!correction) return undefined;
  const { noteId } = correction;
  const categories = change.category === undefined ? Object.keys(before.categories) : [change.category];
  const notesBefore = await labeller.labelNotes(before, categories).catch(() => undefined);
  if (!notesBefore && !isAddition(change)) return undefined;
  const notesAfter = await labeller.labelNotes(after, categories);
  if (!notesBefore) return undefined;
  const [changed, relabelled] = compareLabels(notesBefore, notesAfter);
  const noteIndex = noteId === undefined ? undefined : labeller.texts.requireIndex(noteId);
  if (isAddition(change) && (noteIndex === undefined ? changed.size === 0 : !changed.has(noteIndex)))
    throw new RefusalError(await explainNoEffect(labeller, change, noteIndex));
  return { relabelledCount: relabelled.size, changedCount: changed.size };
}

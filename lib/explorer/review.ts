import { extractSentence } from '../evaluate/excerpt.js';
import { deriveLabel, LABELS, MENTION_FLAGS } from '../labelling/mention.js';
import { getCategory } from '../lexicon/phrases.js';
import { foldCase } from '../runtime/fold-case.js';
import { type MentionSummary, type NoteLabeller, summarizeMention } from './labeller.js';
import type { Label, Lexicon, NoteText, Review, ReviewedNote, ReviewRequest } from './protocol.js';

const REVIEW_PAGE_SIZE = 50;
/** In characters. A browser takes noticeably long to lay out more. */
const MAX_DISPLAY_LENGTH = 100_000;
/** Greater, because a judgement is of the whole note. */
const MAX_BLIND_DISPLAY_LENGTH = 1_000_000;

type MentionFilter = (mention: MentionSummary) => boolean;

function createMentionFilter({ context, section }: ReviewRequest): MentionFilter {
  const mask = context ? 1 << MENTION_FLAGS.indexOf(context) : 0;
  return (mention) => (mention.flags & mask) === mask && (!section || mention.section === section);
}

/** Returns the index of the first mention with `label` that passes `filter`, or else of the nearest to that. */
function findMentionIndex(mentions: MentionSummary[], label: Label, filter: MentionFilter): number {
  const hasLabel: MentionFilter = (mention) => mention.label === label;
  const predicates: MentionFilter[] = [(mention) => filter(mention) && hasLabel(mention), filter, hasLabel];
  return predicates.map((predicate) => mentions.findIndex(predicate)).find((index) => index >= 0) ?? -1;
}

function shiftSpan<Span extends { start: number; end: number }>(span: Span, offset: number): Span {
  return { ...span, start: span.start - offset, end: span.end - offset };
}

function reviewNote(
  labeller: NoteLabeller,
  lexicon: Lexicon,
  category: string,
  noteIndex: number,
  filter: MentionFilter,
): ReviewedNote {
  const text = labeller.texts.getText(noteIndex);
  const mentions = labeller.findNoteMentions(lexicon, category, noteIndex);
  const label = deriveLabel(mentions);
  const initialMention = mentions[findMentionIndex(mentions.map(summarizeMention), label, filter)];
  const decidingMention = mentions.find((mention) => mention.label === label);
  const begin = Math.max(
    0,
    Math.min((initialMention?.start ?? 0) - MAX_DISPLAY_LENGTH / 2, text.length - MAX_DISPLAY_LENGTH),
  );
  const visibleMentions = mentions.filter(
    ({ start, end }) => start >= begin && end <= begin + MAX_DISPLAY_LENGTH,
  );
  return {
    id: labeller.texts.ids[noteIndex],
    label,
    text: text.slice(begin, begin + MAX_DISPLAY_LENGTH),
    isComplete: text.length <= MAX_DISPLAY_LENGTH,
    mentions: visibleMentions.map((mention) => ({
      ...shiftSpan(mention, begin),
      triggers: mention.triggers.map((trigger) => shiftSpan(trigger, begin)),
    })),
    decidingIndex: decidingMention ? visibleMentions.indexOf(decidingMention) : -1,
    initialIndex: Math.max(0, visibleMentions.indexOf(initialMention)),
  };
}

/** Returns a note without its label. The terms of `category` are located, if the lexicon has it. */
export function getNoteText(
  labeller: NoteLabeller,
  lexicon: Lexicon,
  noteId: string,
  category?: string,
): NoteText {
  const noteIndex = labeller.texts.requireIndex(noteId);
  const fullText = labeller.texts.getText(noteIndex);
  const text = fullText.slice(0, MAX_BLIND_DISPLAY_LENGTH);
  const mentions =
    category && getCategory(lexicon, category) ? labeller.findNoteMentions(lexicon, category, noteIndex) : [];
  let lastOffset = 0;
  // Mentions can overlap, so each offset is at least the previous one.
  const segments = [...mentions.flatMap(({ start, end }) => [start, end]), text.length].map((offset) => {
    const segment = text.slice(lastOffset, Math.max(lastOffset, offset));
    lastOffset += segment.length;
    return segment;
  });
  return { id: noteId, segments, isComplete: text.length === fullText.length };
}

/** The page is derived from the open note, so it stays valid when a correction adds or removes notes. */
export async function getReview(
  labeller: NoteLabeller,
  lexicon: Lexicon,
  request: ReviewRequest,
): Promise<Review> {
  const { texts } = labeller;
  const { category, context, section, noteId } = request;
  const [labelledNotes] = await labeller.labelNotes(lexicon, [category]);
  const filter = createMentionFilter(request);
  const idQuery = request.idQuery && foldCase(request.idQuery);

  const counts = Object.fromEntries(LABELS.map((label) => [label, 0])) as Review['counts'];
  const sections = new Set<string>();
  const indices: number[] = [];
  for (const [noteIndex, id] of texts.ids.entries()) {
    const { label, mentions } = labelledNotes.get(noteIndex) ?? { label: 'absent', mentions: [] };
    for (const mention of mentions) if (mention.section) sections.add(mention.section);
    const passesFilters = !(context || section) || mentions.some(filter);
    if (passesFilters) counts[label]++;
    if (idQuery ? foldCase(id).includes(idQuery) : passesFilters && label === request.label)
      indices.push(noteIndex);
  }

  const findExactMatch = () => indices.find((noteIndex) => foldCase(texts.ids[noteIndex]) === idQuery);
  const openIndex =
    (noteId === undefined ? undefined : texts.findIndex(noteId)) ??
    (idQuery ? findExactMatch() : undefined) ??
    indices.at(0);
  const followingPosition = indices.findIndex((noteIndex) => noteIndex >= (openIndex ?? 0));
  const position = followingPosition === -1 ? Math.max(0, indices.length - 1) : followingPosition;
  const offset = position - (position % REVIEW_PAGE_SIZE);
  const end = offset + REVIEW_PAGE_SIZE;
  const navigationIndices = new Set([
    ...indices.slice(Math.max(0, offset - 1), end + 1),
    ...(openIndex === undefined ? [] : [openIndex]),
  ]);
  return {
    counts,
    sections: [...sections].sort(),
    total: indices.length,
    offset,
    rows: indices.slice(offset, end).map((noteIndex) => {
      const { label, mentions } = labelledNotes.get(noteIndex) ?? { label: 'absent', mentions: [] };
      const { start = 0, end = 0 } = mentions[findMentionIndex(mentions, label, filter)] ?? {};
      return { label, id: texts.ids[noteIndex], ...extractSentence(texts.getText(noteIndex), start, end) };
    }),
    navigationIds: [...navigationIndices].sort((a, b) => a - b).map((noteIndex) => texts.ids[noteIndex]),
    previousPageId: texts.ids[indices[offset - REVIEW_PAGE_SIZE]],
    nextPageId: texts.ids[indices[end]],
    note: openIndex === undefined ? undefined : reviewNote(labeller, lexicon, category, openIndex, filter),
  };
}

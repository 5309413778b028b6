import { extractSentence } from '../evaluate/excerpt.js';
import type { Task } from '../runtime/task.js';
import type { NoteLabeller } from './labeller.js';
import { findOccurrences, type IndexedNotes, isConcordanceExact } from './notes.js';
import type { Excerpt, PhraseDescription } from './protocol.js';

const MAX_EXAMPLES = 7;
/** Greater than MAX_EXAMPLES, because templated notes contain duplicate sentences. */
const SAMPLE_NOTE_COUNT = 24;

/** Returns the number of occurrences of `phrase`, and the indices of the notes that contain it, in order. */
async function locatePhrase(
  task: Task,
  notes: IndexedNotes,
  labeller: NoteLabeller,
  phrase: string,
): Promise<[count: number, noteIndices: Uint32Array]> {
  const [forms] = await findOccurrences(task, notes, [phrase], notes.texts.ids.length);
  const count = forms.reduce((sum, form) => sum + form.count, 0);
  if (count > 0 && isConcordanceExact(phrase))
    return [count, Uint32Array.from(new Set(forms.flatMap(({ sample }) => [...sample]))).sort()];
  // Labelling also matches forms that the concordance misses, but needs a pass over the notes.
  const matches = await labeller.findPhrase(phrase);
  return [
    matches.values().reduce((sum, { mentions }) => sum + mentions.length, 0),
    Uint32Array.from(matches.keys()),
  ];
}

/** Counts `phrase`, and returns distinct sentences that contain it, sampled evenly across the notes. */
export async function describePhrase(
  task: Task,
  notes: IndexedNotes,
  labeller: NoteLabeller,
  phrase: string,
): Promise<PhraseDescription> {
  if (!/[\p{L}\p{N}]/u.test(phrase)) return { count: 0, noteCount: 0, examples: [] };
  const [count, noteIndices] = await locatePhrase(task, notes, labeller, phrase);
  const sampleSize = Math.min(SAMPLE_NOTE_COUNT, noteIndices.length);
  // Visits the sample with a stride of 4, so that the examples span the notes even if the loop exits early.
  const order = Array.from({ length: sampleSize }, (_, i) => i).sort((a, b) => (a % 4) - (b % 4));
  const examples = new Map<string, Excerpt>();
  using findPhrase = labeller.createTermFinder([phrase]);
  for (const i of order) {
    await task.yieldToEventLoop();
    const noteIndex = noteIndices[Math.floor((i * noteIndices.length) / sampleSize)];
    const text = notes.texts.getText(noteIndex);
    const mention = findPhrase(text).at(0);
    if (!mention) continue;
    const example = { id: notes.texts.ids[noteIndex], ...extractSentence(text, mention.start, mention.end) };
    examples.set(`${example.before}\n${example.after}`.replace(/\d+/g, '0'), example);
    if (examples.size === MAX_EXAMPLES) break;
  }
  return { count, noteCount: noteIndices.length, examples: [...examples.values()] };
}

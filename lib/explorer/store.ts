import { existsSync } from 'node:fs';
import { readLexicon, serializeLexicon, writeLexicon } from '../lexicon/file.js';
import { type Lexicon, parseLexicon } from '../lexicon/lexicon.js';
import { runWithFileLock } from '../runtime/file-lock.js';
import { applyChange } from './changes.js';
import { listExtraItems, mergeLexicons } from './merge.js';
import type { ExternalEdit, HistoryItem, LexiconChange, LexiconState } from './protocol.js';
import { RefusalError } from './refusal.js';
import { assertWritable } from './writable.js';

const MAX_UNDO_DEPTH = 1000;
/** The number of entries of each stack that the page receives. */
const VISIBLE_HISTORY_DEPTH = 30;
const MAX_EXTERNAL_EDITS = 20;

interface Transition {
  before: Lexicon;
  after: Lexicon;
}
type HistoryEntry = HistoryItem & Transition;

/**
 * A lexicon file with undo and redo. Each method reloads the file first, so external edits are preserved and a
 * temporarily invalid file is never overwritten. The caller must not run two methods concurrently.
 */
export class LexiconStore {
  readonly #path: string;
  #lexicon = parseLexicon({ categories: {} });
  #revision = 0;
  #stacks: Record<'undo' | 'redo', HistoryEntry[]> = { undo: [], redo: [] };
  #externalEdits: (ExternalEdit & Transition)[] = [];

  constructor(path: string) {
    this.#path = path;
  }

  /** The state at the end of the last method call. */
  get state(): LexiconState {
    const listItems = (stack: HistoryEntry[]): HistoryItem[] =>
      stack.slice(-VISIBLE_HISTORY_DEPTH).map(({ id, change }) => ({ id, change }));
    const edit = this.#externalEdits.at(-1);
    return {
      lexicon: this.#lexicon,
      revision: this.#revision,
      undo: listItems(this.#stacks.undo),
      redo: listItems(this.#stacks.redo),
      externalEdit: edit && {
        id: edit.id,
        added: edit.added,
        removed: edit.removed,
        isReverted: edit.isReverted,
      },
    };
  }

  /** Reads the file, and records any difference as an external edit. A missing file is an empty lexicon. */
  async reloadLexicon(): Promise<Lexicon> {
    const before = this.#lexicon;
    const after = existsSync(this.#path) ? await readLexicon(this.#path) : parseLexicon({ categories: {} });
    if (serializeLexicon(after) === serializeLexicon(before)) return before;
    const [added, removed] = [listExtraItems(after, before), listExtraItems(before, after)];
    if (added.length + removed.length > 0) {
      // An earlier edit is kept only if reverting it can recover something.
      const earlierEdits = this.#externalEdits.filter((edit) => edit.isReverted || edit.removed.length > 0);
      const edit = { id: crypto.randomUUID(), added, removed, isReverted: false, before, after };
      this.#externalEdits = [...earlierEdits, edit].slice(-MAX_EXTERNAL_EDITS);
    }
    this.#setLexicon(after);
    return after;
  }

  /** Creates the file if it does not exist. Its initial content does not count as an external edit. */
  async ensureFile(): Promise<void> {
    // An existing file needs no lock, so it may be in a read-only directory.
    if (existsSync(this.#path)) await this.reloadLexicon();
    else await this.#updateFile((lexicon) => lexicon);
    this.#externalEdits = [];
  }

  /** Saves `change` unless `checkTransition` rejects, and returns that function's result. */
  async applyChange<Result>(
    id: string,
    change: LexiconChange,
    checkTransition: (before: Lexicon, after: Lexicon) => Promise<Result>,
  ): Promise<Result> {
    const before = await this.reloadLexicon();
    const result = await checkTransition(before, applyChange(before, change));
    // The check can take seconds, so the change is applied to the file's content after it.
    const transition = await this.#updateFile((lexicon) => applyChange(lexicon, change));
    const undo = [...this.#stacks.undo.slice(1 - MAX_UNDO_DEPTH), { id, change, ...transition }];
    this.#stacks = { undo, redo: [] };
    return result;
  }

  /** Reverts or reapplies the top entry of a stack, and preserves the external edits made since. */
  async restoreEntry(action: 'undo' | 'redo', entryId: string): Promise<void> {
    const stack = this.#stacks[action];
    const entry = stack.at(-1);
    if (entry?.id !== entryId) throw new RefusalError(`it is not the next change to ${action}`);
    const transition = await this.#updateFile((lexicon) => {
      const restored = mergeLexicons(entry.after, entry.before, lexicon);
      if (restored && serializeLexicon(restored) !== serializeLexicon(lexicon)) return restored;
      // The entry is dropped, because it would otherwise block every entry below it.
      stack.pop();
      throw new RefusalError('an edit outside the explorer has since changed that part of the file');
    });
    stack.pop();
    this.#stacks[action === 'undo' ? 'redo' : 'undo'].push({ ...entry, ...transition });
  }

  /** Reverts an external edit, or reapplies one that was reverted. Later changes are preserved. */
  async revertEdit(editId: string): Promise<void> {
    const edit = this.#externalEdits.find(({ id }) => id === editId);
    if (!edit) throw new RefusalError('that edit has been dismissed or superseded');
    const transition = await this.#updateFile((lexicon) => {
      const reverted = mergeLexicons(edit.after, edit.before, lexicon);
      if (reverted) return reverted;
      throw new RefusalError('a later change conflicts with it; undo that change first');
    });
    Object.assign(edit, transition, { isReverted: !edit.isReverted });
  }

  dismissEdit(editId: string): void {
    this.#externalEdits = this.#externalEdits.filter(({ id }) => id !== editId);
  }

  /** Holds the file's lock from the reload to the write, so that a concurrent import is not lost. */
  #updateFile(update: (lexicon: Lexicon) => Lexicon): Promise<Transition> {
    return runWithFileLock(this.#path, async () => {
      const before = await this.reloadLexicon();
      const after = update(before);
      await assertWritable(this.#path);
      await writeLexicon(this.#path, after);
      this.#setLexicon(after);
      return { before, after };
    });
  }

  #setLexicon(lexicon: Lexicon): void {
    this.#lexicon = lexicon;
    this.#revision++;
  }
}

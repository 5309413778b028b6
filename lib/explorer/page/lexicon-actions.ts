// Changes to the lexicon, and the state that the lexicon will have when the pending ones are saved.

import { getCategory, indexListsByKey, toPhraseKey } from '../../lexicon/phrases.js';
import type { Category, Correction, HistoryItem, LexiconChange, PhraseList } from '../protocol.js';
import { address, updateAddress } from './address.js';
import { describeChange } from './display-text.js';
import { type Editor, showHint, submitOperation } from './editor.js';

type HistoryAction = 'undo' | 'redo';

interface Projection extends Record<HistoryAction, HistoryItem[]> {
  /** The pending assignments, in order. An undo appears as the inverse assignment. */
  assignments: { category: string; phrase: string; list: PhraseList | null }[];
}

/** Replays the pending operations on the server's undo and redo stacks. */
export function projectHistory({ state, pending }: Editor): Projection {
  const projection: Projection = { undo: [...state.undo], redo: [...state.redo], assignments: [] };
  for (const { id, operation } of pending) {
    let item: HistoryItem | undefined;
    if (operation.action === 'apply') {
      item = { id, change: operation.change };
      projection.redo = [];
    } else if ('entryId' in operation && projection[operation.action].at(-1)?.id === operation.entryId) {
      item = projection[operation.action].pop();
    }
    if (!item) continue;
    const isUndo = operation.action === 'undo';
    projection[isUndo ? 'redo' : 'undo'].push(item);
    const { change } = item;
    if (change.kind === 'assignPhrase')
      projection.assignments.push({ ...change, list: isUndo ? change.from : change.list });
  }
  return projection;
}

const indexCache = new WeakMap<Category, Map<string, PhraseList>>();

/** Returns a function that finds the list of `categoryName` that contains a phrase, including pending changes. */
export function createListLookup(
  editor: Editor,
  categoryName: string,
): (phrase: string) => PhraseList | null {
  const category = getCategory(editor.state.lexicon, categoryName) as Category;
  const savedLists = indexCache.get(category) ?? indexListsByKey(category);
  indexCache.set(category, savedLists);
  const pendingLists = new Map(
    projectHistory(editor)
      .assignments.filter((assignment) => assignment.category === categoryName)
      .map(({ phrase, list }) => [toPhraseKey(phrase), list]),
  );
  return (phrase) => {
    const key = toPhraseKey(phrase);
    return (pendingLists.has(key) ? pendingLists : savedLists).get(key) ?? null;
  };
}

export function submitChange(change: LexiconChange, correction?: Correction, onSaved?: () => void): void {
  submitOperation({ action: 'apply', change, correction }, describeChange(change), onSaved);
}

/** Undoes or redoes the change at the top of the stack, and shows the category that it affects. */
export function restoreChange(editor: Editor, action: HistoryAction): void {
  const item = projectHistory(editor)[action].at(-1);
  if (!item) {
    showHint(`Nothing to ${action}`);
    return;
  }
  const { id, change } = item;
  const submit = (onSaved?: () => void): void =>
    submitOperation({ action, entryId: id }, describeChange(change), onSaved);
  if (change.kind !== 'assignPhrase') {
    const category = change.kind === 'renameCategory' && action === 'redo' ? change.name : change.category;
    const isRemoval = change.kind === (action === 'undo' ? 'addCategory' : 'removeCategory');
    const showCategory = (): void => {
      if (category !== undefined && !isRemoval) updateAddress({ category });
    };
    // A category that the operation creates can be shown only afterwards.
    const isPresent = category !== undefined && getCategory(editor.state.lexicon, category);
    submit(isPresent ? undefined : showCategory);
    if (isPresent) showCategory();
    return;
  }
  submit();
  // The selection moves now and never on the response, because by then the user may be looking at another row.
  const { category, phrase, from, list } = change;
  if (getCategory(editor.state.lexicon, category)) updateAddress({ category });
  if (address.value.category !== category || address.value.tab === 'review') return;
  if (action === 'undo' && from === null) updateAddress({ phrase });
  else if ((action === 'undo' || list) && address.value.phrase === phrase)
    updateAddress({ phrase: undefined, judgedPhrase: phrase });
}

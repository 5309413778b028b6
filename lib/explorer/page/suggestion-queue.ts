import { useLayoutEffect, useRef } from 'preact/hooks';
import type { PhraseList, PhraseSuggestion, SuggestionList } from '../protocol.js';
import { updateAddress } from './address.js';
import { type RequestState, useApiRequest } from './api.js';
import { LIST_NAMES, quotePhrase } from './display-text.js';
import { showHint } from './editor.js';
import { createListLookup, submitChange } from './lexicon-actions.js';
import type { TabProps } from './tab-props.js';

/** The number of rows after the current one that new suggestions never displace, because the user reads ahead. */
const PINNED_ROW_COUNT = 2;

export interface SuggestionQueue extends RequestState<SuggestionList> {
  rows: PhraseSuggestion[];
  current?: PhraseSuggestion;
  getList(phrase: string): PhraseList | null;
  moveBy(step: number): void;
  assignCurrentRow(list: PhraseList): void;
}

/**
 * The suggestions in display order. Only the order is remembered: whether a row is judged is looked up in the
 * lexicon on each render. The calling component must be keyed by the category and the query.
 */
export function useSuggestionQueue({ editor, address, category }: TabProps): SuggestionQueue {
  const { query, phrase, judgedPhrase } = address;
  const request = useApiRequest('listSuggestions', { category, query }, editor.state.revision);
  const getList = createListLookup(editor, category);
  const isCandidate = (row: PhraseSuggestion): boolean => row.phrase !== query && !getList(row.phrase);
  // The current row stays, with a tag, even if it has been judged elsewhere.
  const isVisible = (row: PhraseSuggestion): boolean =>
    row.phrase === query || row.phrase === phrase || !getList(row.phrase);

  const memory = useRef<{ order: PhraseSuggestion[]; data?: SuggestionList }>({ order: [] }).current;
  const findPosition = (target?: string): number => memory.order.findIndex((row) => row.phrase === target);
  if (query !== undefined && findPosition(query) === -1)
    memory.order.push({ phrase: query, reason: 'query' });
  // After an undo, the current phrase need not be among the suggestions.
  if (phrase !== undefined && findPosition(phrase) === -1)
    memory.order.unshift({ phrase, reason: 'neighbour' });
  if (request.data && request.data !== memory.data) {
    const anchorEnd = findPosition(phrase ?? judgedPhrase) + 1;
    const pinnedRows = [
      ...memory.order.slice(0, anchorEnd),
      ...memory.order.slice(anchorEnd).filter(isVisible).slice(0, PINNED_ROW_COUNT),
    ];
    // For a duplicate key, a Map keeps the first position and the last value.
    memory.order = [
      ...new Map([...pinnedRows, ...request.data.rows].map((row) => [row.phrase, row])).values(),
    ];
    memory.data = request.data;
  }

  const rows = memory.order.filter(isVisible);
  const isSettled = request.isCurrent && editor.pending.length === 0;
  const current =
    rows.find((row) => row.phrase === phrase) ??
    memory.order.slice(findPosition(judgedPhrase) + 1).find(isCandidate) ??
    (isSettled ? memory.order.findLast(isCandidate) : undefined);
  useLayoutEffect(() => {
    if (current && phrase === undefined) updateAddress({ phrase: current.phrase });
  });

  function assignCurrentRow(list: PhraseList): void {
    if (!current) return;
    const from = getList(current.phrase);
    if (from && (from === list || list === 'skipped')) {
      const remedy = from === list ? '' : '; to skip it, first remove it with ×';
      showHint(`${quotePhrase(current.phrase)} is already ${LIST_NAMES[from]}${remedy}`);
    } else {
      submitChange({ kind: 'assignPhrase', category, phrase: current.phrase, from, list });
    }
    updateAddress({ phrase: undefined, judgedPhrase: current.phrase });
  }

  function moveBy(step: number): void {
    const row = current ? rows[rows.indexOf(current) + step] : rows.at(-1);
    if (row) updateAddress({ phrase: row.phrase });
  }

  return { ...request, isCurrent: isSettled, rows, current, getList, moveBy, assignCurrentRow };
}

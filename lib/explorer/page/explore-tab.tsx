import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { formatFixed, formatInteger } from '../../runtime/number-format.js';
import type { PhraseList, PhraseSuggestion } from '../protocol.js';
import { updateAddress } from './address.js';
import { ErrorMessage, ListRow, PhraseText, TextForm } from './components.js';
import { LIST_NAMES, quotePhrase } from './display-text.js';
import { PhraseLists } from './phrase-lists.js';
import { createMoveShortcuts, useShortcuts } from './shortcuts.js';
import { SuggestionDetails } from './suggestion-details.js';
import { useSuggestionQueue } from './suggestion-queue.js';
import type { TabProps } from './tab-props.js';

const TAG_BY_REASON = {
  query: 'your search',
  correction: 'did you mean?',
  listed: 'from articles',
  variant: 'spelling',
  neighbour: undefined,
};

/** An empty `text` ends the search. */
function searchPhrase(text: string): void {
  updateAddress({ query: text || undefined, phrase: text || undefined, judgedPhrase: undefined });
}

function SuggestionCells({ row, list }: { row: PhraseSuggestion; list: PhraseList | null }): VNode {
  const tag = list ? LIST_NAMES[list] : TAG_BY_REASON[row.reason];
  return (
    <>
      <span class="term">
        <PhraseText text={row.phrase} />
        {tag && <span class={`tag ${list ? tag : ''}`}>{tag}</span>}
      </span>
      <span class="number">{row.count !== undefined && formatInteger(row.count)}</span>
      <span class="number">{row.source && formatFixed(row.source.cosine, 2)}</span>
    </>
  );
}

function SuggestionPanes(props: TabProps): VNode {
  const { editor, category } = props;
  const { query } = props.address;
  const queue = useSuggestionQueue(props);
  const { rows, current, data, error, isCurrent, getList, assignCurrentRow } = queue;
  const inputRef = useRef<HTMLInputElement>(null);
  const endSearch = (): void => {
    if (query !== undefined) searchPhrase('');
  };
  useShortcuts({
    ...createMoveShortcuts(queue.moveBy),
    a: () => assignCurrentRow('terms'),
    r: () => assignCurrentRow('irrelevant'),
    s: () => assignCurrentRow('skipped'),
    '/': () => inputRef.current?.select(),
    escape: endSearch,
  });
  const emptyMessage =
    editor.state.lexicon.categories[category].terms.length === 0
      ? 'Search for a term to begin.'
      : 'No suggestions remain. Search for another term, or check the labels under Review.';

  return (
    <>
      <section class="list suggestions" aria-label="Suggestions" aria-busy={!isCurrent && !error}>
        <TextForm
          label="Search"
          placeholder="Search for a term"
          value={query}
          inputRef={inputRef}
          onSubmitText={searchPhrase}
          onCancel={endSearch}
        />
        <ErrorMessage text={error} />
        {query && data?.isUnknownQuery && (
          <p class="notice">The model has no term {quotePhrase(query)}, but you can still accept it.</p>
        )}
        <div class="list-header">
          <span>{data && `${formatInteger(data.remainingCount)} to judge`}</span>
          <span class="number" title="How often it occurs in the notes">
            Uses
          </span>
          <span class="number" title="Cosine to the nearest term that you searched for or accepted">
            Match
          </span>
        </div>
        <ol>
          {rows.map((row) => (
            <ListRow
              key={row.phrase}
              isCurrent={row === current}
              onClick={() => updateAddress({ phrase: row.phrase })}
            >
              <SuggestionCells row={row} list={getList(row.phrase)} />
            </ListRow>
          ))}
        </ol>
        {!current && !error && <p class="empty">{isCurrent ? emptyMessage : 'Looking…'}</p>}
      </section>
      <section class="details" aria-label="Examples">
        {current && <SuggestionDetails queue={queue} row={current} noteCount={editor.state.noteCount} />}
      </section>
    </>
  );
}

export function ExploreTab(props: TabProps): VNode {
  const { editor, address, category } = props;
  const lists = editor.state.lexicon.categories[category];
  useLayoutEffect(() => {
    // For a category without terms, the initial query is its name, which is the most likely first term.
    if (lists.terms.length === 0 && !address.query && !address.phrase) searchPhrase(category);
  }, []);
  return (
    <main class="panes">
      <SuggestionPanes key={`query ${address.query ?? ''}`} {...props} />
      <PhraseLists lists={lists} category={category} onSearch={searchPhrase} />
    </main>
  );
}

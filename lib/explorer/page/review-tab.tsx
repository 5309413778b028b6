import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { formatInteger } from '../../runtime/number-format.js';
import type { Context, Label, Review, ReviewRequest } from '../protocol.js';
import { type Address, updateAddress } from './address.js';
import { useApiRequest } from './api.js';
import { CategoryRules } from './category-rules.js';
import { ActionButton, ErrorMessage, ExcerptText, ListRow, SelectField, TextForm } from './components.js';
import { CONTEXT_NAMES, formatSection, LABEL_DESCRIPTIONS, quotePhrase } from './display-text.js';
import { NoteView } from './note-view.js';
import { CustomRules } from './rules.js';
import { createMoveShortcuts, useShortcuts } from './shortcuts.js';
import type { TabProps } from './tab-props.js';

const LABELS = Object.keys(LABEL_DESCRIPTIONS) as Label[];
/** Matches the leading context that is removed to keep the match visible in a list row. */
const EXCESS_LEADING_CONTEXT = /^.*\s(?=.{36})/;

/** Ignores invalid values, because the user can edit the address. */
function createRequest(category: string, { label, context, section, find, note }: Address): ReviewRequest {
  return {
    category,
    label: LABELS.find((name) => name === label) ?? 'positive',
    context: Object.keys(CONTEXT_NAMES).find((name) => name === context) as Context | undefined,
    section: section || undefined,
    idQuery: find || undefined,
    noteId: note,
  };
}

/** Changes the filters, and opens the first note that passes them. */
function applyFilter(filter: Address): void {
  updateAddress({ find: undefined, note: undefined, ...filter });
}

function Filters({ request, review }: { request: ReviewRequest; review?: Review }): VNode {
  const { label, context = '', section = '', idQuery } = request;
  const inputRef = useRef<HTMLInputElement>(null);
  const endSearch = (): void => {
    if (idQuery) updateAddress({ find: undefined, label: review?.note?.label ?? label });
  };
  useShortcuts({ '/': () => inputRef.current?.select(), escape: endSearch });
  const sections = new Set([...(review?.sections ?? []), section]).values().filter(Boolean);
  return (
    <>
      <div class="filters">
        {LABELS.map((name) => (
          <button
            key={name}
            type="button"
            class={name}
            aria-pressed={name === label && !idQuery}
            onClick={() => applyFilter({ label: name })}
          >
            <b>{review ? formatInteger(review.counts[name]) : '…'}</b>
            {name}
          </button>
        ))}
      </div>
      <p class="hint">
        {idQuery
          ? `Notes of any label whose id contains ${quotePhrase(idQuery)}.`
          : LABEL_DESCRIPTIONS[label]}
      </p>
      <TextForm
        label="Note id"
        placeholder="Find an id"
        value={idQuery}
        inputRef={inputRef}
        onSubmitText={(text) => (text ? applyFilter({ find: text }) : endSearch())}
        onCancel={endSearch}
      >
        <SelectField
          label="Filter by context"
          options={[['', 'Any context'], ...Object.entries(CONTEXT_NAMES)]}
          value={context}
          onChange={(value) => applyFilter({ context: value })}
        />
        <SelectField
          label="Filter by section"
          options={[
            ['', 'Any section'],
            ...sections.map((name): [string, string] => [name, formatSection(name)]),
          ]}
          value={section}
          onChange={(value) => applyFilter({ section: value })}
        />
      </TextForm>
    </>
  );
}

function Pager({ review }: { review: Review }): VNode {
  const { offset, rows, total, previousPageId, nextPageId } = review;
  const createButton = (text: string, note?: string): VNode => (
    <ActionButton
      variant="subtle repeatable"
      disabled={note === undefined}
      onClick={() => updateAddress({ note })}
    >
      {text}
    </ActionButton>
  );
  return (
    <div class="pager">
      {createButton('Previous', previousPageId)}
      {formatInteger(offset + 1)}–{formatInteger(offset + rows.length)} of {formatInteger(total)}
      {createButton('Next', nextPageId)}
    </div>
  );
}

function ReviewPanes({ editor, address, category }: TabProps): VNode {
  const request = createRequest(category, address);
  const { data: review, error, isCurrent } = useApiRequest('getReview', request, editor.state.revision);
  const note = review?.note;
  // The address names the open note, so that the note stays open when a correction removes it from the list.
  useLayoutEffect(() => {
    if (isCurrent && note?.id !== address.note) updateAddress({ note: note?.id });
  });
  useShortcuts(
    createMoveShortcuts((step) => {
      const ids = review?.navigationIds ?? [];
      // After an error, the address may name a note that was never shown.
      const position = ids.indexOf((error ? note?.id : address.note) ?? '');
      if (position >= 0 && position + step in ids) updateAddress({ note: ids[position + step] });
    }),
  );

  return (
    <main class="panes">
      <section class="list notes" aria-label="Notes" aria-busy={!isCurrent && !error}>
        <Filters request={request} review={review} />
        <ErrorMessage text={error} />
        <ol>
          {review?.rows.map((row) => (
            <ListRow
              key={row.id}
              isCurrent={row.id === note?.id}
              onClick={() => updateAddress({ note: row.id })}
            >
              <small>
                <bdi class="note-id">{row.id}</bdi>
                {request.idQuery && <span class={`tag ${row.label}`}>{row.label}</span>}
              </small>
              <ExcerptText {...row} before={row.before.replace(EXCESS_LEADING_CONTEXT, '… ')} />
            </ListRow>
          ))}
        </ol>
        {!review?.total && !error && (
          <p class="empty">{isCurrent ? 'No notes here.' : 'Labelling the notes…'}</p>
        )}
        {review && review.total > review.rows.length && <Pager review={review} />}
      </section>
      <section class="details" aria-label="Note">
        {note && <NoteView key={note.id} note={note} editor={editor} category={category} />}
      </section>
      <aside aria-label="Rules">
        <CategoryRules editor={editor} category={category} />
        <CustomRules lexicon={editor.state.lexicon} category={category} />
      </aside>
    </main>
  );
}

export function ReviewTab(props: TabProps): VNode {
  const { terms, measures } = props.editor.state.lexicon.categories[props.category];
  if (terms.length + measures.length > 0) return <ReviewPanes {...props} />;
  return (
    <main class="empty-state">
      <h2>Nothing to review yet</h2>
      <p>Accept a term under Explore, and the notes will be labelled here.</p>
    </main>
  );
}

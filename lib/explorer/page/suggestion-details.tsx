import type { VNode } from 'preact';
import { formatCount, formatInteger } from '../../runtime/number-format.js';
import type { PhraseSuggestion } from '../protocol.js';
import { useApiRequest } from './api.js';
import { ActionButton, ErrorMessage, ExcerptText, PhraseText } from './components.js';
import { LIST_NAMES, quotePhrase } from './display-text.js';
import type { SuggestionQueue } from './suggestion-queue.js';

interface SuggestionDetailsProps {
  queue: SuggestionQueue;
  row: PhraseSuggestion;
  /** The total number of loaded notes. */
  noteCount: number;
}

/** The statistics, examples and actions for one suggestion. */
export function SuggestionDetails({ queue, row, noteCount }: SuggestionDetailsProps): VNode {
  const { phrase, source, containedTerm } = row;
  const { data, error, isCurrent } = useApiRequest('describePhrase', { phrase });
  const description = isCurrent ? data : undefined;
  const list = queue.getList(phrase);
  return (
    <>
      <div class="details-header">
        <h2>
          <PhraseText text={phrase} />
          {list && <span class={`tag ${LIST_NAMES[list]}`}>{LIST_NAMES[list]}</span>}
        </h2>
        <p>
          {description
            ? `${formatCount(description.count, 'use')} in ${formatInteger(description.noteCount)} of ${formatCount(noteCount, 'note')}`
            : '…'}
          {source &&
            ` · ${row.reason === 'variant' ? 'spelt and used' : 'used'} like ${quotePhrase(source.phrase)}`}
        </p>
        <div class="actions">
          <ActionButton
            shortcut="A"
            variant="accept"
            title="Count it as a mention"
            onClick={() => queue.assignCurrentRow('terms')}
          >
            Accept
          </ActionButton>
          <ActionButton
            shortcut="R"
            variant="reject"
            title="Never count it, nor a term inside it"
            onClick={() => queue.assignCurrentRow('irrelevant')}
          >
            Reject
          </ActionButton>
          <ActionButton
            shortcut="S"
            title="Do not suggest it again; labels are not affected"
            onClick={() => queue.assignCurrentRow('skipped')}
          >
            Skip
          </ActionButton>
        </div>
        <p class="overlap-warning">
          {containedTerm &&
            `Found already through ${quotePhrase(containedTerm)}. Reject it only if it should not count.`}
        </p>
      </div>
      <ErrorMessage text={queue.error ? undefined : error} />
      <ul class="examples" aria-busy={!isCurrent && !error}>
        {description?.examples.map((example) => (
          <li key={example.id}>
            <ExcerptText {...example} />
            <small>
              note <bdi>{example.id}</bdi>
            </small>
          </li>
        ))}
        {description?.count === 0 && <li class="empty">These notes do not have it.</li>}
      </ul>
    </>
  );
}

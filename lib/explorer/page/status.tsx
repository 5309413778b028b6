// Reports what is saved and what is not.

import type { VNode } from 'preact';
import { formatCount, formatInteger } from '../../runtime/number-format.js';
import type { CorrectionEffect, ExternalEdit } from '../protocol.js';
import { ActionButton } from './components.js';
import { quotePhrase } from './display-text.js';
import {
  discardFailures,
  type EditorStatus,
  retryFailures,
  type Submission,
  submitOperation,
} from './editor.js';

const MAX_LISTED_ITEMS = 8;

function describeSubmissions(submissions: Submission[]): string {
  return submissions
    .map(({ operation: { action }, description }) =>
      action === 'undo' || action === 'redo' ? `${action} of ${description}` : description,
    )
    .join(', ');
}

function describeEffect({ relabelledCount, changedCount }: CorrectionEffect): string {
  const labels = `${formatCount(relabelledCount, 'note')} changed label`;
  return changedCount > relabelledCount
    ? `${labels}; mentions changed in ${formatCount(changedCount, 'note')}`
    : labels;
}

function describeStatus(status: EditorStatus): [className: string, text: string] {
  const { pending, failures, isStalled, loadError, outcome } = status;
  const unsaved = [...failures, ...(isStalled ? pending : [])];
  if (unsaved.length > 0) return ['failed', `Not saved: ${describeSubmissions(unsaved)}`];
  if (pending.length > 0) return ['pending', 'Saving…'];
  if (loadError || isStalled) return ['failed', 'Changes cannot be saved now'];
  if (!outcome) return ['saved', 'Every change is saved at once'];
  if ('hint' in outcome) return ['saved', outcome.hint];
  const { submission, effect } = outcome;
  const { action } = submission.operation;
  if (action === 'dismissEdit') return describeStatus({ ...status, outcome: undefined });
  const verb = action === 'undo' ? 'Undone' : action === 'redo' ? 'Redone' : 'Saved';
  return ['saved', `${verb}: ${submission.description}${effect ? ` · ${describeEffect(effect)}` : ''}`];
}

export function SaveStatus({ status }: { status: EditorStatus }): VNode {
  const [className, text] = describeStatus(status);
  return <output class={className}>{text}</output>;
}

export function ErrorBanner({ status }: { status: EditorStatus }): VNode | null {
  const { pending, failures, isStalled, loadError } = status;
  const failuresByMessage = Map.groupBy(failures, ({ error }) => error.message);
  const lines = [...failuresByMessage].map(
    ([message, group]) => `Not saved (${describeSubmissions(group)}): ${message}.`,
  );
  if (isStalled) {
    lines.push(
      pending.length > 0
        ? `Not saved yet (${describeSubmissions(pending)}): the explorer has not answered. Keep this page open, and they are saved when it does.`
        : 'The explorer is not answering.',
    );
  }
  if (loadError && !failuresByMessage.has(loadError)) lines.push(`Changes cannot be saved: ${loadError}.`);
  if (lines.length === 0) return null;
  const canRetry = failures.some(({ error }) => !error.isRefusal);
  return (
    <div role="alert" class="banner">
      <div>
        {lines.map((line) => (
          <p key={line}>{line}</p>
        ))}
      </div>
      {canRetry && <ActionButton onClick={retryFailures}>Retry</ActionButton>}
      {failures.length > 0 && (
        <ActionButton onClick={discardFailures}>{canRetry ? 'Discard' : 'Close'}</ActionButton>
      )}
    </div>
  );
}

function listItems(verb: string, items: string[]): string[] {
  if (items.length === 0) return [];
  const omittedCount = items.length - MAX_LISTED_ITEMS;
  const list = items.slice(0, MAX_LISTED_ITEMS).map(quotePhrase).join(', ');
  return [`${verb} ${list}${omittedCount > 0 ? ` and ${formatInteger(omittedCount)} more` : ''}`];
}

export function ExternalEditNotice({ edit, fileName }: { edit: ExternalEdit; fileName: string }): VNode {
  const { id: editId, added, removed, isReverted } = edit;
  const summary = [...listItems('removed', removed), ...listItems('added', added)].join('; it ');
  const description = `${isReverted ? 'reapplied' : 'reverted'} the outside edit`;
  return (
    <div role="status" class="banner external-edit">
      <p>
        {isReverted ? (
          `You reverted an outside edit that ${summary}.`
        ) : (
          <>
            <bdi>{fileName}</bdi> was edited outside the explorer. The edit {summary}.
          </>
        )}
      </p>
      <ActionButton onClick={() => submitOperation({ action: 'revertEdit', editId }, description)}>
        {isReverted ? 'Reapply the edit' : 'Revert the edit'}
      </ActionButton>
      <ActionButton onClick={() => submitOperation({ action: 'dismissEdit', editId }, 'closed the notice')}>
        Dismiss
      </ActionButton>
    </div>
  );
}

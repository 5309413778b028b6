// Blind review of a sample: the page receives neither the labels nor the contexts of the mentions.

import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { formatFixed, formatInteger } from '../../runtime/number-format.js';
import type { Estimate, GoldCase, GoldJudgement, GoldSample } from '../protocol.js';
import { type Address, updateAddress } from './address.js';
import { useApiRequest } from './api.js';
import { ActionButton, ErrorMessage, ListRow, PhraseText } from './components.js';
import { detectTextDirection, quotePhrase } from './display-text.js';
import { type Editor, showHint, submitOperation } from './editor.js';
import { createMoveShortcuts, useShortcuts } from './shortcuts.js';

function submitJudgement(change: GoldJudgement): void {
  const { noteId, judgement } = change;
  const note = `note ${quotePhrase(noteId)}`;
  const description = judgement === null ? `cleared ${note}` : `${judgement ? 'yes' : 'no'} for ${note}`;
  submitOperation({ action: 'judge', ...change }, description);
}

/** Returns the cases with the pending judgements applied. */
function projectCases({ pending }: Editor, { cases }: GoldSample): GoldCase[] {
  const pendingJudgements = new Map(
    pending.flatMap(({ operation }) =>
      operation.action === 'judge' ? [[operation.noteId, { judgement: operation.judgement }]] : [],
    ),
  );
  return cases.map((goldCase) => ({ ...goldCase, ...pendingJudgements.get(goldCase.id) }));
}

function JudgementTag({ judgement }: Pick<GoldCase, 'judgement'>): VNode | null {
  if (judgement === null) return null;
  return <span class={`tag ${judgement ? 'accepted' : 'rejected'}`}>{judgement ? 'yes' : 'no'}</span>;
}

function EstimateView({
  name,
  estimate,
  children,
}: {
  name: string;
  estimate: Estimate | null;
  children: string;
}): VNode {
  return (
    <div class={`estimate ${name.toLowerCase()}`}>
      <h3>{name}</h3>
      <p>
        <b>{estimate ? formatFixed(estimate.value, 2) : '–'}</b>
        {estimate && ` 95% interval ${estimate.interval.map((bound) => formatFixed(bound, 2)).join(' to ')}`}
      </p>
      <p class="hint">{children}</p>
    </div>
  );
}

function Estimates({ sample }: { sample: GoldSample }): VNode {
  const { precision, recall, hasUnjudgedStratum, fileName } = sample;
  return (
    <aside aria-label="Estimates">
      <EstimateView name="Precision" estimate={precision}>
        The share of the positive notes that you would judge yes.
      </EstimateView>
      <EstimateView name="Recall" estimate={recall}>
        {hasUnjudgedStratum
          ? 'Shown when you have judged a note of every label.'
          : 'The share of the notes that you would judge yes that are positive.'}
      </EstimateView>
      <p class="hint">
        Both are weighted to all the notes, and describe the labels at the time of sampling. Your judgements
        are saved in the gold column of <bdi>{fileName}</bdi>, which <code>mine evaluate</code> reads.
      </p>
    </aside>
  );
}

function GoldPanes({
  editor,
  address,
  sample,
}: {
  editor: Editor;
  address: Address;
  sample: GoldSample;
}): VNode {
  const cases = projectCases(editor, sample);
  const unjudgedCases = cases.filter(({ judgement }) => judgement === null);
  const current = cases.find(({ id }) => id === address.case) ?? unjudgedCases.at(0) ?? cases[0];
  const position = cases.indexOf(current);
  useLayoutEffect(() => {
    if (current.id !== address.case) updateAddress({ case: current.id });
  });
  const [isHighlighted, setHighlighted] = useState(false);
  const category = isHighlighted ? sample.category : undefined;
  const { data, error, isCurrent } = useApiRequest('getNoteText', { noteId: current.id, category });
  const note = data?.id === current.id ? data : undefined;
  const articleRef = useRef<HTMLElement>(null);
  useLayoutEffect(
    () => articleRef.current?.querySelector('mark')?.scrollIntoView({ block: 'center' }),
    [note],
  );
  const undoStack = useRef<Omit<GoldJudgement, 'judgement'>[]>([]).current;

  function judgeNote(judgement: boolean | null): void {
    // A note cannot be judged before its text is on the screen.
    if (!note) return;
    const change = { noteId: current.id, from: current.judgement, judgement };
    if (judgement !== current.judgement) {
      submitJudgement(change);
      undoStack.push(change);
    }
    const next = [...cases.slice(position + 1), ...cases.slice(0, position)].find(
      (other) => other.judgement === null,
    );
    if (next && judgement !== null) updateAddress({ case: next.id });
  }
  function undoJudgement(): void {
    const change = undoStack.pop();
    const target = cases.find(({ id }) => id === change?.noteId);
    if (!change || !target) {
      showHint('Nothing to undo');
      return;
    }
    if (target.judgement !== change.from)
      submitJudgement({ noteId: target.id, from: target.judgement, judgement: change.from });
    updateAddress({ case: target.id });
  }
  const scrollNote = (pageCount: number): void =>
    articleRef.current?.scrollBy(0, 0.9 * pageCount * articleRef.current.clientHeight);
  useShortcuts({
    ...createMoveShortcuts((step) => updateAddress({ case: (cases[position + step] ?? current).id })),
    y: () => judgeNote(true),
    n: () => judgeNote(false),
    backspace: () => judgeNote(null),
    u: undoJudgement,
    'ctrl+z': undoJudgement,
    h: () => setHighlighted(!isHighlighted),
    pagedown: () => scrollNote(1),
    pageup: () => scrollNote(-1),
  });

  return (
    <main class="panes gold">
      <section class="list" aria-label="Sample" aria-busy={!isCurrent && !error}>
        <p class="progress">
          {formatInteger(cases.length - unjudgedCases.length)} of {formatInteger(cases.length)} judged
          <progress value={cases.length - unjudgedCases.length} max={cases.length} />
        </p>
        <ol>
          {cases.map(({ id, judgement }) => (
            <ListRow key={id} isCurrent={id === current.id} onClick={() => updateAddress({ case: id })}>
              <span class="term">
                <bdi>{id}</bdi>
                <JudgementTag judgement={judgement} />
              </span>
            </ListRow>
          ))}
        </ol>
      </section>
      <section class="details" aria-label="Note">
        <div class="details-header note">
          <h2>
            Note <bdi>{current.id}</bdi>
          </h2>
          <JudgementTag judgement={current.judgement} />
          {unjudgedCases.length === 0 && <small>Every note of the sample is judged.</small>}
          {note && !note.isComplete && <small>Only the start of this long note is shown.</small>}
        </div>
        <ErrorMessage text={error ?? editor.state.goldError} />
        <article key={current.id} ref={articleRef} dir={detectTextDirection(note?.segments.join('') ?? '')}>
          {note?.segments.map((segment, i) => (i % 2 === 0 ? segment : <mark key={i}>{segment}</mark>))}
        </article>
        <div class="correction">
          <p>
            Should this note be positive
            {sample.category && (
              <>
                {' '}
                for{' '}
                <b>
                  <PhraseText text={sample.category} />
                </b>
              </>
            )}
            ?
          </p>
          <div class="actions">
            <ActionButton shortcut="Y" variant="accept" disabled={!note} onClick={() => judgeNote(true)}>
              Yes
            </ActionButton>
            <ActionButton shortcut="N" variant="reject" disabled={!note} onClick={() => judgeNote(false)}>
              No
            </ActionButton>
            <ActionButton shortcut="U" disabled={undoStack.length === 0} onClick={undoJudgement}>
              Undo
            </ActionButton>
            <ActionButton shortcut="H" variant="subtle" onClick={() => setHighlighted(!isHighlighted)}>
              {isHighlighted ? 'Hide the terms' : 'Highlight the terms'}
            </ActionButton>
          </div>
        </div>
      </section>
      <Estimates sample={sample} />
    </main>
  );
}

export function GoldTab({ editor, address }: { editor: Editor; address: Address }): VNode {
  const { gold, goldError } = editor.state;
  if (gold) return <GoldPanes editor={editor} address={address} sample={gold} />;
  return (
    <main class="empty-state">
      <h2>Measure the labels against your own judgement</h2>
      <ErrorMessage text={goldError} />
      <p>
        Draw a sample with <code>lexitail mine sample NOTES --lexicon LEXICON -o review.csv</code>, and start
        the explorer with <code>--gold review.csv</code>. You then judge each note without seeing its label.
      </p>
    </main>
  );
}

import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { LexiconChange, PhraseList, ReviewedNote } from '../protocol.js';
import { ActionButton } from './components.js';
import { describeMention, detectTextDirection, quotePhrase } from './display-text.js';
import type { Editor } from './editor.js';
import { HighlightedNote } from './highlighted-note.js';
import { createListLookup, submitChange } from './lexicon-actions.js';
import { TriggerForm } from './rules.js';
import { useShortcuts } from './shortcuts.js';
import { extendByWord, type TextSpan } from './text-selection.js';

const MAX_PHRASE_LENGTH = 200;

function NoteHeader({ note, mentionIndex }: { note: ReviewedNote; mentionIndex: number }): VNode {
  const { id, label, mentions, decidingIndex, isComplete } = note;
  const mention = mentions.at(mentionIndex);
  return (
    <div class="details-header note">
      <h2>
        Note <bdi>{id}</bdi>
      </h2>
      <span class={`tag ${label}`}>{label}</span>
      <small>
        {mention &&
          mention.label !== label &&
          `because of ${decidingIndex >= 0 ? `mention ${decidingIndex + 1}` : 'another mention'}`}
        {!isComplete && ' Only a part of this long note is shown.'}
      </small>
      <p>
        {mention
          ? `Mention ${mentionIndex + 1} of ${mentions.length}: ${quotePhrase(mention.term)} is ${describeMention(mention)}`
          : 'No mention'}
      </p>
    </div>
  );
}

interface NoteViewProps {
  note: ReviewedNote;
  editor: Editor;
  category: string;
}

/** A labelled note, with the controls for correcting its label. Must be keyed by the note's id. */
export function NoteView({ note, editor, category }: NoteViewProps): VNode {
  const { text, mentions } = note;
  const [selectedIndex, setSelectedIndex] = useState<number>();
  const [selectedSpan, setSelectedSpan] = useState<TextSpan>();
  const [typedText, setTypedText] = useState<string>();
  const inputRef = useRef<HTMLInputElement>(null);
  // When the mentions change, the selection returns to the one that determines the label.
  useLayoutEffect(() => setSelectedIndex(undefined), [JSON.stringify(mentions)]);

  const mentionIndex = Math.min(selectedIndex ?? note.initialIndex, mentions.length - 1);
  const mention = mentions.at(mentionIndex);
  const span = selectedSpan ?? mention;
  const inputValue = typedText ?? (span ? text.slice(span.start, span.end).replace(/\s+/g, ' ') : '');
  const phrase = inputValue.trim();
  const canCorrect = phrase !== '' && phrase.length <= MAX_PHRASE_LENGTH;

  const selectSpan = (nextSpan?: TextSpan): void => {
    setSelectedSpan(nextSpan);
    setTypedText(undefined);
  };
  const replaceSelection = (nextSpan?: TextSpan): void => {
    getSelection()?.removeAllRanges();
    selectSpan(nextSpan);
  };
  const selectMention = (index: number): void => {
    setSelectedIndex((index + mentions.length) % Math.max(1, mentions.length));
    replaceSelection();
  };
  const extendSpan = (side: 'before' | 'after'): void =>
    span && replaceSelection(extendByWord(text, span, side));
  const submitCorrection = (change: LexiconChange): void => {
    // A typed phrase need not occur in this note.
    const noteId = typedText === undefined ? note.id : undefined;
    if (canCorrect) submitChange(change, { noteId }, () => replaceSelection());
  };
  const assignPhrase = (list: PhraseList): void => {
    const from = createListLookup(editor, category)(phrase);
    submitCorrection({ kind: 'assignPhrase', category, phrase, from, list });
  };
  useShortcuts({
    arrowright: () => selectMention(mentionIndex + 1),
    arrowleft: () => selectMention(mentionIndex - 1),
    ',': () => extendSpan('before'),
    '.': () => extendSpan('after'),
    e: () => inputRef.current?.focus(),
    a: () => assignPhrase('terms'),
    r: () => assignPhrase('irrelevant'),
    escape: () => replaceSelection(),
  });
  const canSubmit = canCorrect && (typedText !== undefined || selectedSpan !== undefined);

  return (
    <>
      <NoteHeader note={note} mentionIndex={mentionIndex} />
      <HighlightedNote
        text={text}
        mentions={mentions}
        currentIndex={mentionIndex}
        selectedSpan={selectedSpan}
        onSelectMention={selectMention}
        onSelectSpan={selectSpan}
      />
      <div class="correction">
        <p class="hint">To correct it, select words in the note, or widen the mention.</p>
        <div class="actions">
          <input
            ref={inputRef}
            aria-label="Phrase"
            dir={detectTextDirection(inputValue)}
            value={inputValue}
            maxLength={MAX_PHRASE_LENGTH}
            autocomplete="off"
            onInput={({ currentTarget }) => setTypedText(currentTarget.value)}
            onKeyDown={({ key, currentTarget }) => ['Enter', 'Escape'].includes(key) && currentTarget.blur()}
          />
          <ActionButton
            shortcut=","
            variant="repeatable"
            disabled={!span}
            onClick={() => extendSpan('before')}
          >
            Word before
          </ActionButton>
          <ActionButton
            shortcut="."
            variant="repeatable"
            disabled={!span}
            onClick={() => extendSpan('after')}
          >
            Word after
          </ActionButton>
        </div>
        <div class="actions">
          <ActionButton
            shortcut="R"
            variant="reject"
            disabled={!canSubmit}
            onClick={() => assignPhrase('irrelevant')}
          >
            Irrelevant
          </ActionButton>
          <ActionButton
            shortcut="A"
            variant="accept"
            disabled={!canSubmit}
            onClick={() => assignPhrase('terms')}
          >
            Term
          </ActionButton>
          <TriggerForm
            category={category}
            disabled={!canSubmit}
            onSubmit={(trigger) =>
              submitCorrection({ kind: 'setTrigger', ...trigger, phrase, present: true })
            }
          />
        </div>
      </div>
    </>
  );
}

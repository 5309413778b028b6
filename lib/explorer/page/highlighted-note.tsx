import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Mention } from '../protocol.js';
import { describeMention, detectTextDirection } from './display-text.js';
import { createSpanRange, readSelectedSpan, snapToWords, type TextSpan } from './text-selection.js';

interface HighlightedNoteProps {
  text: string;
  mentions: Mention[];
  /** The index in `mentions` of the selected mention. */
  currentIndex: number;
  /** The text selected for a correction. */
  selectedSpan?: TextSpan;
  onSelectMention(index: number): void;
  onSelectSpan(span?: TextSpan): void;
}

/**
 * Highlights the mentions and triggers in `text`. Spans can overlap, so the text is split at every span
 * boundary.
 */
export function HighlightedNote({
  text,
  mentions,
  currentIndex,
  selectedSpan,
  onSelectMention,
  onSelectSpan,
}: HighlightedNoteProps): VNode {
  const articleRef = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const [container, mark] = [
      articleRef.current,
      articleRef.current?.querySelector<HTMLElement>('.current'),
    ];
    if (!container || !mark) return;
    // Scrolls only if the mention is out of view, because the user may be starting a selection on it.
    const top = mark.offsetTop - container.scrollTop;
    if (top < 0 || top + mark.offsetHeight > container.clientHeight)
      container.scrollTop = mark.offsetTop - container.clientHeight / 2;
  }, [currentIndex]);

  useLayoutEffect(() => {
    const handleSelectionChange = (): void => {
      const span = articleRef.current && readSelectedSpan(articleRef.current);
      if (span) onSelectSpan(snapToWords(text, span));
    };
    document.addEventListener('selectionchange', handleSelectionChange);
    return () => document.removeEventListener('selectionchange', handleSelectionChange);
  });

  // A CSS highlight leaves the DOM unchanged, so the browser's selection remains and can be copied.
  useLayoutEffect(() => {
    if (selectedSpan && articleRef.current)
      CSS.highlights.set('phrase', new Highlight(createSpanRange(articleRef.current, selectedSpan)));
    return () => CSS.highlights.delete('phrase');
  });

  const triggers = mentions.flatMap((mention) => mention.triggers);
  const spanOffsets = [...mentions, ...triggers].flatMap(({ start, end }) => [start, end]);
  const boundaries = [...new Set([0, text.length, ...spanOffsets])]
    .filter((offset) => offset >= 0 && offset <= text.length)
    .sort((a, b) => a - b);
  const segments = boundaries.slice(0, -1).map((offset, i) => {
    const containsOffset = ({ start, end }: TextSpan): boolean => start <= offset && offset < end;
    const segment = text.slice(offset, boundaries[i + 1]);
    const index = mentions.findIndex(containsOffset);
    if (index === -1)
      return (
        <span key={offset} class={triggers.some(containsOffset) ? 'trigger' : undefined}>
          {segment}
        </span>
      );
    return (
      <mark
        key={offset}
        class={`${mentions[index].label} ${index === currentIndex ? 'current' : ''}`}
        title={describeMention(mentions[index])}
        onPointerDown={() => onSelectMention(index)}
      >
        {segment}
      </mark>
    );
  });
  return (
    <article ref={articleRef} dir={detectTextDirection(text)}>
      {segments}
    </article>
  );
}

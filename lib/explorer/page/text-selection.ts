// Conversions between DOM ranges and offsets in a note's text.

export interface TextSpan {
  start: number;
  end: number;
}

/** A trailing plus sign belongs to the word, as in "HER2+". */
const WORD = /[\p{L}\p{N}](?:[\p{L}\p{M}\p{N}]|['’׳״](?=\p{L})|(?<=[א-ת])"(?=[א-ת])|(?<=\d)\.(?=\d))*\+*/gu;
const MAX_WORD_LENGTH = 80;

/** Returns the words that overlap `span` or are within MAX_WORD_LENGTH of it. */
function listNearbyWords(text: string, { start, end }: TextSpan): TextSpan[] {
  const offset = Math.max(0, start - MAX_WORD_LENGTH);
  return Array.from(text.slice(offset, end + MAX_WORD_LENGTH).matchAll(WORD), ({ 0: word, index }) => ({
    start: offset + index,
    end: offset + index + word.length,
  }));
}

/** Returns the span of the whole words that `span` overlaps, or undefined if it overlaps none. */
export function snapToWords(text: string, span: TextSpan): TextSpan | undefined {
  const words = listNearbyWords(text, span).filter(({ start, end }) => start < span.end && end > span.start);
  if (words.length === 0) return undefined;
  const { end } = words[words.length - 1];
  // A trailing hyphen is more often punctuation than a sign, so it is kept only if it is selected.
  const hasMinusSign = span.end > end && /^[-−](?![-\p{L}\p{N}])/u.test(text.slice(end, end + 2));
  return { start: words[0].start, end: end + Number(hasMinusSign) };
}

export function extendByWord(text: string, span: TextSpan, side: 'before' | 'after'): TextSpan {
  const words = listNearbyWords(text, span);
  return side === 'before'
    ? { ...span, start: words.findLast(({ start }) => start < span.start)?.start ?? span.start }
    : { ...span, end: words.find(({ end }) => end > span.end)?.end ?? span.end };
}

/** Returns the part of the browser's selection that is inside `element`, if the selection starts there. */
export function readSelectedSpan(element: Element): TextSpan | undefined {
  const selection = getSelection();
  if (!selection || selection.isCollapsed || !element.contains(selection.anchorNode)) return undefined;
  const getOffset = (node: Node, offset: number): number => {
    const range = new Range();
    range.selectNodeContents(element);
    const position = range.comparePoint(node, offset);
    if (position === 0) range.setEnd(node, offset);
    return position < 0 ? 0 : range.toString().length;
  };
  const { startContainer, startOffset, endContainer, endOffset } = selection.getRangeAt(0);
  return { start: getOffset(startContainer, startOffset), end: getOffset(endContainer, endOffset) };
}

export function createSpanRange(element: Element, { start, end }: TextSpan): Range {
  const range = new Range();
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  for (let offset = 0; offset < end && walker.nextNode();) {
    const node = walker.currentNode as Text;
    if (start >= offset && start < offset + node.length) range.setStart(node, start - offset);
    if (end <= offset + node.length) range.setEnd(node, end - offset);
    offset += node.length;
  }
  return range;
}

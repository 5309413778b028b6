import { compile } from 'html-to-text';

/** The elements that browsers display on lines or in boxes of their own. */
const BLOCK_ELEMENTS = `address article aside blockquote button caption center dd details dialog dir div dl dt
  fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li listing main menu nav ol
  optgroup option search section select summary table tbody td textarea tfoot th thead tr ul xmp`.split(
  /\s+/,
);

/** Outputs only the words: no capitals for headings, no numbers for lists, no URLs for links. */
const convertHtml = compile({
  wordwrap: false,
  limits: { maxInputLength: Number.POSITIVE_INFINITY },
  // A note may be a concatenation of documents and fragments, so text outside `body` counts.
  baseElements: { selectors: [] },
  selectors: [
    ...BLOCK_ELEMENTS.map((selector) => ({
      selector,
      format: 'block',
      options: { leadingLineBreaks: 1, trailingLineBreaks: 1 },
    })),
    { selector: 'a', format: 'inline' },
    ...['img', 'head', 'title', 'template'].map((selector) => ({ selector, format: 'skip' })),
  ],
});

/** Conversion is synchronous, and its time grows with the square of the depth. */
const MAX_TAG_COUNT = 100_000;

/** Returns undefined for HTML that is too large or too deeply nested to convert. */
export function decodeHtml(html: string): string | undefined {
  if (html.split('<', MAX_TAG_COUNT + 2).length > MAX_TAG_COUNT + 1) return undefined;
  try {
    // A plain note in a column of HTML keeps its line breaks, which delimit section headers.
    return convertHtml(/<[a-z][^<>]*>/i.test(html) ? html : html.replace(/\r\n?|\n/g, '<br>'));
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

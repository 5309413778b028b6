// The markup languages that a note's text may be written in.

/** Returns the plain text, or undefined if the note exceeds the decoder's limits. */
type Decode = (text: string) => string | undefined;

interface Markup {
  /** Decoders load when they are first needed. */
  loadDecoder(): Promise<Decode>;
  /** For messages. */
  description: string;
  /** Matches each occurrence of the markup in a note that does not declare its format. */
  marker: RegExp;
}

/** In order of detection: RTF and HL7 contain sequences that also match `escaped`. */
export const MARKUPS = {
  html: {
    loadDecoder: async () => (await import('./html.js')).decodeHtml,
    description: 'HTML markup',
    marker:
      /<(?:br|p|div|span|b|i|u|strong|em|font|table|tr|td|ul|ol|li|h[1-6])(?:\s+[\w-]+=[^<>]{0,500})?\s*\/?>|&(?:nbsp|amp|lt|gt|quot|#\d+|#x[\da-f]+);/gi,
  },
  rtf: {
    loadDecoder: async () => (await import('./rtf.js')).decodeRtf,
    description: 'RTF control words',
    marker: /\\(?:pard?|fs\d+)(?![a-zA-Z])/g,
  },
  hl7: {
    loadDecoder: async () => (await import('./escapes.js')).decodeHl7,
    description: 'HL7 v2 escape sequences',
    marker: /\\(?:\.br|\.sp ?\d*|X0[AD](?:0A)?|[FSTRE])\\/g,
  },
  escaped: {
    loadDecoder: async () => (await import('./escapes.js')).decodeBackslashEscapes,
    description: 'line breaks written as \\n',
    // A sequence counts only if no real line break precedes the next sequence or the end of the note.
    // Windows paths and file names are excluded.
    marker:
      /\\n(?<!(?:\b[A-Z]:\\[^nr]|\\\\)\S{0,200})(?![\w-]{0,100}\.[a-z]{3,4}\b)(?=[^\n]{0,2000}?(?:\\n|\n?$))/g,
  },
} satisfies Record<string, Markup>;

export type MarkupName = keyof typeof MARKUPS;
export type TextFormat = MarkupName | 'plain';
export const MARKUP_NAMES = Object.keys(MARKUPS) as MarkupName[];
export const TEXT_FORMATS: TextFormat[] = [...MARKUP_NAMES, 'plain'];

/** How much of a note's start is searched for a declaration. */
export const DECLARATION_LENGTH = 256;
const DECLARATION = /^\s*(?:(?<rtf>\{\\rtf)|(?:<\?xml[^>]*>\s*)?<(?:!doctype\s+html|html)[\s>])/i;

/** Returns the format that the start of `text` declares, if any. */
export function getDeclaredFormat(text: string): MarkupName | undefined {
  const match = DECLARATION.exec(text.slice(0, DECLARATION_LENGTH));
  return match ? (match.groups?.rtf ? 'rtf' : 'html') : undefined;
}

const decoders = new Map<MarkupName, Decode>();

/** Returns the plain text of a note. Its own declaration overrides `textFormat`, unless that is `plain`. */
export async function decodeNote(text: string, textFormat?: TextFormat): Promise<string | undefined> {
  if (textFormat === 'plain') return text;
  const format = getDeclaredFormat(text) ?? textFormat;
  if (!format) return text;
  const decode = decoders.get(format) ?? (await MARKUPS[format].loadDecoder());
  decoders.set(format, decode);
  return decode(text);
}

// Decoders for text whose line breaks and delimiters are written as backslash sequences.

import { isUtf8 } from 'node:buffer';

/** `\H\` and `\N\` switch highlighting on and off. */
const HL7_CHARACTERS: Record<string, string> = {
  F: '|',
  S: '^',
  T: '&',
  R: '~',
  E: '\\',
  P: '#',
  H: '',
  N: '',
};
const HL7_SEQUENCE = /\\(?:([FSTREPHN])|X((?:[\da-fA-F]{2})+)|\.(br|sp|ce|fi|nf|in|ti|sk) ?[+-]?\d*)\\/g;

/** Decodes the escape sequences of HL7 v2 formatted text, with the default delimiters. */
export function decodeHl7(text: string): string {
  return text.replace(HL7_SEQUENCE, (_, character?: string, hex?: string, command?: string) => {
    if (character) return HL7_CHARACTERS[character];
    if (!hex) return command === 'br' || command === 'sp' || command === 'ce' ? '\n' : ' ';
    const bytes = Buffer.from(hex, 'hex');
    return bytes.toString(isUtf8(bytes) ? 'utf8' : 'latin1');
  });
}

const CONTROL_CHARACTERS: Record<string, string | undefined> = {
  n: '\n',
  r: '\r',
  t: '\t',
  f: '\f',
  v: '\v',
};

/** Decodes the escape sequences of string literals. Any other backslash is kept. */
export function decodeBackslashEscapes(text: string): string {
  return text
    .replace(/\\(?:([nrtfv\\"'/])|u([\da-fA-F]{4}))/g, (_, character: string, hex?: string) =>
      hex ? String.fromCharCode(Number.parseInt(hex, 16)) : (CONTROL_CHARACTERS[character] ?? character),
    )
    .toWellFormed();
}

// Extracts the visible text of an RTF document.

import * as iconv from 'iconv-lite';

/** Captures a control word and its parameter, a hexadecimal byte, a control symbol, a brace, or text. */
const TOKEN = /\\([a-zA-Z]+)(-?\d+)? ?|\\'([\da-fA-F]{2})|\\(.)|([{}])|([^\\{}\r\n]+)/gs;

/** Destinations that hold no body text, and need not be marked with `\*`. */
const IGNORED_DESTINATIONS = new Set(
  `colortbl filetbl fldinst fonttbl info listoverridetable listtable listtext nonshppict objdata pict pntext revtbl
  stylesheet tc xe`.split(/\s+/),
);

/** The text of control words and control symbols. */
const REPLACEMENTS = new Map([
  ...'par line row nestrow page sect column footnote \n \r'.split(' ').map((name) => [name, '\n'] as const),
  ...['tab', 'cell', 'nestcell'].map((name) => [name, '\t'] as const),
  ...['emspace', 'enspace', 'qmspace', '~'].map((name) => [name, ' '] as const),
  ...['\\', '{', '}'].map((name) => [name, name] as const),
  ...Object.entries({
    _: '-',
    bullet: '•',
    emdash: '—',
    endash: '–',
    lquote: '‘',
    rquote: '’',
    ldblquote: '“',
    rdblquote: '”',
  }),
]);

/** Code pages by the parameter of `\fcharset`. */
const FONT_CODE_PAGES: Record<number, number | undefined> = {
  77: 10000,
  128: 932,
  129: 949,
  134: 936,
  136: 950,
  161: 1253,
  162: 1254,
  163: 1258,
  177: 1255,
  178: 1256,
  186: 1257,
  204: 1251,
  222: 874,
  238: 1250,
};

/** The properties that the end of a group restores. */
interface GroupState {
  isIgnored: boolean;
  isHidden: boolean;
  isDeleted: boolean;
  /** The number of fallback characters that follow each `\u`. */
  fallbackLength: number;
  font: number | undefined;
}

class RtfDecoder {
  readonly #parts: string[] = [];
  readonly #outerStates: GroupState[] = [];
  readonly #codePagesByFont = new Map<number | undefined, number | undefined>();
  #state: GroupState = {
    isIgnored: false,
    isHidden: false,
    isDeleted: false,
    fallbackLength: 1,
    font: undefined,
  };
  #defaultFont: number | undefined;
  #defaultCodePage = 1252;
  /** Consecutive `\'hh` bytes, which are decoded together because a character may have two. */
  #pendingBytes: number[] = [];
  #remainingFallbackLength = 0;

  decodeDocument(rtf: string): string {
    const pattern = new RegExp(TOKEN);
    for (let match = pattern.exec(rtf); match; match = pattern.exec(rtf)) {
      const [, word, parameter, hexByte, symbol, brace, text] = match;
      if (hexByte) {
        if (this.#skipFallback(1) === 0) this.#pendingBytes.push(Number.parseInt(hexByte, 16));
        continue;
      }
      this.#flushBytes();
      if (text) this.#appendText(text.slice(this.#skipFallback(text.length)));
      else if (brace) this.#applyBrace(brace);
      else if (word === 'bin') pattern.lastIndex += Math.max(0, Number(parameter ?? 0));
      else if (this.#skipFallback(1) === 0) this.#applyControl(word ?? symbol, Number(parameter ?? 1));
    }
    this.#flushBytes();
    return this.#parts.join('').toWellFormed();
  }

  /** Returns how many of the next `length` characters are the fallback of a `\u`. */
  #skipFallback(length: number): number {
    const skippedLength = Math.min(length, this.#remainingFallbackLength);
    this.#remainingFallbackLength -= skippedLength;
    return skippedLength;
  }

  #appendText(text: string): void {
    const { isIgnored, isHidden, isDeleted } = this.#state;
    if (!isIgnored && !isHidden && !isDeleted) this.#parts.push(text);
  }

  #flushBytes(): void {
    if (this.#pendingBytes.length === 0) return;
    const codePage =
      this.#codePagesByFont.get(this.#state.font ?? this.#defaultFont) ?? this.#defaultCodePage;
    const encoding = codePage === 10000 ? 'macintosh' : codePage === 65001 ? 'utf-8' : `cp${codePage}`;
    this.#appendText(
      iconv.decode(Buffer.from(this.#pendingBytes), iconv.encodingExists(encoding) ? encoding : 'cp1252'),
    );
    this.#pendingBytes = [];
  }

  #applyBrace(brace: string): void {
    this.#remainingFallbackLength = 0;
    if (brace === '{') this.#outerStates.push({ ...this.#state });
    else this.#state = this.#outerStates.pop() ?? this.#state;
  }

  #applyControl(name: string, parameter: number): void {
    const state = this.#state;
    if (name === '*' || IGNORED_DESTINATIONS.has(name) || /^(header|footer)[lrf]?$/.test(name)) {
      state.isIgnored = true;
    } else if (name === 'u') {
      this.#appendText(String.fromCharCode(parameter));
      this.#remainingFallbackLength = state.fallbackLength;
    } else if (name === 'uc') state.fallbackLength = Math.max(0, parameter);
    else if (name === 'v') state.isHidden = parameter !== 0;
    else if (name === 'deleted') state.isDeleted = parameter !== 0;
    else if (name === 'plain') Object.assign(state, { isHidden: false, isDeleted: false, font: undefined });
    else if (name === 'f') state.font = parameter;
    else if (name === 'deff') this.#defaultFont = parameter;
    else if (name === 'fcharset') this.#codePagesByFont.set(state.font, FONT_CODE_PAGES[parameter]);
    else if (name === 'ansicpg') this.#defaultCodePage = parameter;
    else this.#appendText(REPLACEMENTS.get(name) ?? '');
  }
}

/** Omits hidden text, tracked deletions, page headers and page footers. */
export function decodeRtf(rtf: string): string {
  // A plain note in a column of RTF has no control words, and its line breaks are significant.
  return /\\[a-z']/.test(rtf) ? new RtfDecoder().decodeDocument(rtf) : rtf;
}

// Realistic replacements. Each is a keyed hash of the patient and the original, so no table is stored.

import { createHmac } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { foldCase } from '../runtime/fold-case.js';
import { copyCase, DateShifter } from './shift-date.js';
import { findStandardType } from './types.js';

/** A shift of under a month, or of nearly a year, would leave some partial dates unchanged. */
const MIN_SHIFT_DAYS = 32;
const MAX_SHIFT_DAYS = 333;
/** The lists are in order of frequency, and surrogates come from their start. */
const MAX_CHOICE_COUNT = 1000;
const NAME_WORD_PATTERN = /\p{L}[\p{L}\p{M}]*(?:['’](?!s\b)\p{L}+)?|\p{N}+/gu;
/** Words of a place or facility that say nothing about which one it is. */
const GENERIC_WORDS =
  `hospital hosp medical med center centre ctr clinic health healthcare system general memorial
  regional community university of the and for at care nursing home rehab rehabilitation pharmacy institute group
  associates family children women s st saint street avenue ave road rd drive dr lane ln boulevard blvd court ct way
  apt suite unit po box county north south east west nd th`.split(/\s+/);
const PLACE_WORD = `(?!(?:${GENERIC_WORDS.join('|')})(?![\\p{L}\\p{M}]))\\p{L}[\\p{L}\\p{M}]*(?![\\p{L}\\p{M}\\p{N}])`;
const PLACE_CODE = '\\d+(?=(?:st|nd|rd|th)\\b)|\\p{L}*\\p{N}[\\p{L}\\p{N}]*';
const PLACE_PART_PATTERN = new RegExp(
  `${PLACE_CODE}|(?<![\\p{L}\\p{M}\\p{N}])${PLACE_WORD}(?:[ -]${PLACE_WORD})*`,
  'giu',
);
const NAME_PARTICLE_PATTERN = /^(van|von|der|den|de|del|la|bin|Jr|Sr|II|III)$/;

interface SurrogateLists {
  female: string[];
  male: string[];
  surnames: string[];
  cities: string[];
  /** By first name in lower case: the list of its gender. */
  listsByName: Map<string, string[]>;
}

let cachedLists: SurrogateLists | undefined;

function loadLists(): SurrogateLists {
  if (cachedLists) return cachedLists;
  const lines = readFileSync(new URL('../../data/deid/surrogates.txt', import.meta.url), 'utf8').split(
    /\r?\n/,
  );
  const [female, male, surnames, cities] = lines.map((line) => line.split(','));
  const entries = [female, male].flatMap((list) => list.map((name) => [name.toLowerCase(), list] as const));
  cachedLists = { female, male, surnames, cities, listsByName: new Map(entries) };
  return cachedLists;
}

/** Generates the surrogates of one note. */
export class SurrogateGenerator {
  readonly #patientKey: Buffer;
  readonly #dates: DateShifter;
  readonly #hashesByValue = new Map<string, Buffer>();

  constructor(key: Uint8Array, patient: string, dayFirst: boolean) {
    this.#patientKey = createHmac('sha256', key).update(patient).digest();
    const dayCount = MIN_SHIFT_DAYS + this.#drawIndex('date offset', MAX_SHIFT_DAYS - MIN_SHIFT_DAYS + 1);
    this.#dates = new DateShifter(-dayCount, dayFirst);
  }

  /** Returns undefined if there is no realistic replacement that differs from `original`. */
  createSurrogate(type: string, original: string): string | undefined {
    const surrogate = this.#replaceValue(type, original);
    return surrogate === original ? undefined : surrogate;
  }

  #replaceValue(type: string, original: string): string | undefined {
    switch (findStandardType(type)) {
      case 'NAME':
        return original.replace(NAME_WORD_PATTERN, (word, offset) =>
          /^['’]s$/i.test(original.slice(Math.max(0, offset - 1), offset + word.length))
            ? word
            : this.#replaceName(word),
        );
      case 'FACILITY':
      case 'LOCATION':
        return original.replace(PLACE_PART_PATTERN, (part, offset) => {
          const isStateCode = /^, [A-Z]{2}$/.test(original.slice(offset - 2, offset + part.length));
          if (isStateCode) return part;
          return /\p{N}|^.{1,2}$/u.test(part)
            ? this.#replaceCode(part)
            : this.#pickWord(loadLists().cities, part);
        });
      case 'DATE':
        return this.#dates.shiftDate(original);
      case 'AGE':
        return /^[1-8]?\d\b/.test(original) ? undefined : '90+';
      case 'PHONE':
        return this.#replaceCode(original, /\p{N}/gu);
      case 'ID':
        return this.#replaceCode(original);
      case 'EMAIL':
        return `${this.#pickWord(loadLists().surnames, original).toLowerCase()}@example.org`;
      case 'URL':
        return `https://example.org/${this.#hashValue(foldCase(original)).toString('hex', 0, 4)}`;
      case 'IP':
        return `10.${this.#hashValue(original).subarray(0, 3).join('.')}`;
      default:
        return undefined;
    }
  }

  #hashValue(value: string): Buffer {
    return this.#hashesByValue.getOrInsertComputed(value, () =>
      createHmac('sha512', this.#patientKey).update(value).digest(),
    );
  }

  #drawIndex(value: string, count: number): number {
    return this.#hashValue(value).readUInt32LE() % count;
  }

  #pickWord(list: string[], original: string): string {
    const folded = foldCase(original);
    const index = this.#drawIndex(folded, Math.min(list.length, MAX_CHOICE_COUNT) - 1);
    return copyCase(original, list[list[index].toLowerCase() === folded ? index + 1 : index]);
  }

  /** Each word is replaced on its own, so that "Ann Lee" and "Ms. Lee" stay consistent. */
  #replaceName(word: string): string {
    if (NAME_PARTICLE_PATTERN.test(word)) return word;
    if (word.length === 1 || /^\p{N}/u.test(word)) return this.#replaceCode(word);
    const { listsByName, surnames } = loadLists();
    return this.#pickWord(listsByName.get(foldCase(word)) ?? surnames, word);
  }

  /** Keeps the separators and the kind of each character. The result does not depend on the separators. */
  #replaceCode(code: string, characterPattern = /[\p{L}\p{N}]\p{M}*/gu): string {
    const bytes = this.#hashValue(foldCase(code).replace(/[^\p{L}\p{N}]/gu, ''));
    let index = 0;
    return code.replace(characterPattern, (character) => {
      const isFirst = index === 0;
      const random = bytes.readUInt16LE((2 * index++) % bytes.length);
      const alphabet = /\p{N}/u.test(character)
        ? '0123456789'.slice(isFirst ? 1 : 0)
        : 'abcdefghijklmnopqrstuvwxyz';
      // The first character always changes, so that the code does.
      const choices = isFirst ? alphabet.replace(foldCase(character), '') : alphabet;
      return copyCase(character, choices[random % choices.length]);
    });
  }
}

// Inserts the held-out identifiers into real notes.

import { createRandom } from '../../../dist/runtime/random.js';
import { parseMarkedText } from '../../deid/support.ts';
import { CITIES, FIRST_NAMES, SURNAMES, VALUE_FORMS } from './held-out.ts';

const SENTENCES_PER_NOTE = 4;
const CASE_CONVERTERS = {
  mixed: (text) => text,
  upper: (text) => text.toUpperCase(),
  lower: (text) => text.toLowerCase(),
};
export const LETTER_CASES = Object.keys(CASE_CONVERTERS);

export function convertCase({ text, spans }, letterCase) {
  return { text: CASE_CONVERTERS[letterCase](text), spans };
}

export class IdentifierInserter {
  #random = createRandom(1);

  pickItem(items) {
    return items[Math.floor(this.#random() * items.length)];
  }

  /** Returns `form` with a value in each slot, still marked. */
  fillForm(form) {
    const lists = {
      first: FIRST_NAMES,
      last: SURNAMES,
      city: CITIES,
      initial: 'BCDEFGHJKLMNPRSTW',
      digit: '123456789',
    };
    return form.replace(/(?<=\{\w+:)\w+/g, (name) =>
      this.pickItem(VALUE_FORMS[name]).replace(/<(\w+)>|#/g, (_, list) =>
        this.pickItem(lists[list] ?? '0123456789'),
      ),
    );
  }

  /** Inserts filled `forms` between the sentences of `text`. */
  insertSentences(text, forms) {
    const sentences = text.split(/(?<=[a-z]{3}\.\s)/);
    for (let i = 0; i < SENTENCES_PER_NOTE; i++)
      sentences.splice(
        Math.floor(this.#random() * sentences.length),
        0,
        `${this.fillForm(this.pickItem(forms))} `,
      );
    return parseMarkedText(sentences.join(''));
  }
}

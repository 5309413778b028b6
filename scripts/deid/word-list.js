// Builds the model's word list. native/deid/word_classes.h defines the bits.

import { loadNative } from '../../dist/deid/native.js';

/** The values of `Keyword`, from 1. */
const KEYWORD_RULES =
  `month ambiguousMonth otherMonth unit idLabel weakIdLabel phoneLabel title credential role
  relative facilityHead facilityModifier facilityName streetHead eponymHead department country weekday holiday
  placePart organization`.split(/\s+/);
const FIELD_SHIFTS = {
  dictionary: 0,
  firstName: 3,
  surname: 5,
  place: 7,
  clinical: 9,
  state: 11,
  functionWord: 12,
  keyword: 13,
};
/** The rules of each clinical kind, from 1. */
const CLINICAL_RULES = [
  ['abbreviation', 'anatomy', 'latin', 'condition', 'organism', 'species', 'procedure', 'analyte'],
  ['brand', 'generic', 'product'],
  ['diseaseEponym', 'signEponym', 'scoreEponym', 'deviceEponym', 'anatomyEponym', 'eponymPhrase'],
];

export function buildWordList(lists, rules) {
  const fieldsByPhrase = new Map();
  /** The first value that a phrase gets for a field is kept. */
  function addPhrases(phrases, field, value) {
    for (const phrase of phrases) {
      const key = phrase.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();
      fieldsByPhrase.getOrInsert(key, {})[field] ??= value;
    }
  }
  const listCities = (cities, minPopulation) =>
    cities
      .filter(({ population }) => population >= minPopulation)
      .map(({ name }) => name.replace(/^The /, ''));

  for (const [i, words] of lists.dictionary.entries()) addPhrases(words, 'dictionary', i + 1);
  addPhrases([...lists.femaleNames.slice(0, 500), ...lists.maleNames.slice(0, 400)], 'firstName', 1);
  addPhrases([...lists.femaleNames.slice(0, 2500), ...lists.maleNames], 'firstName', 2);
  addPhrases([...lists.femaleNames, ...lists.otherFirstNames], 'firstName', 3);
  addPhrases(lists.surnames.slice(0, 1000), 'surname', 1);
  addPhrases(lists.surnames.slice(0, 15_000), 'surname', 2);
  addPhrases([...lists.surnames, ...lists.otherSurnames], 'surname', 3);
  addPhrases([...rules.get('district'), ...listCities(lists.usCities, 100_000)], 'place', 1);
  addPhrases([...listCities(lists.usCities, 15_000), ...listCities(lists.otherCities, 500_000)], 'place', 2);
  addPhrases([...listCities(lists.usCities, 0), ...listCities(lists.otherCities, 0)], 'place', 3);
  for (const [i, names] of CLINICAL_RULES.entries()) {
    const phrases = names.flatMap((name) => rules.get(name));
    addPhrases(phrases, 'clinical', i + 1);
  }
  addPhrases([...rules.get('state'), ...rules.get('stateCode')], 'state', 1);
  addPhrases(rules.get('functionWord'), 'functionWord', 1);
  for (const [i, name] of KEYWORD_RULES.entries()) addPhrases(rules.get(name), 'keyword', i + 1);
  addPhrases(rules.get('nationality'), 'keyword', KEYWORD_RULES.indexOf('country') + 1);

  const classes = Uint32Array.from(fieldsByPhrase.values(), (fields) =>
    Object.entries(fields).reduce((bits, [field, value]) => bits | (value << FIELD_SHIFTS[field]), 0),
  );
  return loadNative().encodeWordList(Buffer.from([...fieldsByPhrase.keys()].join('\n')), classes);
}

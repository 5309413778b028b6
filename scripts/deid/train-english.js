// Writes data/deid. data/README.md gives the sources and the command.

import { writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { Deidentifier } from '../../dist/deid/deidentifier.js';
import { writeDeidentifier } from '../../dist/deid/file.js';
import { trainTagger } from '../../dist/deid/train.js';
import { IDENTIFIER_TYPES, PATTERN_TYPES } from '../../dist/deid/types.js';
import { Task } from '../../dist/runtime/task.js';
import * as heldOut from '../../test/conformance/deid/held-out.ts';
import { readRules } from './grammar.js';
import { loadPublicLists } from './public-lists.js';
import { generateNotes } from './synthetic-notes.js';
import { buildWordList } from './word-list.js';

const NOTE_COUNT = 80_000;
const SETTINGS = {
  epochs: 3,
  runs: 2,
  missCost: 2,
  maxFeatureCount: 70_000,
  seed: 1,
  threads: availableParallelism(),
};
/** The other types are found by their patterns alone. */
const TAGGER_TYPES = IDENTIFIER_TYPES.slice(0, IDENTIFIER_TYPES.indexOf('EMAIL'));
const SURROGATE_COUNT = 1000;

/** Returns a line for each list: female names, male names, surnames and cities. */
function formatSurrogateLists({ femaleNames, maleNames, surnames, usCities }) {
  // A name of both lists belongs to the one in which it ranks higher, and a frequent surname to neither.
  const computeRank = (names, name) => (names.includes(name) ? names.indexOf(name) / names.length : 2);
  const frequentSurnames = surnames.slice(0, SURROGATE_COUNT);
  const selectNames = (names, others) =>
    names.filter(
      (name, i) =>
        computeRank(names, name) <= computeRank(others, name) &&
        (i < 200 || !frequentSurnames.includes(name)),
    );
  const cities = [...new Set(usCities.map(({ name }) => name))].filter((name) => /^\w+$/.test(name));
  const lists = [
    selectNames(femaleNames, maleNames),
    selectNames(maleNames, femaleNames),
    frequentSurnames,
    cities.slice(0, SURROGATE_COUNT),
  ];
  return lists.map((list) => `${list.join(',')}\n`).join('');
}

const lists = loadPublicLists(process.argv[2]);
const rules = readRules();
const words = buildWordList(lists, rules);
const excludedNames = new Set(
  [...heldOut.FIRST_NAMES, ...heldOut.SURNAMES, ...heldOut.CITIES].map((name) => name.toLowerCase()),
);
const notes = generateNotes({ lists, rules, excludedNames, count: NOTE_COUNT, seed: 1 });
const { weights, featureCount } = await trainTagger(
  new Task({}),
  notes,
  { types: TAGGER_TYPES, words },
  SETTINGS,
);
using model = new Deidentifier({
  language: 'en',
  types: [...IDENTIFIER_TYPES],
  patterns: PATTERN_TYPES,
  knownTypes: ['NAME', 'ID'],
  words,
  weights,
});
await writeDeidentifier(new URL('../../data/deid/english.model', import.meta.url), model);
writeFileSync(new URL('../../data/deid/surrogates.txt', import.meta.url), formatSurrogateLists(lists));
console.log(`${featureCount} features; ${words.length} bytes of words and ${weights.length} of weights`);

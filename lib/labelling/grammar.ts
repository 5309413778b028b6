// The form of a language's rules. Every string is a pattern in the syntax of lib/lexicon/pattern.ts.

import type { Context } from '../lexicon/lexicon.js';

/** In the order of `Role` in native/labelling/rules.h. A lexicon's triggers can use the four in TRIGGER_KINDS. */
export const TRIGGER_ROLES = [
  /** The scope is the following words, and continues through an enumeration. */
  'before',
  /** The scope is the next few words, up to a comma. */
  'near',
  /** The scope is the next word. */
  'next',
  /** The scope is the preceding noun phrase or series. */
  'after',
  /** The scope is the previous word. */
  'previous',
  /** Applies when it is the whole value of a form's field. The scope is the field's name or question. */
  'answers',
  /** Contains a trigger or a boundary, but is not one. */
  'pseudo',
  /** Ends a scope. */
  'terminators',
  /** Starts a clause. Ends a scope that has a content word: "no fever, has cough", but not "no c/o cough". */
  'clauses',
  /** Starts an affirmed item. Ends a scope unless "or" follows: "no murmur, mild edema". */
  'items',
  /** After a content word, suspends a scope until the next item: "no trigger for the migraine". */
  'adjuncts',
] as const;
export type TriggerRole = (typeof TRIGGER_ROLES)[number];

/** In the order of `WordClass` in native/labelling/token.h. A class holds the single words of its pattern. */
export const WORD_CLASSES = [
  'and',
  'or',
  /** Cannot end a statement. */
  'connectives',
  'prepositions',
  /** Names nothing that a trigger could be about: an auxiliary, an adverb, or a noun such as "evidence". */
  'light',
  'finiteVerbs',
  'singularVerbs',
  /** Forms another word when a hyphen follows it, as in "pre-diabetes". */
  'boundPrefixes',
  /** Does not start a sentence after an initial, as in "E. Coli". */
  'continuations',
  /** The options of a form. */
  'yes',
  'no',
  'unknown',
  /** May occur between a measure's name and its value. */
  'fillers',
  /** The number after it is a date. */
  'dateIntroducers',
  /** The number before it is a duration. */
  'durationUnits',
  'units',
  /** The numbers after it are a reference range. */
  'rangeIntroducers',
  /** Frequent in this language, and rare in the others that have rules. */
  'languageMarkers',
  /** The sign in "-edema", which may be a bullet instead. */
  'hyphens',
  /** May precede or follow its word. */
  'signs',
  'suffixPlus',
  'suffixMinus',
  'emptyBoxes',
  'checkedBoxes',
  /** An opening bracket that ends a chunk, and so may be the start of "[ ]". */
  'loneBrackets',
  /** The content of "[ x ]". */
  'boxMarks',
  /** The headings of a table's two columns of marks. */
  'yesColumns',
  'noColumns',
] as const;

export interface Grammar {
  /** The patterns that others refer to as `<name>`. They include PATTERN_CLASSES. */
  definitions: Record<string, string>;
  classes: Partial<Record<(typeof WORD_CLASSES)[number], string>>;
  triggers: Partial<Record<Context, Partial<Record<TriggerRole, string>>>>;
}

/** The classes that are the same in every language. */
export const SIGN_CLASSES: Grammar['classes'] = {
  hyphens: '-',
  signs: '"(-)" | "(+)"',
  suffixPlus: '⁺',
  suffixMinus: '⁻',
  emptyBoxes: '☐',
  checkedBoxes: '☒',
  loneBrackets: '"["',
  boxMarks: 'x',
  units: `mg | g | gm | kg | mcg | ug | µg | ng | pg | dl | l | ml | mmol | mol | umol | µmol | meq | u | iu | ui | mmhg
    | cm | mm | m2 | mm3 | ul | µl | min | bpm | lpm | lb{,s} | percent | degrees | grados | ºc | c | f`,
  continuations: `coli | aureus | difficile | diff | pylori | pneumoniae | influenzae | aeruginosa | albicans | faecalis
    | faecium | epidermidis | pyogenes | tuberculosis | avium | mirabilis | jirovecii | trachomatis | gonorrhoeae`,
};

/** Combinations of "and", "that" or "when", a preposition, and the article, in that order. The shortest come first. */
export const HEBREW_PREFIXES = ['', 'ו', 'ש', 'וש', 'כש', 'וכש']
  .flatMap((conjunction) =>
    ['', 'ב', 'ל', 'כ', 'מ', 'ה', 'מה'].map((preposition) => conjunction + preposition),
  )
  .filter((prefix) => prefix !== '')
  .sort((a, b) => a.length - b.length);

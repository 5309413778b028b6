import { readFileSync, writeFileSync } from 'node:fs';
import { formatCsvRows } from '../../dist/render/tables/csv.js';
import { createPlanarModel } from '../embedding/models.ts';
import { createTempFile } from '../support/files.ts';

export const MARKUP = '<img src=x onerror="document.title=1"><script>document.title=1</script>';

const NOTES = [
  ['n1', 'Seen today. She has Diabetes, on metformin. Walks daily.'],
  ['n2', 'Denies diabetes.'],
  ['n3', 'Central diabetes insipidus, on desmopressin.'],
  ['n4', `😀 Takes metformin ${MARKUP} twice daily.`],
  ['n5', 'HbA1c תקין אצל חולה עם סוכרת מזה שנים.'],
  ['n6', 'Spared diabetes. Insipidus was not considered.'],
  ['n7', 'A sprained ankle.'],
];

/** `rows` holds the id and the text of each note. */
export function createNotesFile(rows) {
  return createTempFile('notes.csv', formatCsvRows([['note_id', 'text'], ...rows]));
}

/** A sample of the default notes, with the stratum sizes of a larger corpus. */
export const GOLD_SAMPLE = [
  'id,category,label,weight,gold,strata',
  ...[
    'n1,dm,positive,10',
    'n7,dm,absent,100',
    'n3,dm,positive,10',
    'n2,dm,negated,10',
    'n4,dm,absent,100',
  ].map((cells) => `${cells},,positive=20 negated=10 absent=200`),
  '',
].join('\n');

/**
 * Creates a model, notes and a lexicon. The nearest terms to diabetes are metformin, diabetes insipidus and
 * סוכרת, in that order.
 */
export function createExplorerFixture(categories = {}) {
  const lexicon = createTempFile('lexicon.json', JSON.stringify({ categories }));
  const readSavedLexicon = () => JSON.parse(readFileSync(lexicon, 'utf8'));
  return {
    model: createPlanarModel({ diabetes: 0, metformin: 10, diabetes_insipidus: 25, סוכרת: 40, ankle: 70 }),
    notes: createNotesFile(NOTES),
    lexicon,
    readSavedLexicon,
    readCategory: (name = 'dm') => readSavedLexicon().categories[name],
    /** Replaces the file, as a text editor does. */
    writeCategories: (categories) => writeFileSync(lexicon, JSON.stringify({ categories })),
  };
}

import { count, findSections } from 'lexitail';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { HEADER_LANGUAGES } from '../../dist/text/header-lexicon.js';
import { splitTitles } from '../../dist/text/headers/language.js';

const test = suite('section hierarchy');

/** Returns the headers of `text`, with `|` before a section and `>` before a sub-section. */
const formatOutline = (text) =>
  findSections(text)
    .map(({ header, parent }) => `${parent ? '>' : '|'} ${header}`)
    .join(' ')
    .slice(2);

const CASES = {
  'vital signs and results stay in a history whose header is more prominent': [
    'History of Present Illness:\ndyspnea\nVitals: stable\nLabs: lactate 4\northopnea\n\nPlan:\nrest',
    'History of Present Illness > Vitals > Labs | Plan',
  ],
  'they stay in any style if the past history follows': [
    'HPI: dyspnea\nVitals: stable\nImaging: clear\nPMH: gout',
    'HPI > Vitals > Imaging | PMH',
  ],
  'they are sections if they are numbered like the history': [
    '1. History of Present Illness\ndyspnea\n\n2. Imaging\nclear\n\n3. Social History\nalone',
    'History of Present Illness | Imaging | Social History',
  ],
  'they are sections in a note that goes on to the exam': [
    'HPI: dyspnea\nVitals: stable\nExam: clear\nPlan: rest',
    'HPI | Vitals | Exam | Plan',
  ],
  'an exam contains vital signs and body systems in its own style': [
    'PHYSICAL EXAMINATION:\nVITAL SIGNS: stable.\nHEENT: normal.\nLEFT FOREARM: tender.\nLUNGS: clear.\nASSESSMENT: well.',
    'PHYSICAL EXAMINATION > VITAL SIGNS > HEENT > LEFT FOREARM > LUNGS | ASSESSMENT',
  ],
  'an unknown header between spaced body systems stays, and one after them does not': [
    'EXAM:\n\nNECK: supple\n\nLEFT FOREARM: tender\n\nSKIN: dry\n\nCHART REVIEW: done',
    'EXAM > NECK > LEFT FOREARM > SKIN | CHART REVIEW',
  ],
  'a body system ends a section in which it is not usual': [
    'ALLERGIES: none\nHEENT: normal',
    'ALLERGIES | HEENT',
  ],
  'relatives and habits stay in their sections': [
    'Family History: see below\nMother: stroke\nSocial History: alone\nTobacco: never\nSchool Grades: good',
    'Family History > Mother | Social History > Tobacco | School Grades',
  ],
  'the problems of a hospital course reopen no section': [
    'Allergies:\nlatex\n\nHospital Course:\n# Allergies: loratadine\n\n2. Social History: alone\nAllergies: stable\n\nDischarge Medications:\nnone',
    'Allergies | Hospital Course > Allergies > Social History > Allergies | Discharge Medications',
  ],
  'an item of a past history is no section': [
    'Past Medical History:\ngout\nPE\nAllergies\n3. Allergies: seasonal\nHay Fever: mild\n\nAllergies:\nlatex',
    'Past Medical History > PE > Allergies > Allergies > Hay Fever | Allergies',
  ],
  'an unknown header of the same style ends a section': [
    'Allergies:\nlatex\n\nDevices:\npump\n\nFamily History:\nstroke',
    'Allergies | Devices | Family History',
  ],
  'an unknown header of another style does not': [
    'Past Medical History:\ngout\n\nRENAL ISSUES:\nstones\n\nLast Flare: May\n\n- Old Injuries:\nnone',
    'Past Medical History > RENAL ISSUES > Last Flare > Old Injuries',
  ],
  'a sentence that introduces a list is no header': [
    'Allergies:\nlatex\n\nAlso reacts to:\nnuts\n\nShe was tested in the clinic last year:\nnegative',
    'Allergies',
  ],
  'a known title within a line stays in a narrative': [
    'Hospital Course:\nImproved. Plan: discharge. Walked.\nDischarge Condition:\ngood',
    'Hospital Course > Plan | Discharge Condition',
  ],
  'a wrapped line of prose opens no section': [
    'HPI: She came in with her daughter, and together we went over her\nfamily history: nothing new.\nPlan: rest',
    'HPI > family history | Plan',
  ],
  'Markdown levels decide': [
    '## Physical Exam\nwell\n### Imaging\nnone\n## Vitals\nstable\n# Billing\nnone',
    'Physical Exam > Imaging | Vitals | Billing',
  ],
  'a grouping header contains no known section': [
    '# Subjective\n## HPI\ncough\n## Allergies\nlatex',
    'Subjective | HPI | Allergies',
  ],
  'a masked title and a repeated title keep their section': [
    'Physical ___:\nADMISSION EXAM:\nwell\nDISCHARGE EXAM:\nbetter\n\nPertinent Results:\nnone',
    'Physical ___ > ADMISSION EXAM > DISCHARGE EXAM | Pertinent Results',
  ],
  "in MIMIC's template, only its own headers end a narrative": [
    'Major Surgical or Invasive Procedure:\nnone\n\nHistory of Present Illness:\nfell\n\nExam:\nbruised\n\nREVIEW OF SYSTEMS:\nnegative\n\nPast Medical History:\ngout\n\nOncologic History:\nnone\n\nPertinent Results:\nIMPRESSION:\nclear\n\nBrief Hospital Course:\nwell',
    'Major Surgical or Invasive Procedure | History of Present Illness > Exam > REVIEW OF SYSTEMS | Past Medical History > Oncologic History | Pertinent Results > IMPRESSION | Brief Hospital Course',
  ],
  'a flattened note keeps its hierarchy': [
    'PHYSICAL EXAM:  VITALS: stable.  LUNGS: clear.    ALLERGIES: latex.    HOME DEVICES: pump.',
    'PHYSICAL EXAM > VITALS > LUNGS | ALLERGIES | HOME DEVICES',
  ],
};

for (const [name, [text, expected]] of Object.entries(CASES)) {
  test(name, () => {
    for (const lineBreak of ['\n', '\r\n'])
      assert.is(formatOutline(text.replaceAll('\n', lineBreak)), expected);
  });
}

test('a sub-section that starts on the line of its header ends with its paragraph', () => {
  const text = 'HPI:\nfell\nVitals: stable\nafebrile\n\nShe walked.\n\nPMH:\ngout';
  assert.equal(
    findSections(text).map(({ start, end }) => text.slice(start, end)),
    ['fell\nVitals: stable\nafebrile\n\nShe walked.', 'stable\nafebrile', 'gout'],
  );
});

test('each title of each language opens its own section', () => {
  for (const [section, list] of HEADER_LANGUAGES.flatMap(({ sections }) => Object.entries(sections))) {
    for (const title of splitTitles(list))
      assert.is(findSections(`Date of Birth: x\n${title.replace(/:$/, '')}: x`)[1]?.section, section, title);
  }
});

test('a long note has the same sections in pieces, with line breaks or without', async () => {
  const visit =
    'PAST MEDICAL HISTORY: old gout.\nPHYSICAL EXAM:\nVITAL SIGNS: quite stable.\nSOCIAL HISTORY\nplays chess.\n';
  for (const lineBreak of ['\n', '\u2028', '  ']) {
    const { datasets } = await count([{ text: visit.repeat(12_000).replaceAll('\n', lineBreak) }], {
      sections: 'all',
    });
    assert.equal(
      datasets.slice(1).map(({ section, words, counts }) => [section, words.join(' '), [...new Set(counts)]]),
      [
        ['past-medical-history', 'gout old', [12_000]],
        ['physical-exam', 'quite signs stable vital', [12_000]],
        ['social-history', 'chess plays', [12_000]],
      ],
    );
  }
});

test.run();

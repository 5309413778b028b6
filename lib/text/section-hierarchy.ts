// Which sections contain which. native/scan/section_hierarchy.cc combines this with the style of each header.

import type { PartGroup } from './headers/language.js';

/** When a known header is a sub-header. Each value also nests where the preceding one does. */
const NESTING = {
  never: 0,
  /** It has a bullet, number or deeper heading level that the parent's header lacks, or is inside a sentence. */
  ifListItem: 1,
  /** It is less prominent than the parent's header, and its section came earlier or a history section follows. */
  ifInterrupting: 2,
  /** It is less prominent than the parent's header. */
  ifSubordinate: 3,
  /** A history section follows. */
  ifEnclosed: 4,
  always: 5,
} as const;

export const HISTORY_SECTIONS = [
  'past-medical-history',
  'past-surgical-history',
  'family-history',
  'social-history',
  'family-and-social-history',
];

/** Their titles are rarely anything but a header. */
export const MAJOR_SECTIONS = [
  ...HISTORY_SECTIONS,
  'allergies',
  'chief-complaint',
  'history-of-present-illness',
  'review-of-systems',
  'physical-exam',
  'brief-hospital-course',
  'discharge-medications',
];

/** One-line fields, whose layout says nothing about that of the other sections. */
export const ADMINISTRATIVE_SECTIONS = [
  'admission-date',
  'date-of-birth',
  'service',
  'attending',
  'facility',
];

/** These head a part of a note, or all of it, so a known header under them opens its own section. */
const GROUPING_SECTIONS = [
  ...ADMINISTRATIVE_SECTIONS,
  'chief-complaint',
  'reason-for-consultation',
  'history',
  'subjective',
  'objective',
  'triage',
  'shift-summary',
  'nursing-assessment',
  'summary',
  'procedure',
  'indication',
];

/** Lists of which no major section is an item. */
const INVENTORY_SECTIONS = ['allergies', 'medications', 'immunizations', 'social-history', 'family-history'];

const EXAM_SECTIONS = ['physical-exam', 'objective', 'nursing-assessment', 'mental-status-exam'];
const RESULT_SECTIONS = ['pertinent-results', 'imaging', 'pathology'];
const REPORT_SECTIONS = ['indication', 'technique', 'comparison', 'findings', 'impression', 'summary'];
const MEDICATION_SECTIONS = ['medications', 'medications-on-admission', 'discharge-medications'];
const COURSE_SECTIONS = ['brief-hospital-course', 'medical-decision-making', 'assessment', 'impression'];
const PLAN_SECTIONS = ['plan', 'discharge-instructions', 'followup-instructions'];
const OBSERVATION_SECTIONS = ['vital-signs', ...RESULT_SECTIONS];
const CARE_SECTIONS = [
  'medications',
  'problem-list',
  'code-status',
  'patient-education',
  'goals',
  'lines-and-drains',
];

/** A later rule overrides an earlier one. */
const NESTING_RULES: [parents: string[], children: string[], keyof typeof NESTING][] = [
  [INVENTORY_SECTIONS, MAJOR_SECTIONS, 'never'],
  [['history-of-present-illness', 'interval-history'], OBSERVATION_SECTIONS, 'ifEnclosed'],
  [
    ['history-of-present-illness'],
    [
      ...REPORT_SECTIONS,
      ...COURSE_SECTIONS,
      'physical-exam',
      'review-of-systems',
      'medications',
      'interventions',
    ],
    'ifInterrupting',
  ],
  [['history-of-present-illness'], ['history', 'interval-history', 'triage'], 'ifSubordinate'],
  [EXAM_SECTIONS, ['intake-and-output', 'lines-and-drains', 'findings'], 'ifSubordinate'],
  [EXAM_SECTIONS, ['vital-signs', 'mental-status-exam'], 'always'],
  [['review-of-systems'], ['allergies'], 'ifInterrupting'],
  [RESULT_SECTIONS, [...RESULT_SECTIONS, ...REPORT_SECTIONS, 'specimens'], 'ifSubordinate'],
  [RESULT_SECTIONS, ['impression', 'physical-exam', 'history', 'diagnosis', 'procedure'], 'ifInterrupting'],
  [
    [...COURSE_SECTIONS, ...PLAN_SECTIONS],
    [...HISTORY_SECTIONS, 'allergies', 'physical-exam', 'review-of-systems'],
    'ifInterrupting',
  ],
  [
    [...COURSE_SECTIONS, ...PLAN_SECTIONS],
    [
      ...OBSERVATION_SECTIONS,
      ...CARE_SECTIONS,
      'differential-diagnosis',
      'health-maintenance',
      'immunizations',
    ],
    'ifSubordinate',
  ],
  [
    ['brief-hospital-course'],
    ['assessment', 'plan', 'summary', 'discharge-disposition', 'followup-instructions'],
    'ifInterrupting',
  ],
  [['plan', 'discharge-instructions'], ['followup-instructions', 'discharge-disposition'], 'ifSubordinate'],
  [['discharge-diagnosis'], ['diagnosis'], 'ifSubordinate'],
  [MEDICATION_SECTIONS, ['indication', 'discharge-instructions'], 'ifInterrupting'],
];

/** The sections in which each kind of sub-header is usual. */
export const PART_PARENTS: Record<PartGroup, string[]> = {
  body: [...EXAM_SECTIONS, ...COURSE_SECTIONS, 'review-of-systems', 'findings', 'plan', 'shift-summary'],
  measurement: [...EXAM_SECTIONS, 'vital-signs', 'triage'],
  habit: ['social-history', 'family-and-social-history'],
  relative: ['family-history', 'family-and-social-history', 'social-history'],
  allergy: ['allergies'],
  medication: MEDICATION_SECTIONS,
  condition: [...COURSE_SECTIONS, 'past-medical-history', 'family-history', 'problem-list', 'plan'],
  symptom: ['history-of-present-illness', 'subjective'],
  test: RESULT_SECTIONS,
  care: [...COURSE_SECTIONS, ...PLAN_SECTIONS, 'diagnosis', 'discharge-diagnosis'],
};

/** Returns the nesting in `parent` of each section, by its 1-based index in `names`. */
export function listNesting(parent: string, names: string[]): Uint8Array {
  const nesting = new Uint8Array(names.length + 1);
  if (!GROUPING_SECTIONS.includes(parent)) nesting.fill(NESTING.ifListItem);
  for (const [parents, children, condition] of NESTING_RULES) {
    if (!parents.includes(parent)) continue;
    for (const child of children) nesting[names.indexOf(child) + 1] = NESTING[condition];
  }
  return nesting;
}

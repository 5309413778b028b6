// The conditions of synthetic patients, and templates that affirm, negate or attribute them to a relative.

import type { RandomSampler } from './random-sampler.js';

export interface SyntheticCondition {
  /** The name of the ground-truth column. */
  column: string;
  prevalence: number;
  /** ICD-9 codes. */
  codes: string[];
  /** Includes abbreviations and misspellings, in descending order of frequency. */
  names: string[];
  drugs: string[];
  /** `#` is a placeholder for a number. */
  signs: string[];
}

export const CONDITIONS: SyntheticCondition[] = [
  {
    column: 'DIABETES',
    prevalence: 0.25,
    codes: ['250.00', '250.02', '250.60'],
    names: ['diabetes', 'diabetes mellitus', 'DM', 'DM 2', 'T2DM', 'NIDDM', 'diabetis', 'diabeties'],
    drugs: ['metformin', 'insulin', 'glipizide', 'glargine', 'glyburide', 'metformine'],
    signs: ['fingerstick glucose #', 'polyuria and polydipsia', 'peripheral neuropathy', 'retinopathy'],
  },
  {
    column: 'HYPERTENSION',
    prevalence: 0.4,
    codes: ['401.9', '401.1'],
    names: ['hypertension', 'HTN', 'essential hypertension', 'hypertention'],
    drugs: ['lisinopril', 'amlodipine', 'losartan', 'hydrochlorothiazide'],
    signs: ['systolic readings near #', 'concentric hypertrophy', 'occipital headaches'],
  },
  {
    column: 'ATRIAL_FIBRILLATION',
    prevalence: 0.18,
    codes: ['427.31'],
    names: ['atrial fibrillation', 'afib', 'AF', 'atrial fibrilation'],
    drugs: ['warfarin', 'diltiazem', 'amiodarone', 'digoxin'],
    signs: ['irregular beats near #', 'palpitations', 'cardioversion'],
  },
  {
    column: 'ASTHMA',
    prevalence: 0.1,
    codes: ['493.90', '493.92'],
    names: ['asthma', 'reactive airways', 'asthama'],
    drugs: ['albuterol', 'fluticasone', 'montelukast'],
    signs: ['expiratory wheezing', 'peak flow #', 'nocturnal tightness'],
  },
];

const AFFIRMED_TEMPLATES = [
  'Has NAME, managed with DRUG.',
  'Known NAME on DRUG.',
  'Longstanding NAME with SIGN.',
  'NAME was treated with DRUG.',
];
const IMPLIED_TEMPLATES = [
  'Continued DRUG for SIGN.',
  'Noted SIGN, so DRUG was increased.',
  'Takes DRUG at home.',
  'Followed for SIGN.',
];
const NEGATED_TEMPLATES = [
  'No history of NAME.',
  'Denies NAME.',
  'Negative for NAME.',
  'NAME was ruled out.',
  'Was screened for NAME.',
];
const FAMILY_TEMPLATES = [
  'Mother had NAME.',
  'Father with NAME.',
  'Her sister has NAME.',
  'A brother has NAME.',
];

function fillTemplate(
  templates: string[],
  { names, drugs, signs }: SyntheticCondition,
  sampler: RandomSampler,
): string {
  const sentence = sampler
    .pickItem(templates)
    .replace('NAME', sampler.pickItem(names))
    .replace('DRUG', sampler.pickItem(drugs))
    .replace('SIGN', sampler.pickItem(signs))
    .replace('#', String(sampler.drawInteger(140, 220)));
  return sentence[0].toUpperCase() + sentence.slice(1);
}

export type Experiencer = 'patient' | 'family';

/** Generates the condition sentences of one section. They may omit a condition that the patient has. */
export function generateConditionSentences(
  experiencer: Experiencer,
  hasCondition: boolean[],
  sampler: RandomSampler,
): string[] {
  const sentences: string[] = [];
  for (const [i, condition] of CONDITIONS.entries()) {
    const sampleSentence = (templates: string[], probability: number): void => {
      if (sampler.drawBoolean(probability)) sentences.push(fillTemplate(templates, condition, sampler));
    };
    if (experiencer === 'family') {
      sampleSentence(FAMILY_TEMPLATES, 0.15);
    } else {
      sampleSentence(hasCondition[i] ? AFFIRMED_TEMPLATES : NEGATED_TEMPLATES, hasCondition[i] ? 0.4 : 0.07);
      sampleSentence(IMPLIED_TEMPLATES, hasCondition[i] ? 0.6 : 0.01);
    }
  }
  if (experiencer === 'patient' && sampler.drawBoolean(0.08)) {
    sentences.push(
      `HbA1c ${(hasCondition[0] ? sampler.drawInteger(63, 115) : sampler.drawInteger(48, 62)) / 10}%.`,
    );
  }
  return sentences;
}

/** Simulates coding errors: the codes have false negatives and a few false positives against the ground truth. */
export function generateCodes(hasCondition: boolean[], sampler: RandomSampler): string {
  return CONDITIONS.flatMap(({ codes }, i) =>
    sampler.drawBoolean(hasCondition[i] ? 0.85 : 0.01) ? [sampler.pickItem(codes)] : [],
  ).join(' ');
}

// The categories of synthetic notes, and the sections of each.

import type { Experiencer } from './conditions.js';

export interface SectionLayout {
  /** Header spellings, in descending order of frequency. Empty for text without a header. */
  headers: string[];
  /** The mean length in words. */
  meanWordCount: number;
  /** Words with increased frequency in this section. */
  keywords: string[];
  /** The share of its words that are numbers. */
  numberShare: number;
  experiencer?: Experiencer;
}

function createSectionLayout(
  headers: string,
  meanWordCount: number,
  keywords = '',
  numberShare = 0.04,
  experiencer?: Experiencer,
): SectionLayout {
  return {
    headers: headers.split('|').filter(Boolean),
    meanWordCount,
    keywords: keywords.split(' ').filter(Boolean),
    numberShare,
    experiencer,
  };
}

const DISCHARGE_SUMMARY_SECTIONS = [
  createSectionLayout('Service', 1, 'medicine surgery cardiothoracic neurology'),
  createSectionLayout(
    'Allergies',
    6,
    'allergies known drug penicillins recorded sulfa codeine latex morphine iodine rash',
    0,
  ),
  createSectionLayout('Chief Complaint', 4, 'pain dyspnea fall fever syncope confusion'),
  createSectionLayout(
    'History of Present Illness|HPI',
    220,
    'presented reports denies ago onset worsening episode arrival',
    0.06,
    'patient',
  ),
  createSectionLayout(
    'Past Medical History|PMH',
    45,
    's/p disease repair hyperlipidemia anemia depression GERD CABG',
    0.06,
    'patient',
  ),
  createSectionLayout(
    'Social History|Social Hx',
    25,
    'lives alcohol tobacco smoking quit wife husband retired alone drinks',
  ),
  createSectionLayout(
    'Family History',
    10,
    'mother father died age cancer noncontributory brother stroke',
    0.06,
    'family',
  ),
  createSectionLayout(
    'Physical Exam|Physical Examination',
    90,
    'alert oriented supple non-tender murmurs auscultation warm',
    0.1,
  ),
  createSectionLayout('Pertinent Results', 230, 'WBC Hgb Hct Plt BUN Creat Na Cl AnGap INR', 0.4),
  createSectionLayout(
    'Brief Hospital Course|Hospital Course',
    370,
    'consulted monitored weaned extubated restarted held',
    0.04,
    'patient',
  ),
  createSectionLayout(
    'Discharge Medications',
    110,
    'mg Tablet Sig: PO (1) DAILY Q6H Capsule needed aspirin senna Disp:*30',
    0.15,
  ),
  createSectionLayout('Discharge Condition', 8, 'stable good ambulatory coherent'),
  createSectionLayout('Discharge Instructions', 70, 'you your please call doctor take avoid'),
];

export interface NoteLayout {
  /** As in MIMIC-III, where some values have a trailing space. */
  category: string;
  /** The share of the notes in a mixed corpus. */
  share: number;
  sections: SectionLayout[];
}

/** The first entry is the discharge summary. */
export const NOTE_LAYOUTS: NoteLayout[] = [
  { category: 'Discharge summary', share: 0.03, sections: DISCHARGE_SUMMARY_SECTIONS },
  {
    category: 'Nursing/other',
    share: 0.4,
    sections: [createSectionLayout('', 130, 'pt resp neuro cont sats suctioned cc voiding', 0.1)],
  },
  {
    category: 'Radiology',
    share: 0.25,
    sections: [
      createSectionLayout('Indication', 30, 'evaluate assess interval'),
      createSectionLayout('Findings', 170, 'contrast opacity pleural lobe silhouette unremarkable'),
      createSectionLayout('Impression', 35, 'interval process atelectasis'),
    ],
  },
  {
    category: 'Nursing',
    share: 0.12,
    sections: [
      createSectionLayout('Assessment', 190, 'pt action response', 0.08, 'patient'),
      createSectionLayout('Plan', 70, 'monitor continue'),
    ],
  },
  {
    category: 'ECG',
    share: 0.11,
    sections: [createSectionLayout('', 30, 'sinus tracing wave ST-T previous axis leads', 0)],
  },
  { category: 'Physician ', share: 0.09, sections: DISCHARGE_SUMMARY_SECTIONS.slice(1, 9) },
];

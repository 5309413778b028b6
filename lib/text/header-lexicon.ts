import { ENGLISH_HEADERS } from './headers/english.js';
import { GERMAN_HEADERS } from './headers/german.js';
import { type LanguageHeaders, splitTitles } from './headers/language.js';
import { SPANISH_HEADERS } from './headers/spanish.js';

/** Header spellings by section name. The name itself, with hyphens replaced by spaces, is also a spelling. */
export type HeaderLexicon = Record<string, string[]>;

/** All apply to every note. */
export const HEADER_LANGUAGES: LanguageHeaders[] = [ENGLISH_HEADERS, SPANISH_HEADERS, GERMAN_HEADERS];

/** The sections that Quiroz et al. studied. */
export const PAPER_SECTIONS = [
  'allergies',
  'family-history',
  'history-of-present-illness',
  'past-medical-history',
  'social-history',
];

/**
 * The sections of MIMIC's discharge summaries, whose headers are these names. De-identification can mask any one
 * word of a name.
 */
export const TEMPLATE_SECTIONS = splitTitles(`admission-date, date-of-birth, service, allergies, attending,
  chief-complaint, major-surgical-or-invasive-procedure, history-of-present-illness, past-medical-history,
  social-history, family-history, physical-exam, pertinent-results, brief-hospital-course, medications-on-admission,
  discharge-medications, discharge-disposition, facility, discharge-diagnosis, discharge-condition,
  discharge-instructions, followup-instructions`);

import { OptionError } from '../runtime/errors.js';
import { HEADER_LANGUAGES, type HeaderLexicon, PAPER_SECTIONS, TEMPLATE_SECTIONS } from './header-lexicon.js';
import { type PartGroup, splitTitles } from './headers/language.js';
import type { SectionDefinition } from './native.js';
import {
  ADMINISTRATIVE_SECTIONS,
  HISTORY_SECTIONS,
  listNesting,
  MAJOR_SECTIONS,
  PART_PARENTS,
} from './section-hierarchy.js';

/** Increases whenever a change to the rules or the lexicon moves words between sections. Release 0.1.0 had 1. */
export const SECTION_RULES_VERSION = 2;

const MAX_SECTIONS = 255;
const BUILT_IN_SECTIONS = Object.keys(HEADER_LANGUAGES[0].sections);

/** The sections that the scanner recognizes, and the subset that is counted. */
export interface SectionPlan {
  /** The names of the counted sections. */
  names: string[];
  /** The 1-based index in `spellings` of each of `names`. */
  counted: Uint8Array;
  spellings: SectionDefinition[];
  /** The names of sections 1, 2, ..., counted or not. */
  knownNames: string[];
}

/** Maps "Social History" and "social_history" to "social-history". */
export function normalizeSectionName(input: string): string {
  return input
    .trim()
    .toLowerCase()
    .replace(/[\s_]+/g, '-');
}

export function formatSectionTitle(section: string): string {
  return section.replaceAll('-', ' ');
}

function listMaskedVariants(title: string): string[] {
  const words = title.split(' ');
  return words.length < 2 ? [] : words.map((_, i) => words.with(i, '___').join(' '));
}

const UMLAUT_DIGRAPHS: Record<string, string> = { ä: 'ae', ö: 'oe', ü: 'ue' };

/** Returns the titles of `list`, and those with an umlaut once more with its digraph. */
function listSpellings(list = ''): string[] {
  const variant = list.replace(/[äöü]/g, (umlaut) => UMLAUT_DIGRAPHS[umlaut]);
  return variant === list ? splitTitles(list) : [...new Set(splitTitles(`${list},${variant}`))];
}

/**
 * Returns the scanner's spellings of a user's `header`. The scanner folds only Latin-1, so other letters are listed
 * in each common capitalization.
 */
function listHeaderVariants(header: string): string[] {
  const lowerCase = header.toLowerCase().replace(/\s+/g, ' ').replace(/ ?:$/, '').trim();
  if (!/[^ -~]/.test(lowerCase)) return [lowerCase];
  const capitalizeMatches = (pattern: RegExp) => lowerCase.replace(pattern, (letter) => letter.toUpperCase());
  return [lowerCase, lowerCase.toUpperCase(), capitalizeMatches(/^./u), capitalizeMatches(/(?<=^| )./gu)].map(
    (form) => form.replace(/[A-Z]/g, (letter) => letter.toLowerCase()),
  );
}

/** Returns the user's spellings by normalized section name. */
function normalizeCustomLexicon(customLexicon: HeaderLexicon): Map<string, string[]> {
  const lexicon = new Map<string, string[]>();
  for (const [input, headers] of Object.entries(customLexicon)) {
    const section = normalizeSectionName(input);
    if (section === 'all' || section === 'none')
      throw new OptionError(
        'headers',
        `must not define a section named "${section}", which is reserved; rename it`,
      );
    lexicon
      .getOrInsert(section, [])
      .push(...[formatSectionTitle(section), ...headers].flatMap(listHeaderVariants));
  }
  return lexicon;
}

function listTemplateTitles(section: string): string[] {
  const title = formatSectionTitle(section);
  return TEMPLATE_SECTIONS.includes(section) ? [title, ...listMaskedVariants(title)] : [];
}

function listBuiltInTitles(section: string): string[] {
  if (!BUILT_IN_SECTIONS.includes(section)) return [];
  return [
    ...new Set([
      formatSectionTitle(section),
      ...HEADER_LANGUAGES.flatMap(({ sections }) => listSpellings(sections[section])),
      ...listTemplateTitles(section),
    ]),
  ];
}

function defineSections(names: string[], customLexicon: Map<string, string[]>): SectionDefinition[] {
  const partGroups = Object.entries(PART_PARENTS).map(([group, parents]) => ({
    parents,
    lines: HEADER_LANGUAGES.flatMap(({ parts }) => listSpellings(parts[group as PartGroup])).join('\n'),
  }));
  return names.map((name) => ({
    titles: listBuiltInTitles(name).join('\n'),
    customTitles: customLexicon.get(name)?.join('\n') ?? '',
    templateTitles: listTemplateTitles(name).join('\n'),
    parts: partGroups.flatMap(({ parents, lines }) => (parents.includes(name) ? [lines] : [])).join('\n'),
    nesting: listNesting(name, names),
    isMajor: MAJOR_SECTIONS.includes(name),
    isHistory: HISTORY_SECTIONS.includes(name),
    isAdministrative: ADMINISTRATIVE_SECTIONS.includes(name),
    opensTemplate: name === 'major-surgical-or-invasive-procedure',
  }));
}

/** `name` is a section's normalized name, or one of its spellings. */
function findSection(name: string, knownNames: string[], customLexicon: Map<string, string[]>): string {
  const title = formatSectionTitle(name);
  const isTitle = (spelling: string): boolean =>
    spelling.toLowerCase().replace(/:$/, '').replaceAll('-', ' ') === title;
  const section =
    knownNames.find((section) => section === name) ??
    knownNames.find((section) => customLexicon.get(section)?.some(isTitle)) ??
    knownNames.find((section) => listBuiltInTitles(section).some(isTitle));
  if (section) return section;
  throw new OptionError(
    'sections',
    `contains the unknown section "${name}"; use all, none or any of ${knownNames.toSorted().join(', ')}`,
  );
}

/** If `requested` is undefined, selects PAPER_SECTIONS and the sections in `headers`. */
export function planSections(requested: string | string[] | undefined, headers: HeaderLexicon): SectionPlan {
  const customLexicon = normalizeCustomLexicon(headers);
  const knownNames = [...new Set([...BUILT_IN_SECTIONS, ...customLexicon.keys()])];
  if (knownNames.length > MAX_SECTIONS)
    throw new OptionError(
      'headers',
      `raises the section count to ${knownNames.length}, but the maximum is ${MAX_SECTIONS}; define fewer sections`,
    );
  const input = requested === undefined ? [...PAPER_SECTIONS, ...Object.keys(headers)] : [requested].flat();
  const selectedSections = input
    .flatMap((list) => list.split(','))
    .map(normalizeSectionName)
    .flatMap((name) => {
      // In a list with other names, "all" denotes the whole notes, which are always counted.
      if (name === 'all') return input.join().includes(',') ? [] : knownNames;
      return name === 'none' ? [] : [findSection(name, knownNames, customLexicon)];
    });
  const names = [...new Set(selectedSections)].sort();
  return {
    names,
    counted: Uint8Array.from(names, (name) => knownNames.indexOf(name) + 1),
    spellings: names.length > 0 ? defineSections(knownNames, customLexicon) : [],
    knownNames,
  };
}

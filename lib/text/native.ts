// The exports of native/binding/scan.cc.

import { type Handle, loadAddon } from '../runtime/addon.js';

/** The normalization levels that the scanner can apply before tokenization. Each includes the preceding ones. */
export const FOLDINGS = ['none', 'placeholders', 'case', 'case and digits'] as const;
export type Folding = (typeof FOLDINGS)[number];

/** See `SectionTraits` in native/scan/header_lexicon.h. Each string has one title per line. */
export interface SectionDefinition {
  titles: string;
  customTitles: string;
  templateTitles: string;
  parts: string;
  nesting: Uint8Array;
  isMajor: boolean;
  isHistory: boolean;
  isAdministrative: boolean;
  opensTemplate: boolean;
}

export interface ScanOptions {
  folding: Folding;
  simdLimit: string;
  /** The headers of sections 1, 2, ... */
  spellings: SectionDefinition[];
}

/** The limit for a note that is annotated whole: `ScannedBlock::kMaxNoteBytes` in native/annotate. */
export const MAX_NOTE_BYTES = 16 << 20;

/** Distinct chunks that the scanner has found, one per line. Their ids count from `firstId`. */
export interface NewChunks {
  firstId: number;
  lines: Buffer;
}

interface Exports {
  /** Returns each chunk of `text`, folded, and the offset of its first byte. */
  findChunks(text: Buffer, options: ScanOptions): { chunks: string[]; offsets: Uint32Array };
  createSectionScanner(options: ScanOptions): Handle<'section scanner'>;
  /** Returns the sections of one note, for a `SectionReader`. */
  findSections(scanner: Handle<'section scanner'>, text: Buffer): Float64Array;
  /** Its values are the sections of each note, for a `SectionReader`. */
  createSectionAnnotator(): Handle<'annotator'>;
}

export const loadNative = loadAddon<Exports>;

/** The widest instruction set that the addon may use: `baseline`, `avx2` or `avx512`. */
export function getSimdLimit(): string {
  return process.env.LEXITAIL_SIMD ?? 'avx512';
}

export function createScanOptions(folding: Folding, spellings: SectionDefinition[] = []): ScanOptions {
  return { folding, spellings, simdLimit: getSimdLimit() };
}

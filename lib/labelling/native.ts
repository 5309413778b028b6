// The exports of native/binding/label.cc.

import { type Handle, type Job, loadAddon } from '../runtime/addon.js';

/** Tokenized chunks. See `Pieces` in native/labelling/token.h. */
export interface Pieces {
  chunkCount: number;
  words: Uint8Array;
  details: Float64Array;
}

/** See `AutomatonTables` in native/labelling/automaton.h. */
export interface NativeAutomaton
  extends Record<'classes' | 'nodes' | 'lists' | 'sets' | 'starts' | 'rules', Uint32Array> {
  words: Uint8Array;
}

/** See `RuleTables` in native/labelling/rules.h. */
export interface NativeRules {
  /** For each term: its kind, its category, and a measure's two bounds. */
  terms: Float64Array;
  phraseWords: Uint8Array;
  phrases: Uint32Array;
  categories: Uint8Array;
  grammars: NativeAutomaton[];
  lexiconTriggers: NativeAutomaton;
  sections: Uint8Array;
  prefixes: string[];
}

/** The pieces of the chunks from `firstId` on. If that is 0, the labeller discards the chunks that it had. */
export interface ChunkDefinitions {
  labeller: Handle<'labeller'>;
  firstId: number;
  pieces: Pieces;
}

interface Exports {
  createLabeller(rules: NativeRules): Handle<'labeller'>;
  /** The same, on a thread of its own, because a large lexicon takes long. */
  loadLabeller(rules: NativeRules): Job<Handle<'labeller'>>;
  /**
   * The annotator returns a flat array. For each note: the mention count. For each mention: term index, start, end,
   * value, section, label and cue count. For each cue: context, kind and id; for a built-in trigger, its word count
   * and local word ids; then start and end. With `decidingOnly`, there is one mention for each category that has
   * any, and the category's mention count precedes it.
   */
  createMentionAnnotator(definitions: ChunkDefinitions, decidingOnly?: boolean): Handle<'annotator'>;
  /**
   * Returns excerpts of the notes of the earliest annotated block that has not been taken, each ended by a null
   * byte.
   */
  takeExcerpts(labeller: Handle<'labeller'>): string;
}

export const loadNative = loadAddon<Exports>;

// Compiles patterns to the tables of native/labelling/automaton.h.

import { PATTERN_SYMBOLS, type Pattern, parsePattern } from '../lexicon/pattern.js';
import type { NativeAutomaton } from './native.js';

/** These follow PATTERN_SYMBOLS in `Node::Kind`. */
const [WORD, SET, ACCEPT] = [0, 1, 2].map((i) => PATTERN_SYMBOLS.length + i);
export const ALL_CATEGORIES = 2 ** 32 - 1;

/** Returns the pattern of `<name>`. */
export type ResolveClass = (name: string) => Pattern;

/** A choice, with its single words merged into one node. */
interface FlatChoice {
  words: number[];
  setIndex?: number;
  others: Pattern[];
}

export function createClassResolver(definitions: Record<string, string>): ResolveClass {
  const patterns = new Map<string, Pattern>();
  return (name) => patterns.getOrInsertComputed(name, () => parsePattern(definitions[name]));
}

export class AutomatonBuilder {
  /** The spelling of each word, by local id. */
  readonly spellings: string[] = [];
  /** The spellings of phrases with punctuation, such as "w/o", by their words joined with spaces. */
  readonly phraseSpellings = new Map<string, string>();
  readonly #splitPhrase: (phrase: string) => string[];
  readonly #wordIds = new Map<string, number>();
  readonly #phraseWords = new Map<string, number[]>();
  readonly #flatChoices = new Map<Pattern, FlatChoice>();
  readonly #classes: number[] = [];
  readonly #nodes: number[] = [];
  readonly #lists: number[] = [];
  readonly #sets: number[] = [];
  readonly #starts: number[] = [];
  readonly #rules: number[] = [];
  /** Applies to the patterns that are added next. */
  resolveClass: ResolveClass = createClassResolver({});

  constructor(splitPhrase: (phrase: string) => string[]) {
    this.#splitPhrase = splitPhrase;
  }

  /** `context`, `role` and `category` are indices. */
  addRule(pattern: Pattern, context: number, role: number, category = ALL_CATEGORIES): void {
    const accept = this.#addNode(ACCEPT, this.#rules.length / 3, []);
    this.#rules.push(context, role, category);
    this.#starts.push(...this.#compilePattern(pattern, [accept]));
  }

  /** Sets `mask` in the classes of the single words of `pattern`. */
  addClass(pattern: Pattern, mask: number): void {
    for (const word of this.#flattenChoice(pattern).words) this.#classes[word] |= mask;
  }

  buildTables(): NativeAutomaton {
    return {
      words: Buffer.from([...this.#wordIds.keys(), ''].join('\n')),
      classes: Uint32Array.from(this.#classes),
      nodes: new Uint32Array(this.#nodes),
      lists: new Uint32Array(this.#lists),
      sets: new Uint32Array(this.#sets),
      starts: new Uint32Array(this.#starts),
      rules: new Uint32Array(this.#rules),
    };
  }

  #internPhrase(phrase: string): number[] {
    let ids = this.#phraseWords.get(phrase);
    if (ids) return ids;
    const words = this.#splitPhrase(phrase);
    ids = words.map((word) => {
      const id = this.#wordIds.getOrInsert(word, this.#wordIds.size);
      this.spellings[id] ??= words.length === 1 ? phrase : word;
      this.#classes[id] ??= 0;
      return id;
    });
    if (ids.length > 1) this.phraseSpellings.set(ids.map((id) => this.spellings[id]).join(' '), phrase);
    this.#phraseWords.set(phrase, ids);
    return ids;
  }

  #addNode(kind: number, argument: number, successors: number[]): number {
    const begin = this.#lists.length;
    for (const successor of successors) this.#lists.push(successor);
    return this.#nodes.push(kind, argument, begin, this.#lists.length) / 4 - 1;
  }

  #flattenChoice(pattern: Pattern): FlatChoice {
    if (pattern.kind === 'class') return this.#flattenChoice(this.resolveClass(pattern.name));
    let flat = this.#flatChoices.get(pattern);
    if (flat) return flat;
    flat = { words: [], others: [] };
    for (const item of pattern.kind === 'choice' ? pattern.items : [pattern]) {
      if (item.kind === 'choice' || item.kind === 'class') {
        const { words, others } = this.#flattenChoice(item);
        flat.words.push(...words);
        flat.others.push(...others);
      } else if (item.kind === 'phrase' && this.#internPhrase(item.text).length === 1) {
        flat.words.push(this.#internPhrase(item.text)[0]);
      } else {
        flat.others.push(item);
      }
    }
    this.#flatChoices.set(pattern, flat);
    return flat;
  }

  /** Returns the first nodes of `pattern`, whose last nodes lead to `successors`. */
  #compilePattern(pattern: Pattern, successors: number[]): number[] {
    switch (pattern.kind) {
      case 'symbol':
        return [this.#addNode(PATTERN_SYMBOLS.indexOf(pattern.symbol), 0, successors)];
      case 'phrase': {
        const words = this.#internPhrase(pattern.text);
        // A phrase without words matches nothing.
        if (words.length === 0) return [];
        return words.reduceRight((next, word) => [this.#addNode(WORD, word, next)], successors);
      }
      case 'sequence':
        return pattern.items.reduceRight((next, item) => this.#compilePattern(item, next), successors);
      case 'optional': {
        let first = successors;
        for (let i = 0; i < pattern.maxCount; i++)
          first = [...new Set([...this.#compilePattern(pattern.item, first), ...successors])];
        return first;
      }
      default:
        return this.#compileChoice(this.#flattenChoice(pattern), successors);
    }
  }

  #compileChoice(choice: FlatChoice, successors: number[]): number[] {
    const first = choice.others.flatMap((item) => this.#compilePattern(item, successors));
    if (choice.words.length === 1) first.push(this.#addNode(WORD, choice.words[0], successors));
    if (choice.words.length > 1) {
      const begin = this.#lists.length;
      choice.setIndex ??= this.#sets.push(begin, this.#lists.push(...new Set(choice.words))) / 2 - 1;
      first.push(this.#addNode(SET, choice.setIndex, successors));
    }
    return choice.others.length > 1 ? [...new Set(first)] : first;
  }
}

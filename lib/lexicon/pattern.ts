// Parses the pattern language of triggers, which docs/lexicon.md defines.

/** The word classes that every language defines, and that a lexicon's patterns can therefore use. */
export const PATTERN_CLASSES = [
  'adverb',
  'copula',
  'determiner',
  'modifier',
  'negation',
  'patient',
  'relative',
];

/** In the order of `Node::Kind` in native/labelling/automaton.h. The first three match a word, the rest a boundary. */
export const PATTERN_SYMBOLS = ['*', '_', '#', '^', '$', ',', ':', '~'] as const;
export type PatternSymbol = (typeof PATTERN_SYMBOLS)[number];

export type Pattern =
  | { kind: 'phrase'; text: string }
  | { kind: 'symbol'; symbol: PatternSymbol }
  | { kind: 'class'; name: string }
  | { kind: 'sequence'; items: Pattern[] }
  | { kind: 'choice'; items: Pattern[] }
  | { kind: 'optional'; item: Pattern; maxCount: number };

const MAX_PATTERN_LENGTH = 1000;
/** Nested repetitions multiply the size of the automaton. */
const MAX_ELEMENT_COUNT = 1000;
const LEXEME = /"[^"]*"|\](?:\{[1-9]\})?|[^\s()[\]|{}"]+(?:\{[^\s{}]*\})?|\S/g;

function parseAtom(lexeme: string): Pattern {
  if (lexeme.length > 1 && lexeme[0] === '"') return { kind: 'phrase', text: lexeme.slice(1, -1) };
  if (/^[{}"]$/.test(lexeme)) throw new SyntaxError(`an unexpected ${lexeme}`);
  if (lexeme[0] === '<') return { kind: 'class', name: lexeme.slice(1).replace(/>$/, '') };
  const symbol = PATTERN_SYMBOLS.find((candidate) => candidate === lexeme);
  if (symbol) return { kind: 'symbol', symbol };
  if (!lexeme.endsWith('}')) return { kind: 'phrase', text: lexeme };
  const [stem, suffixes] = lexeme.slice(0, -1).split('{');
  return {
    kind: 'choice',
    items: suffixes.split(',').map((suffix) => ({ kind: 'phrase', text: stem + suffix })),
  };
}

/** Throws a SyntaxError if `source` is malformed. */
export function parsePattern(source: string): Pattern {
  const lexemes = source.match(LEXEME) ?? [];
  let index = 0;
  function parseItem(): Pattern {
    const opening = lexemes[index++];
    if (opening !== '(' && opening !== '[') return parseAtom(opening);
    const item = parseChoice();
    const closing = lexemes[index++] ?? '';
    if (closing[0] !== (opening === '(' ? ')' : ']')) throw new SyntaxError(`an unclosed ${opening}`);
    return opening === '(' ? item : { kind: 'optional', item, maxCount: Number(closing[2] ?? 1) };
  }
  function parseSequence(): Pattern {
    const items: Pattern[] = [];
    while (index < lexemes.length && !')]|'.includes(lexemes[index][0])) items.push(parseItem());
    if (items.length === 0) throw new SyntaxError('an empty alternative');
    return items.length === 1 ? items[0] : { kind: 'sequence', items };
  }
  function parseChoice(): Pattern {
    const items = [parseSequence()];
    while (lexemes[index] === '|') {
      index++;
      items.push(parseSequence());
    }
    return items.length === 1 ? items[0] : { kind: 'choice', items };
  }
  const pattern = parseChoice();
  if (index < lexemes.length) throw new SyntaxError(`an unexpected ${lexemes[index][0]}`);
  return pattern;
}

/** Throws a SyntaxError for a class that a lexicon cannot use. */
function countElements(pattern: Pattern): number {
  if (pattern.kind === 'optional') return pattern.maxCount * countElements(pattern.item);
  if ('items' in pattern) return pattern.items.reduce((sum, item) => sum + countElements(item), 0);
  if (pattern.kind !== 'class') return 1;
  if (PATTERN_CLASSES.includes(pattern.name)) return 10;
  throw new SyntaxError(`an unknown class; use one of <${PATTERN_CLASSES.join('>, <')}>`);
}

/** A lexicon's trigger is a pattern if it is between slashes, and otherwise a literal phrase. */
export function isPatternTrigger(trigger: string): boolean {
  return /^\/.+\/$/s.test(trigger);
}

export function parseTrigger(trigger: string): Pattern {
  if (!isPatternTrigger(trigger)) return { kind: 'phrase', text: trigger };
  const source = trigger.slice(1, -1);
  if (source.length > MAX_PATTERN_LENGTH) throw new SyntaxError(`more than ${MAX_PATTERN_LENGTH} characters`);
  const pattern = parsePattern(source);
  if (countElements(pattern) > MAX_ELEMENT_COUNT)
    throw new SyntaxError(`more than ${MAX_ELEMENT_COUNT} elements when its repetitions are expanded`);
  return pattern;
}

/** Returns the syntax error of `trigger`, or undefined if it has none. */
export function findTriggerSyntaxError(trigger: string): string | undefined {
  try {
    parseTrigger(trigger);
    return undefined;
  } catch (error) {
    return (error as SyntaxError).message;
  }
}

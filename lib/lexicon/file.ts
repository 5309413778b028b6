import { writeAtomically } from '../runtime/atomic-file.js';
import { LexitailError } from '../runtime/errors.js';
import { describeJsonSyntaxError, formatTextLocation, tryParseJson } from '../runtime/json.js';
import { type Path, parsePath } from '../runtime/path.js';
import { readSmallTextFile } from '../runtime/small-file.js';
import { type Lexicon, type LexiconInput, parseLexicon } from './lexicon.js';
import { isPatternTrigger } from './pattern.js';

/** JSON.parse keeps only the last of two duplicate keys, so saving the lexicon would drop the first value. */
function findDuplicateKeyOffset(json: string): number | undefined {
  const keySetStack: Set<string>[] = [];
  for (const { 0: token, 1: key, 2: colon, index } of json.matchAll(
    /("[^"\\]*(?:\\.[^"\\]*)*")(\s*:)?|[{}]/g,
  )) {
    if (token === '{') keySetStack.push(new Set());
    if (token === '}') keySetStack.pop();
    if (!colon) continue;
    const keys = keySetStack[keySetStack.length - 1];
    if (keys.size === keys.add(JSON.parse(key)).size) return index;
  }
  return undefined;
}

function parseJson(path: string, text: string): unknown {
  const value = tryParseJson(text);
  if (value === undefined) {
    const remedy = text.includes('{')
      ? undefined
      : '`lexitail mine import` converts a term list to a lexicon';
    throw new LexitailError('BAD_FORMAT', describeJsonSyntaxError(path, text, remedy));
  }
  const duplicateOffset = findDuplicateKeyOffset(text);
  if (duplicateOffset === undefined) return value;
  throw new LexitailError(
    'BAD_FORMAT',
    `${path} has a duplicate key at ${formatTextLocation(text, duplicateOffset)}; merge the two entries`,
  );
}

export async function readLexicon(path: Path): Promise<Lexicon> {
  const filePath = parsePath('path', path);
  return parseLexicon(parseJson(filePath, readSmallTextFile(filePath, 'lexicon')), filePath);
}

/** `source` is the path of a lexicon file, or an object of the same shape. */
export async function loadLexicon(source: string | LexiconInput): Promise<Lexicon> {
  return typeof source === 'string' ? readLexicon(source) : parseLexicon(source);
}

/** Returns the lowest version that can express `lexicon`, so that earlier releases open it if they can. */
function getRequiredVersion({ categories, triggers }: Lexicon): Lexicon['version'] {
  const hasCategoryRules = Object.values(categories).some(
    (category) =>
      category.suggested?.length ||
      category.contexts ||
      category.triggers ||
      category.sections?.length ||
      category.excludedSections?.length,
  );
  const phrases = Object.values(triggers).flatMap((lists) => Object.values(lists).flat());
  return hasCategoryRules || phrases.some(isPatternTrigger) ? 2 : 1;
}

/** Writes one phrase per line, for readable diffs. Equal lexicons serialize to equal strings. */
export function serializeLexicon(lexicon: LexiconInput): string {
  const omitEmptyLists = (key: string, value: unknown): unknown =>
    Array.isArray(value) && value.length === 0 && key !== 'terms' ? undefined : value;
  const parsed = parseLexicon(lexicon);
  return `${JSON.stringify({ ...parsed, version: getRequiredVersion(parsed) }, omitEmptyLists, 2)}\n`;
}

/** The file is readable only by its owner, because its phrases come from notes. */
export async function writeLexicon(path: Path, lexicon: LexiconInput): Promise<void> {
  await writeAtomically(parsePath('path', path), serializeLexicon(lexicon), { sensitive: true });
}

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './package.ts';

/** The Markdown files of the root directory and of docs/, relative to the root. */
export const PAGES = readdirSync(ROOT)
  .concat(readdirSync(join(ROOT, 'docs')).map((name) => `docs/${name}`))
  .filter((name) => name.endsWith('.md'));

/** `annotation` is the text that follows the language on the opening fence. */
export function readCodeBlocks(page) {
  return Array.from(
    readFileSync(join(ROOT, page), 'utf8').matchAll(/^```(\w*) ?(.*)\n([\s\S]*?)^```$/gm),
    ([, language, annotation, code]) => ({ language, annotation, code }),
  );
}

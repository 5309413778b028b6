// Runs the examples in the README and the docs. A page's `sh` and `js` blocks run in order, in one directory that
// initially contains notes.csv. A `text` block is the expected standard output of the last example above it. A block
// marked `file=NAME` is written to that directory, and one marked `skip` is ignored.

import { throws } from 'node:assert';
import { spawnSync } from 'node:child_process';
import {
  chmodSync,
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { CLI, runCli } from '../support/cli.ts';
import { createTempDirectory } from '../support/files.ts';
import { PAGES, readCodeBlocks } from '../support/markdown.ts';
import { ROOT } from '../support/package.ts';

const test = suite('docs');

const sharedDirectory = createTempDirectory({
  lexitail: `#!/bin/sh\nexec "${process.execPath}" "${CLI}" "$@"\n`,
});
chmodSync(join(sharedDirectory, 'lexitail'), 0o755);
test.before(() => runCli(['simulate', 'notes', '--notes', '400', '-o', join(sharedDirectory, 'notes.csv')]));

/** Ignores line wrapping and column widths. `shown` may be an excerpt, in which `…` stands for omitted words. */
function containsOutput(actual, shown) {
  const normalizeSpace = (text) => ` ${text.trim().replace(/\s+/g, ' ')} `;
  const parts = shown.split('…').map((part) => RegExp.escape(normalizeSpace(part).trimEnd()));
  return new RegExp(`${parts.join('(?= ).*?')} `).test(normalizeSpace(actual));
}

function runExamples(blocks) {
  const cwd = createTempDirectory();
  copyFileSync(join(sharedDirectory, 'notes.csv'), join(cwd, 'notes.csv'));
  mkdirSync(join(cwd, 'node_modules'));
  symlinkSync(ROOT, join(cwd, 'node_modules/lexitail'));
  symlinkSync(join(ROOT, 'node_modules/@stdlib'), join(cwd, 'node_modules/@stdlib'));
  const options = {
    cwd,
    encoding: 'utf8',
    maxBuffer: 1 << 28,
    env: { ...process.env, PATH: sharedDirectory + delimiter + process.env.PATH },
  };
  let output = '';
  for (const { language, annotation, code } of blocks) {
    if (annotation.startsWith('file=')) {
      writeFileSync(join(cwd, annotation.slice('file='.length)), code);
      continue;
    }
    if (language === 'text') {
      assert.ok(containsOutput(output, code), `the page shows:\n${code}\nthe example printed:\n${output}`);
      continue;
    }
    if (language === 'js') writeFileSync(join(cwd, 'example.mjs'), code);
    const result =
      language === 'js'
        ? spawnSync(process.execPath, ['example.mjs'], options)
        : spawnSync('bash', ['-eo', 'pipefail', '-c', code], options);
    assert.is(result.status, 0, `${code}\n${result.stderr}`);
    output = result.stdout;
  }
}

for (const page of PAGES) {
  const blocks = readCodeBlocks(page).filter(
    ({ language, annotation }) =>
      annotation.startsWith('file=') || (['sh', 'js', 'text'].includes(language) && annotation !== 'skip'),
  );
  if (blocks.some(({ language }) => language !== 'text'))
    (process.platform === 'win32' ? test.skip : test)(`the examples of ${page} run`, () =>
      runExamples(blocks),
    );
}

test('shown output may be wrapped or abridged, but not changed', () => {
  const actual = 'Counted 400 notes.\nall    400  452,527\nSaved a.counts.\n';
  for (const shown of ['Counted\n400 notes. all 400', 'Counted 400 notes.\n…\nSaved a.counts.'])
    assert.ok(containsOutput(actual, shown), shown);
  for (const shown of ['Counted 40', '52,527', 'Counted 40 … Saved', 'Counted Saved', 'Saved … Counted'])
    assert.not.ok(containsOutput(actual, shown), shown);
});

(process.platform === 'win32' ? test.skip : test)('a page that shows the wrong output fails', () => {
  const blocks = [
    { language: 'sh', annotation: '', code: 'echo 1' },
    { language: 'text', annotation: '', code: '2' },
  ];
  // uvu's `throws` rethrows a failed assertion.
  throws(() => runExamples(blocks), /the page shows/);
});

/** Returns GitHub's anchor for each heading of the file at `path`. */
function listAnchors(path) {
  return Array.from(readFileSync(path, 'utf8').matchAll(/^#+ (.+)/gm), ([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\p{L}\d_ -]/gu, '')
      .replaceAll(' ', '-'),
  );
}

test('every relative link resolves to a file, and to a heading if it has an anchor', () => {
  const brokenLinks = PAGES.flatMap((page) =>
    Array.from(readFileSync(join(ROOT, page), 'utf8').matchAll(/\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)/g))
      .filter(([, file, anchor]) => {
        const path = file ? join(ROOT, dirname(page), file) : join(ROOT, page);
        return !existsSync(path) || (anchor && !listAnchors(path).includes(anchor));
      })
      .map(([link]) => `${page}: ${link}`),
  );
  assert.equal(brokenLinks, []);
});

test('every test file runs its suite', () => {
  const files = readdirSync(join(ROOT, 'test'), { recursive: true }).filter((name) =>
    name.endsWith('.test.ts'),
  );
  assert.equal(
    files.filter((name) => !/^\w+\.run\(\);$/m.test(readFileSync(join(ROOT, 'test', name), 'utf8'))),
    [],
  );
});

test.run();

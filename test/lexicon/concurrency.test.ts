import { execFile } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { importTerms, readLexicon } from 'lexitail/mine';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { LexiconStore } from '../../dist/explorer/store.js';
import { CLI } from '../support/cli.ts';
import { createTempDirectory, createTempFile } from '../support/files.ts';

const test = suite('concurrent lexicon edits');
const TERMS = ['a', 'b', 'c', 'd'];
const createTermList = (term) => createTempFile('dm.txt', `${term}\n`);
const readSortedTerms = async (path) => (await readLexicon(path)).categories.dm.terms.sort();

test('four processes import into one new lexicon', async () => {
  const lexicon = join(createTempDirectory(), 'lexicon.json');
  await Promise.all(
    TERMS.map((term) =>
      promisify(execFile)(process.execPath, [
        CLI,
        'mine',
        'import',
        createTermList(term),
        '--lexicon',
        lexicon,
      ]),
    ),
  );
  assert.equal(await readSortedTerms(lexicon), TERMS);
  assert.equal(readdirSync(dirname(lexicon)), ['lexicon.json']);
});

test("imports and the explorer's changes all survive", async () => {
  const lexicon = createTempFile('lexicon.json', '{ "categories": { "dm": {} } }');
  const store = new LexiconStore(lexicon);
  await Promise.all(
    TERMS.flatMap((term) => [
      importTerms(createTermList(term), { lexicon }),
      store.applyChange(
        term,
        { kind: 'assignPhrase', category: 'dm', phrase: `${term}2`, from: null, list: 'terms' },
        async () => {},
      ),
    ]),
  );
  assert.equal(await readSortedTerms(lexicon), ['a', 'a2', 'b', 'b2', 'c', 'c2', 'd', 'd2']);
});

test.run();

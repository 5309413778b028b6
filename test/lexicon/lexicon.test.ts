import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { importTerms, readLexicon, writeLexicon } from 'lexitail/mine';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import * as z from 'zod';
import { lexiconSchema } from '../../dist/lexicon/lexicon.js';
import { assertRejects } from '../support/assert.ts';
import { runCliJson } from '../support/cli.ts';
import { createTempDirectory, createTempFile } from '../support/files.ts';

const test = suite('lexicon');
const V1_FIXTURE = fileURLToPath(new URL('fixtures/v1.json', import.meta.url));
const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));
const readLexiconContent = (content) => readLexicon(createTempFile('lexicon.json', content));

test('a version 1 lexicon round-trips, and is written with owner-only permissions', async () => {
  const path = join(createTempDirectory(), 'lexicon.json');
  await writeLexicon(path, await readLexicon(V1_FIXTURE));
  assert.equal(readJson(path), readJson(V1_FIXTURE));
  assert.is(statSync(path).mode & 0o077, 0);
});

test('version and lists are optional, and UTF-8 and UTF-16 with a byte order mark are accepted', async () => {
  const text = '\ufeff{ "categories": {\r\n "dm": { "terms": ["סוכרת"] } } }';
  const dm = { terms: ['סוכרת'], irrelevant: [], skipped: [], measures: [] };
  for (const encoding of ['utf8', 'utf16le'])
    assert.equal(await readLexiconContent(Buffer.from(text, encoding)), {
      version: 1,
      categories: { dm },
      triggers: {},
    });
});

test('syntax and schema errors report their location', async () => {
  const wrapCategory = (body) => `{ "categories": {\n"dm": ${body} } }`;
  const cases = [
    [wrapCategory('{ "term": [] }'), /categories\.dm has the unknown key "term"/],
    [wrapCategory('{ "terms": "dm" }'), /categories\.dm\.terms must be a list/],
    [wrapCategory('{ "terms": ["dm", " "] }'), /terms\[1\] must be a word/],
    [wrapCategory('{ "terms": ["dm",] }'), /not valid JSON at line 2/],
    [wrapCategory('{ "terms": ["a"],\n"terms": ["b"] }'), /duplicate key at line 3/],
    [wrapCategory('{ "measures": [{ "names": ["a1c"] }] }'), /"above" or "below"/],
    [wrapCategory('{ "measures": [{ "names": ["k"], "above": 5, "below": 3 }] }'), /two measures/],
    ['{ "categories": { "__proto__": {} } }', /__proto__/],
    ['{ "version": 3, "categories": {} }', /update lexitail/],
    ['diabetes\nmetformin\n', /mine import/],
  ];
  for (const [content, pattern] of cases)
    await assertRejects(readLexiconContent(content), 'BAD_FORMAT', pattern);
});

test('the published JSON schema matches lexiconSchema', () => {
  const published = readJson(new URL('../../schemas/lexicon.schema.json', import.meta.url));
  assert.equal(published, z.toJSONSchema(lexiconSchema, { io: 'input' }), 'run `npm run schema`');
  const isValid = new Ajv2020().compile(published);
  assert.ok(isValid(readJson(V1_FIXTURE)));
  assert.not.ok(isValid({ categories: { dm: { measures: [{ names: ['a1c'] }] } } }));
});

test('importing a term list creates a lexicon with a category named after the file', () => {
  const path = join(createTempDirectory(), 'lexicon.json');
  const result = runCliJson([
    'mine',
    'import',
    createTempFile('diabetes.txt', 'DM 2\r\n\r\ndm-2\r\nmetformin\r\n'),
    '--lexicon',
    path,
  ]);
  assert.equal(result, {
    category: 'diabetes',
    added: ['DM 2', 'metformin'],
    present: ['dm-2'],
    conflicting: [],
  });
  assert.equal(readJson(path).categories, { diabetes: { terms: ['DM 2', 'metformin'] } });
});

test('an import preserves existing phrases and overrides only skipped ones', async () => {
  const lexicon = createTempFile('lexicon.json', readFileSync(V1_FIXTURE));
  const result = await importTerms(createTempFile('list.txt', 'Gout diet\nknee\ngout'), {
    lexicon,
    category: 'gout',
  });
  assert.equal(result, { category: 'gout', added: ['knee'], present: ['gout'], conflicting: ['Gout diet'] });
  const expected = await readLexicon(V1_FIXTURE);
  Object.assign(expected.categories.gout, { terms: ['gout', 'שיגדון', 'knee'], skipped: [] });
  assert.equal(await readLexicon(lexicon), expected);
});

test.run();

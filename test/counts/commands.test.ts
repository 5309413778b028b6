import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { count } from 'lexitail';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { assertCliFails, runCli, runCliJson, spawnCli } from '../support/cli.ts';
import { createTempDirectory } from '../support/files.ts';

const test = suite('count and merge commands');

const cwd = createTempDirectory({
  'a.csv': 'kind,text\n=x,"a a b\nAllergies: =c"\n=x,\ny,a\ny,a\n',
  'b.csv': 'kind,text\ny,b\n',
  'good.json':
    '\ufeff{ "$schema": "x", "where": { "kind": "y" }, "dedupe": true, "sections": "none", "bootstraps": 0 }',
  'misspelt.json': '{ "sampel": 3 }',
  'mistyped.json': '{ "out": 3 }',
});
const runInFixture = (...args) => runCli(args, { cwd });

test('prints the ingest statistics and the size of each data set', () => {
  const stdout = runInFixture('count', 'a.csv');
  assert.match(stdout, 'Counted 3 of 4 notes: 1 empty. 1 note repeats an earlier one');
  assert.match(stdout, /\nall +3 +7 +4\nallergies +1 +1 +1\n/);
});

test('lists words as CSV with formulas escaped, and counts as a spectrum or as values', () => {
  const lines = runInFixture(
    ...'count a.csv --format csv --group-by kind --tokenizer whitespace'.split(' '),
  ).split('\n');
  assert.equal(lines.slice(0, 3), [
    'variant,group,section,word,count',
    "main,'=x,all,a,2",
    "main,'=x,all,'=c,1",
  ]);
  assert.is(runInFixture('count', 'a.csv', '--format', 'spectrum'), 'value,count\n1,3\n4,1\n');
  assert.is(runInFixture('count', 'a.csv', '--format', 'values', '--section', 'Allergies'), '1\n');
});

test('merges shards from a file and standard input, and warns that deduplication is per shard', async () => {
  runInFixture('count', 'a.csv', '--dedupe', '-o', 'a.counts');
  const input = runInFixture('count', 'b.csv', '--dedupe', '-o', '-');
  const { stdout, stderr } = spawnCli(['merge', 'a.counts', '-', '--json'], { cwd, input });
  const singlePass = await count([join(cwd, 'a.csv'), join(cwd, 'b.csv')], { dedupe: true });
  assert.equal(JSON.parse(stdout).datasets, singlePass.datasets);
  assert.match(stderr, /within each shard only/);
});

test('input and usage errors print one line and create no files', () => {
  const filesBefore = readdirSync(cwd);
  assertCliFails(['count', 'absent.csv', '-o', 'out'], 1, /no such file/, { cwd });
  assertCliFails(['count', 'a.csv', '-o', 'absent/out'], 1, /cannot write absent\/out/, { cwd });
  assertCliFails(['count', 'a.csv', '-o', './a.csv'], 2, /is an input/, { cwd });
  assertCliFails(['count', 'a.csv', '--section', 'allergies'], 2, /specify --format/, { cwd });
  assertCliFails(
    ['count', 'a.csv', '--group-by', 'kind', '--format', 'values', '-o', 'out'],
    2,
    /--group is required/,
    {
      cwd,
    },
  );
  assert.equal(readdirSync(cwd), filesBefore);
});

test('reads options from --config, and command-line flags override them', () => {
  const { notes, settings } = runCliJson(
    ['count', 'a.csv', '--config', 'good.json', '--sections', 'allergies'],
    { cwd },
  );
  assert.equal([notes.counted, notes.dropped, settings.sections], [1, 1, ['allergies']]);
  assertCliFails(['count', 'a.csv', '--config', 'misspelt.json'], 2, /no option sampel/, { cwd });
  assertCliFails(['count', 'a.csv', '--config', 'mistyped.json'], 2, /out must be a path/, { cwd });
});

const schema = JSON.parse(readFileSync(new URL('../../schemas/config.schema.json', import.meta.url), 'utf8'));

test('the published schema accepts and rejects the same config files', () => {
  const validateConfig = new Ajv2020({ allowUnionTypes: true }).compile(schema);
  const results = ['good', 'misspelt', 'mistyped'].map((name) =>
    validateConfig(JSON.parse(readFileSync(join(cwd, `${name}.json`), 'utf8').trim())),
  );
  assert.equal(results, [true, false, false]);
});

test('the published schema matches the output of `npm run schema`', () => {
  assert.equal(
    schema,
    JSON.parse(execFileSync(process.execPath, ['scripts/config-schema.js'], { encoding: 'utf8' })),
  );
});

test.run();

import { closeSync, existsSync, openSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { loadCommands } from '../../dist/cli/commands.js';
import { assertCliFails, runCli } from '../support/cli.ts';
import { createTempDirectory, createTempFile } from '../support/files.ts';

const test = suite('overwriting');
const NOTES = `id,text,gold\n${Array.from({ length: 40 }, (_, i) => `${i},${i % 2 ? 'has gout' : 'feels well'} on day w${i % 7},${i % 2}\n`).join('')}`;
const cwd = createTempDirectory({
  'notes.csv': NOTES,
  'values.txt': '1\n1\n1\n2\n2\n3\n5\n9\n20\n',
  'lexicon.json': '{ "categories": { "gout": { "terms": ["gout"] } } }',
});
const LABEL = 'mine label notes.csv --lexicon lexicon.json';
const toArgs = (commandLine, out) => [...commandLine.split(' '), '-o', out];

/** A command line and its output, in dependency order. */
const COMMANDS = [
  ['count notes.csv', 'a.counts'],
  ['merge a.counts', 'b.counts'],
  ['simulate --alpha 2 -n 20000', 'draws.txt'],
  ['simulate --alpha 2 --json', 'draws.json'],
  ['simulate notes -n 3 --mixed --truth', 'synthetic.csv'],
  ['simulate notes -n 3 --json', 'synthetic.jsonl'],
  ['plan --rate 0.1', 'rate.svg'],
  ['ngram train notes.csv --order 2', 'a.arpa.gz'],
  ['mine embed notes.csv --min-count 1', 'a.bin'],
  [LABEL, 'labels.csv'],
  [`${LABEL} --mentions`, 'mentions.csv'],
  [`${LABEL} --keep gold`, 'labels.json'],
  ['mine train notes.csv --label-column gold', 'a.classifier'],
  ['mine predict a.classifier notes.csv', 'predictions.csv'],
  ['mine predict a.classifier notes.csv', 'predictions.jsonl'],
  ['mine evaluate labels.csv --gold notes.csv --gold-column gold', 'disagreements.csv'],
];

for (const [commandLine, out] of COMMANDS) {
  test(`${commandLine} replaces its own ${out}, and notes only with --force`, () => {
    const args = toArgs(commandLine, out);
    writeFileSync(join(cwd, out), NOTES);
    assertCliFails(args, 2, /exists and is not .*--force/, { cwd });
    assert.is(readFileSync(join(cwd, out), 'utf8'), NOTES);
    runCli([...args, '--force'], { cwd });
    runCli(args, { cwd });
  });
}

test('every command with --out has --force', async () => {
  for (const [name, { options }] of await loadCommands())
    assert.is('force' in options, 'out' in options, name);
});

test('a file that only resembles the output is not replaced', () => {
  const header =
    'ROW_ID,SUBJECT_ID,HADM_ID,CHARTDATE,CHARTTIME,STORETIME,CATEGORY,DESCRIPTION,CGID,ISERROR,TEXT';
  for (const [commandLine, content] of [
    ['simulate notes', `${header}\n1,77,123456,2151-08-04,,,Discharge summary,Report,,,No fever\n`],
    [LABEL, 'id,category,label\n1,gout,positive\n'],
    [LABEL, 'id,category,label,probability\n1,gout,positive,0.9\n'],
    [LABEL, '{"id":"1","category":"ECG","label":"a","text":"No fever"}\n'],
    ['mine embed notes.csv', '1 2\ngout 0.5 0.25\n'],
  ])
    assertCliFails(toArgs(commandLine, createTempFile('a', content)), 2, /--force/, { cwd });
});

test('an empty file is replaced', () => {
  runCli(toArgs('count notes.csv', createTempFile('a', '')), { cwd });
});

test('standard input and the config file are not replaced, even with --force', () => {
  const path = createTempFile('a.csv', NOTES);
  using resources = new DisposableStack();
  const stdio = [resources.adopt(openSync(path, 'r'), closeSync), 'pipe', 'pipe'];
  assertCliFails(toArgs('mine label - --lexicon lexicon.json --force', path), 2, /is an input/, {
    cwd,
    stdio,
  });
  assertCliFails(toArgs('mine label - --lexicon lexicon.json', path), 2, /--force/, { cwd, input: NOTES });
  assert.is(readFileSync(path, 'utf8'), NOTES);
  const config = createTempFile('a.json', '{}');
  assertCliFails(['count', 'notes.csv', '--config', config, '--force', '-o', config], 2, /is an input/, {
    cwd,
  });
});

test('an output directory keeps the files that are not from the command', () => {
  for (const [commandLine, name] of [
    ['analyze notes.csv --bootstraps 0', 'report.html'],
    ['fit values.txt --bootstraps 0', 'analysis.json'],
    ['fit values.txt --bootstraps 0', 'tables/ranking.csv'],
    ['plan notes.csv', 'capture.svg'],
  ]) {
    const directory = createTempDirectory({ [name]: NOTES });
    const args = toArgs(commandLine, directory);
    assertCliFails(args, 2, /exists and is not .*--force/, { cwd });
    assert.is(readFileSync(join(directory, name), 'utf8'), NOTES);
    runCli([...args, '--force'], { cwd });
    runCli(args, { cwd });
  }
  const directory = createTempDirectory({ 'tables/mine.csv': NOTES });
  runCli(toArgs('fit values.txt --bootstraps 0', directory), { cwd });
  assert.ok(existsSync(join(directory, 'tables/mine.csv')));
});

test.run();

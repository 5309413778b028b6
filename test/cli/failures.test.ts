// Failures of the environment: unusable output paths, write errors, signals and closed pipes.

import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { loadCommands } from '../../dist/cli/commands.js';
import { assertCliFails, CLI, runCli } from '../support/cli.ts';
import { createTempDirectory, createTempFile } from '../support/files.ts';

const test = suite('failures of the environment');
const testOnLinux = process.platform === 'linux' ? test : test.skip;

const NOTES = `id,ward,text\n${Array.from(
  { length: 60 },
  (_, i) => `${i},${i % 2},Plan: the patient has ${['gout toe', 'cough fever', 'rash arm'][i % 3]} w${i}\n`,
).join('')}`;
const cwd = createTempDirectory({
  'notes.csv': NOTES,
  'lexicon.json': '{ "categories": { "gout": { "terms": ["gout"] } } }',
  'examples.jsonl': '{"text":"Seen by Ann Lee today.","spans":[{"start":8,"end":15,"type":"NAME"}]}\n',
});
const TOPIC_MODEL = fileURLToPath(new URL('../topics/fixtures/planted-v1.topics', import.meta.url));

/** In `script`, "$@" runs the CLI with `args`. */
function runInShell(script, args) {
  return spawnSync('bash', ['-o', 'pipefail', '-c', script, 'bash', process.execPath, CLI, ...args], {
    cwd,
    encoding: 'utf8',
  });
}

function readDirectory(directory) {
  return Object.fromEntries(
    readdirSync(directory).map((name) => [name, readFileSync(join(directory, name), 'utf8')]),
  );
}

/** A command line, and the file of a report that it writes if its output is a directory. */
const WRITING_COMMANDS = [
  ['annotate notes.csv --lexicon lexicon.json'],
  ['compare notes.csv --group-by ward --permutations 19', 'report.html'],
  ['deid notes.csv'],
  ['deid train examples.jsonl --epochs 1'],
  ['duplicates notes.csv'],
  ['mine sample notes.csv --lexicon lexicon.json'],
  ['sections notes.csv'],
  ['topics cluster notes.csv --clusters 2 --starts 1'],
  ['topics infer MODEL notes.csv'],
  ['topics train notes.csv --topics 2 --iterations 2'],
];

for (const [commandLine, reportFile] of WRITING_COMMANDS) {
  testOnLinux(`${commandLine} reports a failed write, and leaves only the existing output`, () => {
    const files = { [reportFile ?? 'out']: 'old' };
    const directory = createTempDirectory(files);
    const out = reportFile ? directory : join(directory, 'out');
    const args = commandLine.split(' ').map((arg) => (arg === 'MODEL' ? TOPIC_MODEL : arg));
    const { status, stderr } = runInShell('ulimit -f 0; "$@"', [...args, '--force', '-o', out]);
    assert.is(
      stderr,
      `lexitail: cannot write ${out}: file too large; raise the file size limit (ulimit -f)\n`,
    );
    assert.equal([status, readDirectory(directory)], [1, files]);
  });
}

test('every command refuses an unusable output path before it reads its input', async () => {
  const out = join(cwd, 'notes.csv', 'out');
  for (const [name, command] of await loadCommands()) {
    if (!('out' in command.options)) continue;
    const args = name.startsWith('simulate') ? [] : ['missing.csv', 'missing.csv'];
    const error = await command.runCommand(args, { out }).catch((reason) => reason);
    assert.match(`${name}: ${error?.message}`, `${name}: cannot write ${out}: not a directory`);
  }
});

test('-o - is standard output or an error, and never a file', () => {
  const directory = createTempDirectory();
  const options = { cwd: directory };
  assert.match(runCli(['simulate', '--alpha', '2', '-n', '1', '-o', '-'], options), /^\d+\n$/);
  for (const command of [['deid', 'train'], ['compare']])
    assertCliFails(
      [...command, 'missing.csv', '-o', '-'],
      2,
      /cannot be written to standard output/,
      options,
    );
  assert.equal(readdirSync(directory), []);
});

test('the extension of an output is its format, or an error', () => {
  assertCliFails(['deid', 'missing.csv', '-o', 'a.parquet'], 2, /would not be a \.parquet file/, { cwd });
  assertCliFails(['sections', 'missing.csv', '-o', 'a.csv.gz'], 2, /would not be a \.gz file/, { cwd });
  const path = join(createTempDirectory(), 'notes.jsonl');
  runCli(['simulate', 'notes', '-n', '1', '-o', path]);
  assert.is(JSON.parse(readFileSync(path, 'utf8')).ROW_ID, 1);
});

test('an empty export does not replace an earlier result', () => {
  const files = { 'empty.csv': 'id,text\n', out: 'old' };
  const directory = createTempDirectory(files);
  for (const command of ['annotate', 'deid'])
    assertCliFails([command, 'empty.csv', '--force', '-o', 'out'], 1, /no notes/, { cwd: directory });
  assert.equal(readDirectory(directory), files);
});

test('a directory or a large file in place of a small one is refused', () => {
  assertCliFails(['tokens', 'a', '--config', cwd], 1, /it is a directory/);
  const path = createTempFile('notes.csv', '');
  truncateSync(path, 2 ** 24 + 1);
  assertCliFails(['tokens', 'a', '--config', path], 1, /exceeds the config file size limit of 16 MiB/);
  truncateSync(path, 2 ** 31);
  assertCliFails(['simulate', '--from', path], 1, /exceeds the size limit of 2 GiB/);
});

for (const [signal, exitCode, commandLine] of [
  ['SIGHUP', 129, 'annotate -'],
  ['SIGINT', 130, 'simulate notes -n 1000000'],
  ['SIGTERM', 143, 'deid -'],
]) {
  testOnLinux(
    `${signal} ends ${commandLine} with code ${exitCode}, and leaves only the existing output`,
    async () => {
      const directory = createTempDirectory({ out: 'old' });
      const args = [CLI, ...commandLine.split(' '), '--force', '-o', join(directory, 'out')];
      // Standard input stays open, so the command cannot finish.
      const child = spawn(process.execPath, args);
      const exit = once(child, 'exit');
      while (readdirSync(directory).length < 2 && child.exitCode === null) await setTimeout(10);
      child.kill(signal);
      assert.equal([await exit, readDirectory(directory)], [[exitCode, null], { out: 'old' }]);
    },
  );
}

testOnLinux('a closed standard output exits with code 0 and no message', () => {
  const { status, stderr } = runInShell('"$@" | head -1', ['simulate', 'notes', '-n', '1000000']);
  assert.equal([status, stderr], [0, '']);
});

testOnLinux('a full disk under standard output is reported', () => {
  const { status, stderr } = runInShell('"$@" > /dev/full', ['sections', 'notes.csv']);
  assert.match(stderr, /^lexitail: cannot write standard output: no space left[^\n]*\n$/);
  assert.is(status, 1);
});

testOnLinux('a message that cannot be printed does not end the command', () => {
  const directory = createTempDirectory({ 'notes.csv': NOTES, 'scan.png': 'ignored' });
  const { status, stdout } = runInShell('"$@" 2> /dev/full', ['count', directory, '--json']);
  assert.equal([status, JSON.parse(stdout).notes.counted], [0, 60]);
});

test.run();

import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { analyze } from 'lexitail';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { assertCliFails, runCli, runCliJson } from '../support/cli.ts';
import { createTempDirectory, createTempFile } from '../support/files.ts';

const test = suite('command line');
const notes = join(createTempDirectory(), 'notes.csv');
test.before(() => runCli(['simulate', 'notes', '-n', '60', '-o', notes]));

test('a usage error exits with code 2 and names the flag', () => {
  assertCliFails(['analyze', notes, '--bootstrap', '5'], 2, /unknown option '--bootstrap'.*--bootstraps/);
  assertCliFails(
    ['analyze', notes, '--min-count', 'two'],
    2,
    /--min-count must be an integer of at least 1, not "two"/,
  );
  assertCliFails(['analyse'], 2, /unknown command.*analyze/);
  assertCliFails(['analyze'], 2, /--demo/);
});

test('invalid input exits with code 1 and writes no report', () => {
  const out = join(createTempDirectory(), 'study');
  assertCliFails(['analyze', 'missing.csv', '--out', out], 1, /cannot read missing.csv: no such file/);
  assertCliFails(
    ['analyze', createTempFile('a.csv', 'id,text\n1,"secret'), '--out', out],
    1,
    /record 1 opens a quote/,
  );
  assertCliFails(['fit', createTempFile('a.txt', '3\n-1\n'), '--out', out], 1, /line 2.*negative/);
  assert.not(existsSync(out));
});

test("--json prints the library's result, from a file or standard input", async () => {
  const expected = await analyze(notes, { bootstraps: 10 });
  assert.equal(runCliJson(['analyze', notes, '--bootstraps', '10']), expected);
  assert.equal(runCliJson(['analyze', '-', '--bootstraps', '10'], { input: readFileSync(notes) }), expected);
});

test('a note of stop words gives a data set without words', () => {
  const { datasets } = runCliJson(['count', createTempFile('a.txt', 'the'), '--stop-words', 'spacy']);
  assert.equal([datasets[0].notes, datasets[0].words, datasets[0].counts], [1, [], []]);
});

test('fit on a spectrum matches the fit from analyze', () => {
  const input = runCli(['count', notes, '--format', 'spectrum']);
  const { fit } = runCliJson(['analyze', notes, '--bootstraps', '10']).datasets[0];
  assert.equal(runCliJson(['fit', '-', '--min-count', '2', '--bootstraps', '10'], { input }), fit);
});

test('--demo states that the notes are synthetic and prints one finding per data set', () => {
  const stdout = runCli(['analyze', '--demo', '--bootstraps', '20']);
  assert.match(stdout, /^These notes are synthetic/);
  assert.is(stdout.match(/^- [A-Z][a-z ]+: On the tail of [\d,]+ words seen .*power law.*\.$/gm).length, 6);
});

test('a single text lists no words and suggests --min-sources', () => {
  assert.match(
    runCli(['analyze', createTempFile('book.txt', 'call me ishmael')]),
    /—\nPatients could not be distinguished.*--min-sources 1/,
  );
});

test('the help of every command has an example', () => {
  const checkHelp = (path) => {
    const help = runCli([...path, '--help']);
    assert.match(help, new RegExp(`Examples?:\\n  ${['lexitail', ...path].join(' ')} `));
    const subcommands = Array.from(
      (help.split('Commands:')[1] ?? '').split('\n\n')[0].matchAll(/^ {2}(?!help)(\w+)/gm),
      ([, name]) => name,
    );
    return 1 + subcommands.reduce((sum, name) => sum + checkHelp([...path, name]), 0);
  };
  assert.ok(checkHelp([]) > 8);
});

test.run();

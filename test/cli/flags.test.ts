import { distribution, fit, readNumbers } from 'lexitail';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { loadCommands } from '../../dist/cli/commands.js';
import { assertRejects } from '../support/assert.ts';
import { assertCliFails, runCli, spawnCli } from '../support/cli.ts';
import { createTempFile } from '../support/files.ts';

const test = suite('flags derived from options');

const getHelp = (...command) => runCli([...command, '--help']).replace(/\s+/g, ' ');

test('the help shows defaults, choices, negation and repetition', () => {
  const help = getHelp('analyze');
  assert.match(help, /--bootstraps <n> [^(]+\(default: 1000\)/);
  assert.match(help, /--threads <n> [^(]+\(default: the available cores\)/);
  assert.match(help, /--tokenizer <name> [^(]+\(choices: paper, spacy, words, whitespace; default: paper\)/);
  assert.match(help, /--where <test> [^(]+\(repeatable\)/);
  assert.match(help, '--no-ranking do not rank');
  assert.not.match(help, /--(signal|on-progress|diagnostics)/);
  assert.match(getHelp('mine', 'embed'), /-o, --out <model> [^(]+\(required\)/);
});

test('the library names the option, and the CLI its flag, in the same sentence', async () => {
  const expectation = 'must be two ascending numbers, the lowest and the highest xmin, not [5, 2]';
  const { message } = await assertRejects(fit([1, 2], { xminRange: [5, 2] }), 'BAD_OPTION');
  assert.is(message, `xminRange ${expectation}`);
  assertCliFails(['fit', 'a.txt', '--xmin-range', '5..2'], 2, `lexitail: --xmin-range ${expectation}\n`);
});

test('an invalid or missing flag is reported before any input is read', () => {
  assertCliFails(
    ['count', 'missing.csv', '--format', 'xml'],
    2,
    '--format must be one of csv, spectrum, values, not "xml"',
  );
  assertCliFails(
    ['count', 'missing.csv', '--headers', 'Habits'],
    2,
    /--headers must be section=header.*, not "Habits"/,
  );
  assertCliFails(
    ['mine', 'embed', 'missing.csv'],
    2,
    '--out is required, and must be the path of the model file',
  );
  assertCliFails(['mine', 'label', 'missing.csv'], 2, '--lexicon is required');
});

test('an error in a positional argument states its name, the expectation and the value', async () => {
  assert.throws(() => distribution('zipf', {}), /^model must be one of power-law, .*, not "zipf"$/);
  await assertRejects(
    distribution('power-law', { alpha: 2 }).draw(-1),
    'BAD_OPTION',
    /^n must be an integer from 0 to \d+, not -1$/,
  );
  await assertRejects(
    fit([1, 2], ['a note']),
    'BAD_OPTION',
    /^options must be an object, not an array of length 1$/,
  );
});

test("every option states its own expectation, never zod's default message", async () => {
  const invalidValues = [
    undefined,
    null,
    '',
    -1,
    0.5,
    Number.NaN,
    true,
    {},
    { a: 1 },
    [],
    [''],
    [null],
    new URL('data:,a'),
  ];
  const offenders = [...(await loadCommands()).values()]
    .flatMap(({ options }) => Object.entries(options))
    .filter(([, schema]) =>
      invalidValues.some((value) =>
        /^(Invalid|Too|Unrecognized) /.test(schema.safeParse(value).error?.issues[0].message),
      ),
    );
  assert.equal([...new Set(offenders.map(([key]) => key))], []);
});

test('a config file can supply a required option', () => {
  const lexicon = { categories: { gout: { terms: ['gout'] } } };
  const config = createTempFile(
    'a.json',
    JSON.stringify({ lexicon: createTempFile('lexicon.json', JSON.stringify(lexicon)) }),
  );
  assert.match(
    runCli(['mine', 'label', createTempFile('a.txt', 'gout'), '--config', config]),
    'gout,positive',
  );
});

test('a notice names the option in the library and the flag in the CLI', async () => {
  const path = createTempFile('a.txt', '1\t50\n2\t12\n3\t5\n4\t3\n');
  assert.match((await readNumbers(path)).notice, /add column$/);
  assert.match(spawnCli(['fit', path, '--bootstraps', '0']).stderr, /add --column\n/);
});

test.run();

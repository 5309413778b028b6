import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { compareCorpora, count } from 'lexitail';
import { writeComparisonReport } from 'lexitail/report';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { runCli } from '../support/cli.ts';
import { createTempDirectory, createTempFile } from '../support/files.ts';
import { HOSTILE } from '../support/hostile.ts';
import { createRandom, drawNotes } from './corpora.ts';

const test = suite('comparison report');

const random = createRandom(1);
const first = drawNotes(random, 'nursing', 100, { addText: () => 'fever' });
const second = drawNotes(random, 'radiology', 200, { spread: 2.5 });

function readAllFiles(directory) {
  const entries = readdirSync(directory, { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  return entries.map(({ parentPath, name }) => readFileSync(join(parentPath, name), 'utf8')).join('\n');
}

test('the summary and the report state the figures of the result', () => {
  const directory = createTempDirectory();
  const path = createTempFile('notes.json', JSON.stringify([...first, ...second]));
  const summary = runCli(['compare', path, '--group-by', 'type', '--out', directory]);
  const { comparisons } = JSON.parse(readFileSync(join(directory, 'comparison.json'), 'utf8'));
  const [{ divergence, richness, words }] = comparisons;
  const page = readFileSync(join(directory, 'report.html'), 'utf8');
  for (const text of [summary, page]) {
    assert.match(
      text,
      `The word distributions differ: the Jensen–Shannon divergence is ${divergence.value.toPrecision(3)} bits`,
    );
    assert.match(
      text,
      `Vocabulary richness is higher in nursing: ${richness.values[0].toLocaleString('en')} against`,
    );
    assert.match(text, new RegExp(`${words.length} of \\d+ tested words distinguish`));
  }
  assert.equal(readdirSync(join(directory, 'figures')), ['forest.svg', 'tails.svg', 'volcano.svg']);
  assert.match(readFileSync(join(directory, 'figures/volcano.svg'), 'utf8'), '>fever<');
});

test('a test that is not significant is not reported as equality', () => {
  const notes = [...drawNotes(random, 'a', 100), ...drawNotes(random, 'b', 100)];
  const summary = runCli(['compare', '-', '--group-by', 'type'], { input: JSON.stringify(notes) });
  assert.match(
    summary,
    /The divergence is not significantly above chance.*\n- No difference in α was detected.*95% CI/,
  );
  assert.match(summary, /None of \d+ tested words distinguishes the groups/);
});

test('many groups are summarized together, with their multiplicity', () => {
  const notes = [...'abcde'].flatMap((group) => drawNotes(random, group, 20));
  const summary = runCli(['compare', '-', '--group-by', 'type', '--permutations', '49'], {
    input: JSON.stringify(notes),
  });
  assert.match(summary, /differ in 0 of 5 tested comparisons/);
  assert.match(summary, /no Holm p can reach 0.05; set --permutations 200/);
});

test('a report numbers a group that may be named after a patient, and drops stale figures', async () => {
  const directory = createTempDirectory();
  await writeComparisonReport(await compareCorpora({ Smithson: first, other: second }), directory);
  assert.ok(existsSync(join(directory, 'figures/volcano.svg')));
  const anonymize = (notes) => notes.map(({ text }) => ({ text }));
  const counts = { Smithson: await count(anonymize(first)), other: await count(anonymize(second)) };
  await writeComparisonReport(await compareCorpora(counts), directory);
  assert.not.match(readAllFiles(directory), /Smithson/);
  assert.match(readAllFiles(directory), /fever,\(group 1\),100,0/);
  assert.not.ok(existsSync(join(directory, 'figures/volcano.svg')));
});

test('group names and words stay text in every file', async () => {
  const directory = createTempDirectory();
  const notes = HOSTILE.flatMap((group, i) =>
    drawNotes(random, group, 20, { addText: () => (i === 0 ? '<img/onerror=alert(1)> =2+2' : '') }),
  );
  const result = await compareCorpora(notes, { groupBy: 'type', tokenizer: 'whitespace', minSources: 1 });
  const page = readFileSync(await writeComparisonReport(result, directory), 'utf8');
  assert.match(page, '&lt;img/onerror');
  for (const payload of ['<img', '\x1b'])
    assert.not.match(page + readAllFiles(join(directory, 'figures')), payload);
  assert.not.match(readFileSync(join(directory, 'tables/words.csv'), 'utf8'), /(^|,)=/m);
});

test.run();

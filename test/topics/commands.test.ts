import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { assertCliFails, runCli, runCliJson } from '../support/cli.ts';
import { createTempDirectory } from '../support/files.ts';
import { createPlantedNotes } from './planted.ts';

const test = suite('topics commands');
const rows = createPlantedNotes().map((note) => ({
  ...note,
  category: note.category === 'derm' ? '<b>=derm' : note.category,
}));
const cwd = createTempDirectory({
  'notes.jsonl': rows.map((row) => JSON.stringify(row)).join('\n'),
  'thesis.txt': 'Chapter 1',
});
const readOutput = (path) => readFileSync(join(cwd, path), 'utf8');
const train = 'topics train notes.jsonl --iterations 60 --threads 1'.split(' ');

test('train writes a model and a report, and infer applies the model', () => {
  const flags = '--topics 2,4 --holdout 0.2 --group-by category -o model --out report'.split(' ');
  const summary = runCliJson([...train, ...flags], { cwd });
  assert.equal(JSON.parse(readOutput('report/topics.json')), summary);
  assert.equal([summary.topics.length, summary.candidates.length, summary.groups.length], [4, 2, 4]);
  const page = readOutput('report/report.html');
  for (const text of [
    summary.topics[0].words.join(', '),
    'Convergence',
    'Prevalence by group',
    'Numbers of topics',
  ])
    assert.match(page, text);
  assert.not.match(page, '<b>=derm');

  const csv = runCli('topics infer model notes.jsonl --keep subject_id'.split(' '), { cwd });
  assert.match(
    csv,
    /^id,topic,tokens,topic_1,topic_2,topic_3,topic_4,subject_id\nn0,[1-4],40,(0\.\d+,){4}p0\n/,
  );
  assert.is(
    runCliJson('topics infer notes.jsonl --model model -o out.jsonl'.split(' '), { cwd }).notes.counted,
    200,
  );
  assert.is(readOutput('out.jsonl').trim().split('\n').length, 200);
});

test('train prints the topics, and a table of the numbers of topics', () => {
  const output = runCli([...train, '--topics', '2', '--topics', '4', '--no-dedupe', '--no-stop-words'], {
    cwd,
  });
  assert.match(output, /topics +log-likelihood per token +NPMI +kept\n─+\n +2 .*\n +4 /);
});

test('train refuses before it starts, and writes nothing', () => {
  assertCliFails([...train, '-o', 'thesis.txt'], 2, /is not a model from topics train/, { cwd });
  assertCliFails([...train, '-o', 'missing/model'], 1, /cannot write missing\/model/, { cwd });
  assertCliFails([...train, '--topics', '4,many'], 2, /--topics must be an integer from 2/, { cwd });
  assertCliFails([...train, '--topics', '200', '-o', 'large'], 1, /needs about \d+ MiB of memory/, {
    cwd,
    env: { LEXITAIL_MAX_MEMORY: '0.3' },
  });
  assert.not.ok(existsSync(join(cwd, 'large')));
});

test('cluster saves a row for each note, and prints the clusters', () => {
  assert.match(
    runCli('topics cluster notes.jsonl --clusters 4 -o clusters.csv'.split(' '), { cwd }),
    /\nCluster 4: 50 notes\nPhrases: \w+ \w+, .*\nWords: \w+, /,
  );
  assert.match(readOutput('clusters.csv'), /^id,cluster,share\n(n\d+,[1-4],[\d.]+\n){200}$/);
});

test.run();

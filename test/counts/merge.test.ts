import { join } from 'node:path';
import { analyze, count, merge, writeCounts } from 'lexitail';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { assertRejects } from '../support/assert.ts';
import { runCliJson } from '../support/cli.ts';
import { createTempDirectory } from '../support/files.ts';

const test = suite('merge');

const rows = Array.from({ length: 900 }, (_, i) => ({
  subject_id: i % 41,
  kind: i < 300 ? 'nursing' : ['Nursing', 'ECG'][i % 2],
  text: `w${i} 😀x ｚ é${i % 7}${i > 500 ? `\nAllergies: a${i % 13}` : ''}`,
}));
const options = { groupBy: 'kind', tokenizer: 'whitespace' };
const countShards = () =>
  Promise.all([0, 300, 600].map((offset) => count(rows.slice(offset, offset + 300), options)));

test('is commutative and associative, and matches a single pass', async () => {
  const [a, b, c] = await countShards();
  const merged = await merge([a, b, c]);
  const singlePass = await count(rows, options);
  assert.equal({ ...merged, shards: [] }, { ...singlePass, shards: [] });
  assert.equal(await merge([await merge([c, a]), b]), merged);
  assert.equal(await merge([a, await merge([b, c])]), merged);
});

test('records and reports that shards were counted under different section rules', async () => {
  const oldPath = new URL('fixtures/version-1.counts', import.meta.url);
  const mixed = await merge([oldPath, await count(rows)]);
  assert.is(mixed.settings.sectionRules, 0);
  assert.equal(await merge([await count(rows), oldPath]), mixed);
  assert.match(
    (await analyze(mixed, { bootstraps: 0 })).caveats.join(),
    'divide notes into sections differently',
  );
  assert.not('sectionRules' in (await count(rows, { sections: 'none' })).settings);
});

test('detects a duplicate shard, also inside merged counts or with reordered rows', async () => {
  const [a, b] = await countShards();
  await assertRejects(merge([a, b, a]), 'CANNOT_MERGE', /part 1 and part 3 contain the same shard/);
  await assertRejects(merge([await merge([a, b]), b]), 'CANNOT_MERGE', /same shard/);
  await assertRejects(
    merge([a, await count(rows.slice(0, 300).reverse(), options)]),
    'CANNOT_MERGE',
    /same shard/,
  );
});

test('named shards may be identical or empty', async () => {
  const shards = [['a'], ['a'], [], []].map((notes, i) => count(notes.values(), { shard: `part ${i}` }));
  const { notes, datasets } = await merge(await Promise.all(shards));
  assert.equal([notes.counted, datasets[0].counts], [2, [2]]);
});

test('rejects different settings and names the key that differs', async () => {
  const first = await count(rows.slice(0, 5));
  const differences = {
    variants: { lemmatize: true },
    where: { where: 'kind=nursing' },
    sections: { sections: 'none' },
    dedupe: { dedupe: true },
  };
  for (const [name, otherOptions] of Object.entries(differences)) {
    await assertRejects(
      merge([first, await count(rows.slice(5, 9), otherOptions)]),
      'CANNOT_MERGE',
      new RegExp(`settings \\(${name}`),
    );
  }
});

test('treats equivalent spellings of a selection as equal settings', async () => {
  const a = await count(rows.slice(0, 5), { where: ['subject_id=1', 'subject_id=7'], groupBy: 'subject_id' });
  const b = await count(rows.slice(5, 9), { where: { 'Subject ID': [7, 1] }, groupBy: 'Subject ID' });
  assert.is((await merge([a, b])).notes.counted, 2);
});

test('rejects an argument that is not a non-empty array of counts', async () => {
  for (const parts of [[], 'a.counts', [{}]])
    await assertRejects(merge(parts), 'BAD_OPTION', /^parts.* Counts object/);
});

async function writeShard(shard, ...texts) {
  const path = join(createTempDirectory(), 'a.counts');
  await writeCounts(path, await count(texts.values(), { shard }));
  return path;
}

test('rejects a shard name that comes twice with different notes, also inside merged counts', async () => {
  const [monday, rerun, tuesday] = await Promise.all([
    writeShard('day 1', 'a'),
    writeShard('day 1', 'a', 'b'),
    writeShard('day 2', 'c'),
  ]);
  for (const first of [monday, await merge([monday, tuesday])])
    await assertRejects(merge([first, rerun]), 'CANNOT_MERGE', /shard named "day 1".*replaceWith/);
});

test('replaceWith replaces the part with the same shard name, and nothing else', async () => {
  const [monday, rerun, tuesday] = await Promise.all([
    writeShard('mon', 'old'),
    writeShard('mon', 'a', 'b'),
    writeShard('tue', 'c'),
  ]);
  const options = { replaceWith: [rerun] };
  const replaced = await merge([monday, tuesday], options);
  assert.equal([replaced.notes.counted, replaced.datasets[0].words], [3, ['a', 'b', 'c']]);
  assert.equal(runCliJson(['merge', rerun, monday, tuesday, '--replace-with', rerun]), replaced);
  await assertRejects(merge([await merge([monday, tuesday])], options), 'CANNOT_MERGE', /summed with other/);
  await assertRejects(merge([tuesday], options), 'BAD_OPTION', /"mon", which no other part has/);
  await assertRejects(
    merge([monday], { replaceWith: [await writeShard(undefined, 'a')] }),
    'BAD_OPTION',
    /unnamed shard/,
  );
});

test.run();

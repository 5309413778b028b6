import { join } from 'node:path';
import { label, readEmbedding, readLexicon, suggestTerms, writeLexicon } from 'lexitail/mine';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { assertNear, assertRejects } from '../support/assert.ts';
import { runCli } from '../support/cli.ts';
import { createTempDirectory, createTempFile } from '../support/files.ts';

const test = suite('mine suggest');

/** The vector of "gout" has the squared coordinates 0.5, 0.3, 0.01 and 0.19. Other terms are axes, or near it. */
const GOUT = [0.5, 0.3, 0.01, 0.19].map(Math.sqrt);
const VECTORS = {
  gout: GOUT,
  uric_acid: [1],
  colchicine: [0, 1],
  diet: [0, 0, 1],
  ...Object.fromEntries(['the', '24', 'acute_gout', 'tophi'].map((term) => [term, GOUT])),
};
const modelRows = Object.entries(VECTORS).map(
  ([term, vector]) => `${term} ${Array.from({ length: 20 }, (_, i) => vector[i] ?? 0).join(' ')}\n`,
);
const model = createTempFile('model.txt', `${modelRows.length} 20\n${modelRows.join('')}`);

const TEXTS = [
  'The acute gout: uric acid, colchicine and diet, 24 hours.',
  'Uric acid in the acute gout; diet; colchicine 24; tophi.',
  'Colchicine. Acid that is uric.',
];
const articles = TEXTS.map((text) => ({ text }));
const listTerms = ({ suggestions }) => suggestions.map(({ term }) => term);

test('the terms of most articles are ranked by cosine and cut by BIC', async () => {
  // Up to a constant, BIC is 20 ln 0.5 + 3.0 = -10.9 for one term, -26.2 for two and -24.2 for three.
  const result = await suggestTerms([...articles, articles[1]], { term: 'Gout', model });
  assert.equal([result.articles, result.candidates, listTerms(result)], [3, 3, ['uric acid', 'colchicine']]);
  assert.equal(
    result.suggestions.map((suggestion) => suggestion.articles),
    [2, 3],
  );
  assertNear(result.suggestions[1].cosine, Math.sqrt(0.3), 1e-6);
  using embedding = await readEmbedding(model);
  const topThree = await suggestTerms(articles, { term: 'gout', model: embedding, top: 3 });
  assert.equal(listTerms(topThree), ['uric acid', 'colchicine', 'diet']);
});

test('suggestions are added to a lexicon once, omit judged phrases, and do not label', async () => {
  const lexicon = join(createTempDirectory(), 'lexicon.json');
  await writeLexicon(lexicon, { categories: { Gout: { terms: ['podagra'], skipped: ['Uric-acid'] } } });
  for (const top of [2, 3]) await suggestTerms(articles, { term: 'gout', model, lexicon, top });
  const { Gout, ...others } = (await readLexicon(lexicon)).categories;
  assert.equal([Gout.terms, Gout.suggested, others], [['podagra'], ['colchicine', 'diet'], {}]);
  assert.is((await Array.fromAsync(label([{ text: 'colchicine' }], { lexicon })))[0].label, 'absent');
});

test('the CLI reads a directory of articles and creates the lexicon', async () => {
  const cwd = createTempDirectory(Object.fromEntries(TEXTS.map((text, i) => [`articles/${i}.txt`, text])));
  const output = runCli(
    ['mine', 'suggest', 'articles', '--term', 'gout', '--model', model, '--lexicon', 'l.json'],
    { cwd },
  );
  assert.match(output, /uric acid +0\.707 +2/);
  const { terms, suggested } = (await readLexicon(join(cwd, 'l.json'))).categories.gout;
  assert.equal([terms, suggested], [['gout'], ['uric acid', 'colchicine']]);
});

test('an unknown term, unrelated articles and patient notes are rejected', async () => {
  await assertRejects(suggestTerms(articles, { term: 'goutt', model }), 'UNKNOWN_TERM', /did you mean gout/);
  const unrelated = [{ text: 'diet' }, { text: 'tophi' }];
  await assertRejects(
    suggestTerms(unrelated, { term: 'gout', model }),
    'NO_MATCHES',
    /half of the 2 articles/,
  );
  const notes = [{ mrn: 1, text: TEXTS[0] }];
  await assertRejects(suggestTerms(notes, { term: 'gout', model }), 'BAD_VALUE', /patient column/);
  await assertRejects(
    suggestTerms(articles, { term: 'gout', model, category: 'x' }),
    'BAD_OPTION',
    /lexicon/,
  );
});

test.run();

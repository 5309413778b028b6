// Measures what the terms of `suggestTerms` add to a disease's name. It times nothing.

import { embed, evaluate, label, readEmbedding, similar, suggestTerms } from 'lexitail/mine';
import { getReferenceDataPath, getScratchPath } from '../support/inputs.ts';
import { type Abstract, readJsonLines } from '../support/ohsumed.ts';

/** Each disease, and the OHSUMED category that includes it. */
const DISEASES = {
  cancer: 'C04',
  asthma: 'C08',
  'kidney disease': 'C12',
  'heart failure': 'C14',
  diabetes: 'C19',
};
const ARTICLE_COUNT = 5;

/** An abstract's score is the number of distinct `terms` that it mentions. */
async function measureAuc(path: string, isPositive: boolean[], terms: string[]): Promise<number> {
  const lexicon = { categories: { disease: { terms } } };
  const rows = (await Array.fromAsync(label(path, { lexicon }))).map(({ mentions }, i) => ({
    label: 0,
    probability: new Set(mentions.map(({ term }) => term)).size,
    truth: isPositive[i],
  }));
  return Number((await evaluate(rows, { goldColumn: 'truth' })).gold?.auc?.toFixed(3));
}

async function measureSuggestions(medquad: string, ohsumed: string): Promise<void> {
  const out = getScratchPath('medquad.bin');
  await embed(medquad, { out, dedupe: true, threads: 1 });
  using model = await readEmbedding(out);
  const answers = [...new Set(readJsonLines<{ text: string }>(medquad).map(({ text }) => text))];
  const abstracts = readJsonLines<Abstract>(ohsumed);
  const results: Record<string, object> = {};
  for (const [term, category] of Object.entries(DISEASES)) {
    const articles = answers
      .map((text) => ({ text, uses: text.toLowerCase().split(term).length }))
      .sort((a, b) => b.uses - a.uses)
      .slice(0, ARTICLE_COUNT);
    const suggested = (await suggestTerms(articles, { term, model })).suggestions.map((row) => row.term);
    const neighbours = (await similar(model, term, { minSources: 1 })).similar.slice(0, suggested.length);
    const isPositive = abstracts.map(({ categories }) => categories.includes(category));
    const measureTerms = (terms: string[]) => measureAuc(ohsumed, isPositive, [term, ...terms]);
    console.log(`${term}: ${suggested.join(', ')}`);
    results[term] = {
      terms: suggested.length,
      name: await measureTerms([]),
      suggestions: await measureTerms(suggested),
      neighbours: await measureTerms(neighbours.map((row) => row.term.replaceAll('_', ' '))),
    };
  }
  console.table(results);
}

const [medquad, ohsumed] = ['medquad', 'ohsumed'].map((name) =>
  getReferenceDataPath(`english/${name}.jsonl`),
);
if (medquad && ohsumed) await measureSuggestions(medquad, ohsumed);
else console.log('LEXITAIL_REFERENCE_DIR is not set, so the suite is skipped.');

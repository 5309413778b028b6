// Compares the agreement of `clusterNotes` with OHSUMED's categories with that of scikit-learn's NMF and k-means.

import { writeFileSync } from 'node:fs';
import { clusterNotes } from 'lexitail/topics';
import { getReferenceDataPath, getScratchPath } from '../support/inputs.ts';
import { hasPythonModule, runPython } from '../support/programs.ts';
import { computeMean, computeNmi, readAbstracts, selectLargestCategories } from '../support/topics.ts';

const SEED_COUNT = 5;

async function compareClusters(ohsumed: string): Promise<void> {
  const notes = selectLargestCategories(readAbstracts(ohsumed));
  const path = getScratchPath('clusters.jsonl');
  writeFileSync(path, notes.map((note) => `${JSON.stringify(note)}\n`).join(''));
  const scores: Record<string, number[]> = {
    clusterNotes: [],
    ...(hasPythonModule('sklearn') && JSON.parse(runPython('sklearn_cluster.py', path, String(SEED_COUNT)))),
  };
  for (let seed = 1; seed <= SEED_COUNT; seed++) {
    const { assignments } = await clusterNotes(path, { clusters: 5, seed });
    scores.clusterNotes.push(
      computeNmi(
        notes.map(({ category }) => category),
        assignments.map(({ cluster }) => cluster),
      ),
    );
  }
  console.log(`NMI with the categories of ${notes.length} abstracts, over ${SEED_COUNT} seeds`);
  const rows = Object.entries(scores).map(([method, values]) => [
    method,
    {
      mean: computeMean(values).toFixed(3),
      least: Math.min(...values).toFixed(3),
      greatest: Math.max(...values).toFixed(3),
    },
  ]);
  console.table(Object.fromEntries(rows));
}

const ohsumed = getReferenceDataPath('english/ohsumed.jsonl');
if (ohsumed) await compareClusters(ohsumed);
else console.log('LEXITAIL_REFERENCE_DIR is not set, so the clusters suite is skipped.');

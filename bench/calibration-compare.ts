// Measures how often `compareCorpora` finds a difference between random parts of one public corpus, and how often its
// intervals cover. `npm run calibration:compare [-- SPLITS [PATTERN]]` prints the tables of docs/calibration.md, or
// the rows that match PATTERN. LEXITAIL_REFERENCE_DIR must be set. All seeds are fixed.

import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { type CompareOptions, compareCorpora, type GroupComparison } from 'lexitail';
import { createRandom } from '../lib/runtime/random.ts';
import { getReferenceDataPath } from './support/inputs.ts';
import { formatRate, printRow, printTableHeader } from './support/markdown.ts';

interface Note {
  text: string;
  topic: string;
  patient?: number;
  group?: string;
}
type Random = () => number;

const SPLIT_COUNT = Number(process.argv[2] ?? 100);
const ROW_PATTERN = new RegExp(process.argv[3] ?? '');
const PERMUTATION_COUNT = 499;
const SIGNIFICANCE_LEVEL = 0.05;

function readReferenceData(name: string): string {
  const path = getReferenceDataPath(name);
  if (!path) throw new Error('LEXITAIL_REFERENCE_DIR must name the directory of the public corpora');
  return readFileSync(path, 'utf8');
}

function shuffleItems<T>(items: T[], random: Random): T[] {
  return items
    .map((item) => ({ item, key: random() }))
    .sort((a, b) => a.key - b.key)
    .map(({ item }) => item);
}

/** Puts a random `share` of `clusters` in group A, and the others in group B. */
function splitClusters(clusters: Note[][], share: number, random: Random): Note[] {
  return shuffleItems(clusters, random).flatMap((notes, index) =>
    notes.map((note) => ({ ...note, group: index < share * clusters.length ? 'A' : 'B' })),
  );
}

/** Cuts `notes` into runs of 1 to 8 notes. The notes of a run mostly share a topic, as a patient's do. */
function cutClusters(notes: Note[], random: Random): Note[][] {
  const sorted = notes.toSorted((a, b) => Number(a.topic > b.topic) - Number(a.topic < b.topic));
  const clusters: Note[][] = [];
  while (sorted.length > 0) clusters.push(sorted.splice(0, 1 + Math.floor(8 * random())));
  return clusters;
}

function assignPatients(clusters: Note[][], clustersPerPatient: number): Note[][] {
  return clusters.map((notes, index) =>
    notes.map((note) => ({ ...note, patient: 1 + Math.floor(index / clustersPerPatient) })),
  );
}

async function compareGroups(notes: Note[], options: CompareOptions): Promise<GroupComparison> {
  const patientColumn = notes[0].patient === undefined ? false : 'patient';
  const { comparisons } = await compareCorpora(notes, { groupBy: 'group', patientColumn, ...options });
  return comparisons[0];
}

/** Row `index` has its own seeds, so that the errors of the rows are independent. */
async function runTrials(
  index: number,
  drawNotes: (random: Random) => Note[],
  options: CompareOptions = {},
): Promise<GroupComparison[]> {
  const results: GroupComparison[] = [];
  for (let seed = 10_000 * index; results.length < SPLIT_COUNT; seed++)
    results.push(
      await compareGroups(drawNotes(createRandom(seed)), {
        ...options,
        seed,
        permutations: PERMUTATION_COUNT,
      }),
    );
  return results;
}

const ohsumed: Note[] = readReferenceData('english/ohsumed.jsonl')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line))
  .map(({ text, categories }) => ({ text, topic: categories.includes('C04') ? 'C04' : categories[0] }));
const mtsamples: Note[] = parse<Record<string, string>>(readReferenceData('mtsamples/mtsamples.csv'), {
  columns: true,
}).map((row) => ({ text: row.transcription, topic: row.medical_specialty }));
const distinctSamples = [...new Map(mtsamples.map((note) => [note.text, note])).values()];
const clusters = cutClusters(distinctSamples, createRandom(1));
const patients = assignPatients(clusters, 1);
const admissions = assignPatients(shuffleItems(clusters, createRandom(2)), 2);

/** The name of a corpus, what is split at random, and the clusters of notes that move together. */
const CORPORA: [corpus: string, unit: string, clusters: Note[][]][] = [
  ['OHSUMED', 'abstracts', ohsumed.map((note) => [note])],
  ['MTSamples', 'distinct notes', distinctSamples.map((note) => [note])],
  ['MTSamples', 'rows, with copies', mtsamples.map((note) => [note])],
  ['simulated patients', 'patients', patients],
  ['simulated patients', 'notes', patients.flat().map((note) => [note])],
  ['simulated patients', 'admissions', admissions],
];

printTableHeader(
  'Random splits',
  'corpus',
  'split of',
  'ratio',
  'α',
  'richness',
  'divergence',
  'any word listed',
);
for (const [corpusIndex, [corpus, unit, units]] of CORPORA.entries()) {
  for (const [ratioIndex, ratio] of ['50:50', '10:90'].entries()) {
    if (!ROW_PATTERN.test(`${corpus} ${unit} ${ratio}`)) continue;
    const share = Number.parseInt(ratio, 10) / 100;
    const results = await runTrials(2 * corpusIndex + ratioIndex, (random) =>
      splitClusters(units, share, random),
    );
    const rejectionRates = (['alpha', 'richness', 'divergence'] as const).map((test) =>
      formatRate(results, (result) => (result[test].p ?? 1) <= SIGNIFICANCE_LEVEL),
    );
    printRow(
      corpus,
      unit,
      ratio,
      ...rejectionRates,
      formatRate(results, ({ words }) => words.length > 0),
    );
  }
}

const [neoplasms, others] = [true, false].map((isC04) =>
  ohsumed
    .filter(({ topic }) => (topic === 'C04') === isC04)
    .map((note) => ({ ...note, group: isC04 ? 'A' : 'B' })),
);

if (ROW_PATTERN.test('C04')) {
  const { words, testedWords } = await compareGroups([...neoplasms, ...others], {});
  printTableHeader('C04 against the rest', 'abstracts', 'words tested', 'words listed');
  printRow(`${neoplasms.length} and ${others.length}`, testedWords, words.length);
}

// The true difference at a sample size is taken to be the mean over the samples.
printTableHeader('Coverage in samples of C04 and the rest', 'abstracts', 'α', 'richness');
for (const [index, sizes] of [
  [200, 200],
  [100, 900],
].entries()) {
  if (!ROW_PATTERN.test(`coverage ${sizes.join(':')}`)) continue;
  const drawSample = (random: Random): Note[] =>
    [neoplasms, others].flatMap((notes, side) => shuffleItems(notes, random).slice(0, sizes[side]));
  const results = await runTrials(100 + index, drawSample, { xmin: 10 });
  const coverageRates = (['alpha', 'richness'] as const).map((test) => {
    const mean = results.reduce((sum, result) => sum + Number(result[test].difference), 0) / results.length;
    return formatRate(
      results,
      ({ [test]: { interval } }) => interval !== null && interval[0] <= mean && mean <= interval[1],
    );
  });
  printRow(sizes.join(' and '), ...coverageRates);
}

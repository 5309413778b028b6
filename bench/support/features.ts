// The CLI arguments and the library call of every feature that reads notes.

import { writeFileSync } from 'node:fs';
import {
  analyze,
  compareCorpora,
  count,
  findDuplicates,
  inspect,
  perplexity,
  plan,
  trainNgramModel,
  writeCounts,
} from 'lexitail';
import { deidentifyNotes } from 'lexitail/deid';
import { embed, label, predict, train } from 'lexitail/mine';
import { writeReport } from 'lexitail/report';
import { clusterNotes, inferTopics, trainTopicModel } from 'lexitail/topics';
import { getCachedPath, getScratchPath, getSyntheticNotesPath } from './inputs.ts';
import { getLexiconPath } from './lexicon.ts';
import { runLexitail } from './programs.ts';

export interface Feature {
  name: string;
  typicalNoteCount: number;
  getCliArgs(input: string): string[];
  /** Absent if the library has no function that does this on a file. */
  callLibrary?(input: string, options: { signal?: AbortSignal; groupBy?: string }): Promise<unknown>;
}

async function consumeRows(rows: AsyncIterable<unknown>): Promise<void> {
  for await (const _ of rows);
}

export async function createFeatures(): Promise<Feature[]> {
  const trainingNotes = await getSyntheticNotesPath(2500, 2);
  const terms = ['diabetes', 'dm 2', 't2dm', 'metformin'];
  const lexicon = await getCachedPath('diabetes.json', (path) =>
    writeFileSync(path, JSON.stringify({ categories: { diabetes: { terms } } })),
  );
  const termListPath = await getCachedPath('diabetes.txt', (path) => writeFileSync(path, terms.join('\n')));
  const arpa = await getCachedPath('seed.arpa', (path) =>
    runLexitail('ngram', 'train', trainingNotes, '-o', path),
  );
  const model = await getCachedPath('seed.classifier', (path) =>
    runLexitail('mine', 'train', trainingNotes, '--lexicon', lexicon, '-o', path),
  );
  const topicModel = await getCachedPath('seed.topics', (path) =>
    runLexitail('topics', 'train', trainingNotes, '--iterations', '50', '-o', path),
  );
  const largeLexicon = await getLexiconPath();
  const createOutputFlags = (name: string): string[] => ['--force', '-o', getScratchPath(name)];
  const countsPath = getScratchPath('feature.counts');
  const arpaPath = getScratchPath('feature.arpa');
  const embeddingPath = getScratchPath('feature.embedding');
  const classifierPath = getScratchPath('feature.classifier');
  const reportDirectory = getScratchPath('study');
  return [
    {
      name: 'count',
      typicalNoteCount: 20_000,
      getCliArgs: (input) => ['count', input, '-o', countsPath],
      callLibrary: async (input, options) => writeCounts(countsPath, await count(input, options)),
    },
    {
      name: 'analyze',
      typicalNoteCount: 20_000,
      getCliArgs: (input) => ['analyze', input],
      callLibrary: analyze,
    },
    {
      name: 'analyze --sensitivity --out',
      typicalNoteCount: 20_000,
      getCliArgs: (input) => ['analyze', input, '--sensitivity', '--out', reportDirectory],
      callLibrary: async (input, options) =>
        writeReport(
          await analyze(input, { ...options, sensitivity: true, diagnostics: true }),
          reportDirectory,
          {
            signal: options.signal,
          },
        ),
    },
    {
      name: 'analyze --stability',
      typicalNoteCount: 20_000,
      getCliArgs: (input) => ['analyze', input, '--stability'],
      callLibrary: (input, options) => analyze(input, { ...options, stability: true }),
    },
    {
      name: 'inspect',
      typicalNoteCount: 20_000,
      getCliArgs: (input) => ['inspect', input],
      callLibrary: inspect,
    },
    {
      name: 'sections',
      typicalNoteCount: 20_000,
      getCliArgs: (input) => ['sections', input, ...createOutputFlags('sections.csv')],
    },
    {
      name: 'duplicates',
      typicalNoteCount: 20_000,
      getCliArgs: (input) => ['duplicates', input],
      callLibrary: findDuplicates,
    },
    {
      name: 'compare',
      typicalNoteCount: 20_000,
      getCliArgs: (input) => ['compare', input, trainingNotes],
      callLibrary: (input, options) => compareCorpora([input, trainingNotes], options),
    },
    {
      name: 'deid',
      typicalNoteCount: 20_000,
      getCliArgs: (input) => ['deid', input, ...createOutputFlags('deidentified.csv')],
      callLibrary: (input, options) => consumeRows(deidentifyNotes(input, options)),
    },
    {
      name: 'plan',
      typicalNoteCount: 20_000,
      getCliArgs: (input) => ['plan', input, '--terms', termListPath],
      callLibrary: (input, options) => plan(input, { ...options, terms }),
    },
    {
      name: 'ngram train',
      typicalNoteCount: 2000,
      getCliArgs: (input) => ['ngram', 'train', input, '-o', arpaPath],
      async callLibrary(input, options) {
        using resources = new DisposableStack();
        const trained = resources.adopt(await trainNgramModel(input, options), (opened) => opened.close());
        await trained.save(arpaPath, options);
      },
    },
    {
      name: 'ngram perplexity',
      typicalNoteCount: 2000,
      getCliArgs: (input) => ['ngram', 'perplexity', arpa, input],
      callLibrary: (input, options) => perplexity(arpa, input, options),
    },
    {
      name: 'topics train',
      typicalNoteCount: 2000,
      getCliArgs: (input) => ['topics', 'train', input, '--iterations', '100'],
      callLibrary: (input, options) => trainTopicModel(input, { ...options, iterations: 100 }),
    },
    {
      name: 'topics infer',
      typicalNoteCount: 2000,
      getCliArgs: (input) => ['topics', 'infer', topicModel, input, ...createOutputFlags('proportions.csv')],
      callLibrary: (input, options) => consumeRows(inferTopics(input, { ...options, model: topicModel })),
    },
    {
      name: 'topics cluster',
      typicalNoteCount: 300,
      getCliArgs: (input) => ['topics', 'cluster', input],
      callLibrary: clusterNotes,
    },
    {
      name: 'mine embed',
      typicalNoteCount: 1000,
      getCliArgs: (input) => ['mine', 'embed', input, '-o', embeddingPath],
      callLibrary: (input, options) => embed(input, { ...options, out: embeddingPath }),
    },
    {
      name: 'mine label',
      typicalNoteCount: 20_000,
      getCliArgs: (input) => [
        'mine',
        'label',
        input,
        '--lexicon',
        largeLexicon,
        ...createOutputFlags('labels.csv'),
      ],
      callLibrary: (input, options) => consumeRows(label(input, { ...options, lexicon: largeLexicon })),
    },
    {
      name: 'mine train',
      typicalNoteCount: 2000,
      getCliArgs: (input) => ['mine', 'train', input, '--lexicon', lexicon, '-o', classifierPath],
      callLibrary: (input, options) => train(input, { ...options, lexicon }),
    },
    {
      name: 'mine predict',
      typicalNoteCount: 20_000,
      getCliArgs: (input) => ['mine', 'predict', model, input, ...createOutputFlags('predictions.csv')],
      callLibrary: (input, options) => consumeRows(predict(input, { ...options, model })),
    },
    {
      name: 'annotate',
      typicalNoteCount: 20_000,
      getCliArgs: (input) => [
        'annotate',
        input,
        '--lexicon',
        largeLexicon,
        ...createOutputFlags('annotations.jsonl'),
      ],
    },
  ];
}

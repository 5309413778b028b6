import { simulateNotes } from 'lexitail';
import { evaluate, predict, train } from 'lexitail/mine';
import { runBenchmark } from '../support/benchmark.ts';
import { getReferenceDataPath, getScratchPath } from '../support/inputs.ts';
import { type Abstract, readJsonLines, writeHalves } from '../support/ohsumed.ts';
import { hasPythonModule, runLexitail, runPython } from '../support/programs.ts';

interface Example {
  text: string;
  truth: boolean;
}

function loadExamples(ohsumed: string | undefined): Example[] {
  if (ohsumed) {
    const rows = readJsonLines<Abstract>(ohsumed);
    return rows.map(({ text, categories }) => ({ text, truth: categories.includes('C04') }));
  }
  const examples: Example[] = [];
  for (const { TEXT, DIABETES } of simulateNotes({ notes: 4000, truth: true }))
    examples.push({ text: TEXT, truth: Number(DIABETES) === 1 });
  return examples;
}

const ohsumed = getReferenceDataPath('english/ohsumed.jsonl');
const examples = loadExamples(ohsumed);
const [trainingPath, testPath] = writeHalves('examples', examples);
const model = getScratchPath('forest.classifier');
const corpus = ohsumed ? 'OHSUMED' : 'synthetic notes';

async function measureForestAuc(): Promise<number | null | undefined> {
  const { classifier } = await train(trainingPath, { labelColumn: 'truth', balance: false });
  const { gold } = await evaluate(predict(testPath, { model: classifier, keep: ['truth'] }), {
    goldColumn: 'truth',
  });
  return gold?.auc;
}

const results: Record<string, unknown> = {};
await runBenchmark({
  title: `A forest of 100 trees on ${corpus}, trained on half and applied to the rest`,
  samples: 3,
  cases: [
    hasPythonModule('sklearn') && {
      name: 'scikit-learn',
      runIteration: () =>
        Object.assign(results, {
          'scikit-learn': JSON.parse(runPython('sklearn_forest.py', trainingPath, testPath)),
        }),
    },
    {
      name: 'library',
      runIteration: async () => Object.assign(results, { lexitail: { auc: await measureForestAuc() } }),
    },
    {
      name: 'mine train, mine predict',
      runIteration() {
        runLexitail('mine', 'train', trainingPath, '--label-column', 'truth', '--no-balance', '-o', model);
        runLexitail('mine', 'predict', model, testPath, '-o', getScratchPath('predictions.csv'));
      },
    },
  ],
});
console.table(results);

const lexicon = { categories: { anchors: { terms: ohsumed ? ['carcinoma', 'carcinomas'] : ['diabetes'] } } };
await runBenchmark({
  title: `Training alone on ${corpus}, from the file`,
  cases: [
    { name: 'forest', runIteration: () => train(trainingPath, { labelColumn: 'truth', balance: false }) },
    { name: 'anchor-and-learn', runIteration: () => train(trainingPath, { lexicon }) },
  ],
});

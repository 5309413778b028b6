import { evaluate, type FeatureKind, predict, train } from 'lexitail/mine';
import { runBenchmark } from '../support/benchmark.ts';
import { getReferenceDataPath } from '../support/inputs.ts';
import { type Abstract, readJsonLines, writeHalves } from '../support/ohsumed.ts';
import { hasPythonModule, runPython } from '../support/programs.ts';

const CATEGORIES = ['C04', 'C14'];

async function compareSvms(kind: FeatureKind, [trainingPath, testPath]: string[]): Promise<void> {
  const aucs: Record<string, Record<string, unknown>> = { lexitail: {} };
  const slow = kind === 'topics';
  await runBenchmark({
    title: `Calibrated SVMs from ${kind} for two OHSUMED categories, trained on half and applied to the rest`,
    samples: 2,
    cases: [
      hasPythonModule('sklearn') && {
        name: 'scikit-learn',
        slow,
        runIteration() {
          aucs['scikit-learn'] = JSON.parse(
            runPython('sklearn_svm.py', trainingPath, testPath, kind, ...CATEGORIES),
          );
        },
      },
      {
        name: 'lexitail',
        slow,
        async runIteration() {
          for (const goldColumn of CATEGORIES) {
            const { classifier } = await train(trainingPath, {
              labelColumn: goldColumn,
              learner: 'svm',
              features: [kind],
            });
            const predictions = predict(testPath, { model: classifier, keep: [goldColumn] });
            aucs.lexitail[goldColumn] = (await evaluate(predictions, { goldColumn })).gold?.auc;
          }
        },
      },
    ],
  });
  console.table(aucs);
}

const ohsumed = getReferenceDataPath('english/ohsumed.jsonl');
if (ohsumed) {
  const rows = readJsonLines<Abstract>(ohsumed).map(({ text, categories }) => ({
    text,
    ...Object.fromEntries(CATEGORIES.map((category) => [category, categories.includes(category)])),
  }));
  const paths = writeHalves('categories', rows);
  for (const kind of ['words', 'topics'] as const) await compareSvms(kind, paths);
} else console.log('LEXITAIL_REFERENCE_DIR is not set, so the suite is skipped.');

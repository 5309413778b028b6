import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { evaluate, label } from 'lexitail/mine';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { assertNear, assertRejects } from '../support/assert.ts';
import { assertCliFails, runCli, runCliJson } from '../support/cli.ts';
import { createTempDirectory, createTempFile } from '../support/files.ts';

const test = suite('mine evaluate');

const parseRows = (header, ...lines) =>
  lines.map((line) =>
    Object.fromEntries(header.split(' ').map((name, i) => [name, line.split(' ')[i] ?? ''])),
  );

test('measures and intervals match SciPy, and the κ interval matches the delta method', async () => {
  const pairs = Object.entries({ 'yes 1': 20, 'yes 0': 5, 'no 1': 10, 'no 0': 15 });
  const rows = parseRows('first second', ...pairs.flatMap(([pair, count]) => Array(count).fill(pair)));
  const { gold } = await evaluate(rows, { column: 'first', goldColumn: 'second' });
  const toFMeasure = (jaccard) => (2 * jaccard) / (1 + jaccard);
  const expected = {
    precision: [0.8, 0.60869, 0.911394],
    recall: [2 / 3, 0.487801, 0.807695],
    f: [8 / 11, toFMeasure(0.408574), toFMeasure(0.720154)],
    kappa: [0.4, 0.4 - 0.248908, 0.4 + 0.248908],
  };
  for (const [name, values] of Object.entries(expected)) {
    for (const [i, value] of [gold[name].value, ...gold[name].interval].entries())
      assertNear(value, values[i], 1e-5, name);
  }
  assert.equal([gold.specificity.value, gold.auc, gold.falsePositiveIds[0]], [0.75, null, '21']);
});

test('the AUC counts a tie as 0.5, and precision is null without positive labels', async () => {
  const rows = parseRows('label probability y', '0 0.1 0', '0 0.4 0', '0 0.4 1', '0 0.45 1');
  const { gold } = await evaluate(rows, { goldColumn: 'y' });
  assert.equal([gold.auc, gold.precision, gold.f.value], [3.5 / 4, null, 0]);
});

test('evaluate accepts the rows that label yields', async () => {
  const notes = parseRows('text truth', 'gout gout', 'non-gout other', 'podagra GOUT');
  const rows = label(notes, { lexicon: { categories: { gout: { terms: ['gout'] } } }, keep: ['truth'] });
  const { category, gold } = await evaluate(rows, { goldColumn: 'truth', positive: ['Gout'] });
  assert.equal(
    [category, gold.truePositives, gold.trueNegatives, gold.falseNegativeIds],
    ['gout', 1, 1, ['3']],
  );
});

const labels = parseRows(
  'id category label hadm',
  '1 dm positive A',
  '2 dm negated A',
  '3 dm absent B',
  '4 dm positive C',
);

test('a gold standard exported from a spreadsheet is joined by id', async () => {
  const gold = createTempFile(
    'gold.csv',
    '\ufeffReview;;\r\nNote ID;Truth;By\r\n3.0;YES;x\r\n;;\r\n2; false ;x\r\n1;;x\r\n',
  );
  const result = await evaluate(labels, { gold, goldColumn: 'truth' });
  assert.equal([result.cases, result.gold.compared, result.gold.falseNegativeIds], [4, 2, ['3']]);
});

test('codes are compared by admission, ignoring periods', async () => {
  const coded = parseRows('row_id hadm code', '1 A 4019', '2 A 25000', '3 B v58.67', '4 C 1250.0', '5 D 250');
  for (const pattern of ['250.*', '250*', '250.xx']) {
    const { codes } = await evaluate(labels, {
      coded,
      by: 'hadm',
      codeColumn: 'code',
      codes: [`${pattern},V5867`],
    });
    assert.equal([codes.compared, codes.both, codes.textOnly, codes.codesOnly], [3, 1, ['C'], ['B']]);
  }
  await assertRejects(evaluate(labels, { coded, codeColumn: 'code', codes: ['250'] }), 'BAD_OPTION', /joins/);
  await assertRejects(evaluate(labels, { codeColumn: 'hadm', codes: ['(2'] }), 'BAD_OPTION', /such as/);
});

test('inconsistent tables are rejected with specific messages', async () => {
  const evaluateAgainst = (gold, options = {}, labelRows = labels) =>
    evaluate(labelRows, { gold, goldColumn: 'y', ...options });
  const validGold = parseRows('id y', '1 1', '2 0');
  await assertRejects(
    evaluateAgainst(parseRows('id x', '1 1')),
    'NO_COLUMN',
    /no column "y".* id, x; name it with goldColumn$/,
  );
  await assertRejects(evaluateAgainst(undefined), 'NO_COLUMN', /no column "y"/);
  await assertRejects(evaluateAgainst(parseRows('id y', 'a 1', 'b 0')), 'BAD_VALUE', /do not match: no row/);
  await assertRejects(evaluateAgainst(parseRows('who y', 'a 1', 'b 0')), 'BAD_VALUE', /no id column/);
  await assertRejects(evaluateAgainst(parseRows('id y', '1 1', '1 0')), 'BAD_VALUE', /row 2 .* contradicts/);
  await assertRejects(
    evaluateAgainst(parseRows('id y', '1 1', '2 1')),
    'TOO_FEW_VALUES',
    /positive for every note/,
  );
  await assertRejects(evaluateAgainst(parseRows('id y', '1 maybe')), 'BAD_VALUE', /values with positive$/);
  await assertRejects(evaluateAgainst(validGold, {}, [...labels, labels[0]]), 'BAD_VALUE', /same id/);
  await assertRejects(
    evaluateAgainst(validGold, {}, [...labels, { ...labels[0], category: 'htn' }]),
    'BAD_OPTION',
    /dm, htn/,
  );
  await assertRejects(evaluateAgainst(validGold, { category: 'htn' }), 'BAD_OPTION', /one of dm/);
  await assertRejects(evaluate(labels, {}), 'BAD_OPTION', /compared with/);
  const goldWithUnmatchedRow = [...validGold, { id: 9, y: 1 }];
  await assertRejects(evaluateAgainst(goldWithUnmatchedRow), 'BAD_VALUE', /1 of 3 rows .* partial: true$/);
  assert.is((await evaluateAgainst(goldWithUnmatchedRow, { partial: true })).gold.unmatched, 1);
});

test('the CLI prints the measures and writes the disagreements', async () => {
  const cwd = createTempDirectory({
    'l.csv': 'id,label,y,icd\na,positive,1,401.9 250.00\nb,positive,0,\nc,absent,1,250.1\n',
  });
  const args = [
    'mine',
    'evaluate',
    'l.csv',
    '--gold-column',
    'y',
    '--code-column',
    'icd',
    '--codes',
    '250.*',
  ];
  assert.match(runCli([...args, '-o', 'd.csv'], { cwd }), /precision +0\.500 \(0\.095 to 0\.905\) +1\.000/);
  assert.is(
    readFileSync(join(cwd, 'd.csv'), 'utf8'),
    'id,disagreement\nb,false positive\nc,false negative\nb,text only\nc,codes only\n',
  );
  const options = { goldColumn: 'y', codeColumn: 'icd', codes: ['250.*'] };
  assert.equal(runCliJson(args, { cwd }), await evaluate(join(cwd, 'l.csv'), options));
});

test('an error names options as properties in the library and as flags in the CLI', async () => {
  const path = createTempFile('labels.csv', 'id,label\na,positive\n');
  await assertRejects(evaluate(path, {}), 'BAD_OPTION', /^goldColumn or codeColumn is required/);
  assertCliFails(['mine', 'evaluate', path], 2, /--gold-column or --code-column is required/);
});

const lexicon = { categories: { gout: { terms: ['gout'] } } };
const NOTES_WITHOUT_IDS = ['A,has gout,1', 'B,cough,0', 'C,gout noted,1', 'D,no gout,0'];
const createNotesFile = (order) =>
  createTempFile('notes.csv', `mrn,text,y\n${order.map((i) => `${NOTES_WITHOUT_IDS[i]}\n`).join('')}`);

test('row numbers join only to the same rows in the same order', async () => {
  const notes = createNotesFile([0, 1, 2, 3]);
  const cwd = createTempDirectory({ 'lexicon.json': JSON.stringify(lexicon) });
  runCli(['mine', 'label', notes, '--lexicon', 'lexicon.json', '-o', 'labels.csv'], { cwd });
  for (const getLabels of [() => join(cwd, 'labels.csv'), () => label(notes, { lexicon })]) {
    const evaluateAgainst = (gold) => evaluate(getLabels(), { gold, goldColumn: 'y' });
    assert.is((await evaluateAgainst(notes)).gold.f.value, 1);
    const invalidTables = [
      createNotesFile([1, 3, 0, 2]),
      createNotesFile([3, 1, 2, 0]),
      parseRows('mrn y', 'B 0', 'A 1', 'C 1', 'D 0'),
      parseRows('id mrn y', '1 B 0', '2 C 1'),
      parseRows('id text y', '1 cough 0', '2 gout 1', '3 well 0', '4 gout 1'),
    ];
    for (const gold of invalidTables)
      await assertRejects(evaluateAgainst(gold), 'BAD_VALUE', /joined by row number.* idColumn/);
  }
});

test('a shared column confirms the row order, or is offered as the key', async () => {
  const labelRows = parseRows('mrn label', 'A 1', 'B 0', 'C 1');
  const evaluateAgainst = (lines, options = {}) =>
    evaluate(labelRows, { gold: parseRows('MRN y', ...lines), goldColumn: 'y', ...options });
  assert.is((await evaluateAgainst(['A 1', 'B 0', 'C 1'])).gold.f.value, 1);
  const reordered = ['A 1', 'C 1', 'B 0'];
  await assertRejects(evaluateAgainst(reordered), 'BAD_VALUE', /row 2 .* shared column with by$/);
  assert.is((await evaluateAgainst(reordered, { by: 'mrn' })).gold.f.value, 1);
});

test('integer ids of a gold standard are not joined unchecked to labels that may be numbered', async () => {
  const notes = createNotesFile([0, 1, 2, 3]);
  const evaluateAgainst = (gold, keep = [], options = {}) =>
    evaluate(label(notes, { lexicon, keep }), { gold, goldColumn: 'y', ...options });
  for (const gold of [
    parseRows('id mrn y', '3 B 0', '2 C 1'),
    parseRows('note_id mrn y', '1 B 0', '2 C 1'),
    parseRows('id mrn y', '1 B 0', '2 D 0', '3 A 1', '4 C 1'),
    parseRows('row_id accession y', '4 X1 1', '1 X2 0', '3 X3 0'),
    parseRows('id text y', '3 cough 0', '2 gout 1'),
  ])
    await assertRejects(evaluateAgainst(gold), 'BAD_VALUE', /joined by row number/);
  await assertRejects(
    evaluateAgainst(parseRows('id mrn y', '3 B 0', '2 C 1'), ['mrn']),
    'BAD_VALUE',
    /differ/,
  );
  const sameIds = parseRows('id mrn y', '3 C 1', '2 B 0');
  for (const result of [
    await evaluateAgainst(sameIds, ['mrn']),
    await evaluateAgainst(sameIds, [], { idColumn: 'id' }),
    await evaluateAgainst(parseRows('id reviewer y', '3 x 1', '2 y 0', '4 z 0')),
  ])
    assert.is(result.gold.precision.value, 1);
});

test('idColumn confirms ids that count the rows of a sample', async () => {
  const gold = parseRows('id reviewer y', '1 x 1', '2 x 0');
  assert.is((await evaluate(labels, { gold, goldColumn: 'y', idColumn: 'id' })).gold.compared, 2);
});

test.run();

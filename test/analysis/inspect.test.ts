import { inspect } from 'lexitail';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { runCli, runCliJson } from '../support/cli.ts';
import { createTempDirectory } from '../support/files.ts';

const test = suite('inspect');

const rows = Array.from({ length: 12 }, (_, i) => {
  const category = i === 0 ? 'Smith' : ['Nursing', 'nursing '][i % 2];
  return `${i},${category},Smith,${'Smith '.repeat(20)},"Smith ${i}${i < 3 ? '\nAllergies: nuts' : ''}"\n`;
});
const path = createTempDirectory({
  'a.csv': `subject_id,category,surname,description,text\n${rows.join('')}`,
  'b.jsonl': '{"Mr Smith of Leeds":1,"body":"Smith"}\n',
});

test('reports formats, columns, categories and sections', async () => {
  const { tables, notes, categories, sections, tokens } = await inspect(path);
  assert.equal(tables, [
    {
      format: 'csv',
      inputs: 1,
      columns: ['subject_id', 'category', 'surname', 'description', 'text'],
      textColumn: 'text',
      patientColumn: 'subject_id',
    },
    { format: 'json', inputs: 1, columns: [null, 'body'], textColumn: 'body', patientColumn: null },
  ]);
  assert.equal([notes.counted, tokens], [13, 31]);
  assert.equal(categories, [{ column: 'category', values: [{ value: 'Nursing', notes: 11 }], others: 1 }]);
  assert.equal(sections, [{ section: 'allergies', notes: 3, share: 3 / 13, tokens: 3 }]);
});

test('outputs no note text, no rare value and no values of a column that identifies people', async () => {
  const stdout = runCli(['inspect', path]);
  assert.match(stdout, /Nursing +11/);
  const json = runCliJson(['inspect', path]);
  assert.equal(json, await inspect(path));
  assert.not.match(stdout + JSON.stringify(json), /smith|nuts/i);
});

test.run();

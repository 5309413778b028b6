import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { readTermList } from '../../dist/io/term-list.js';
import { assertRejects } from '../support/assert.ts';
import { createTempFile } from '../support/files.ts';

const readTerms = async (content) => readTermList(createTempFile('terms.txt', content));
const TERMS = ['insulin', 'diabetes, type 2', 'כאב ראש'];

const FILE_VARIANTS = {
  'as plain lines': 'insulin\ndiabetes, type 2\nכאב ראש',
  'by Notepad': '\ufeffinsulin\r\ndiabetes, type 2\r\nכאב ראש\r\n',
  'as UTF-16': Buffer.from('\ufeffinsulin\r\ndiabetes, type 2\r\nכאב ראש\r\n', 'utf16le'),
  'with comments, blank lines and a duplicate':
    '# drugs\r  insulin \r\rdiabetes,\u00a0 type 2\rכאב ראש\rinsulin\r',
  'with bullets': '- insulin\n* diabetes, type 2\n3. כאב ראש\n',
  'from a sheet with empty cells': 'insulin,,\n"diabetes, type 2",,\n,,\nכאב ראש,,\n',
  'under a title and a header': 'Our lexicon\n\nTerm\ninsulin\ndiabetes, type 2\nכאב ראש\n',
  'as a column of a table': 'id,"term",note\n1,insulin,x\n2,"diabetes, type 2",\n3,,\n4,כאב ראש,"a ""b"""\n',
  'with a wrapped cell and a total': 'term,n\ninsulin,1\n"diabetes,\r\ntype 2",2\nכאב ראש,3\nTotal,6\n',
  'in a Markdown fence': '```text\ninsulin\ndiabetes, type 2\nכאב ראש\n```\n',
  'with semicolons': 'sep=;\nterm;kind\ninsulin;drug\ndiabetes, type 2;disease\nכאב ראש;symptom\n',
};
for (const [description, content] of Object.entries(FILE_VARIANTS)) {
  test(`a list saved ${description} gives the same terms`, async () =>
    assert.equal(await readTerms(content), TERMS));
}

test('"term" after the first line is a term, not a header', async () => {
  assert.equal(await readTerms('preterm\nterm\n'), ['preterm', 'term']);
});

const QUOTING_CASES = {
  'an unclosed quote': ['"insulin\nfever\n', ['"insulin', 'fever']],
  'text after a closing quote': ['"worst" headache\n"a; b"\n', ['"worst" headache', 'a; b']],
  'a quote inside a term': ['5" needle\nfever\n', ['5" needle', 'fever']],
  'an unclosed quote before a quoted term': ['"insulin\n"fever"\n', ['"insulin', 'fever']],
  'a stray quote beside a quoted cell': ['term,note\n"é, b","c" d\nfever,"e\n', ['é, b', 'fever']],
  'spaces before an opening quote': ['id, term\n1, "a, b"\n2, """c"", d"\n', ['a, b', '"c", d']],
};
for (const [description, [content, expected]] of Object.entries(QUOTING_CASES)) {
  test(`reads a list with ${description}`, async () => assert.equal(await readTerms(content), expected));
}

test('the first header takes precedence over a later entry that resembles one', async () => {
  assert.equal(await readTerms('term\ninsulin\nword, spoken\n'), ['insulin', 'word, spoken']);
});

test('rejects an invalid term list and reports the cause', async () => {
  await assertRejects(readTerms('# none yet\n\n'), 'BAD_FORMAT', /has no terms/);
  await assertRejects(readTerms('insulin, aspirin, heparin\n'), 'BAD_FORMAT', /several entries on a line/);
  await assertRejects(readTerms('insulin,12\naspirin,7\n'), 'BAD_FORMAT', /several entries on a line/);
  await assertRejects(readTerms('insulin\tdrug\nfever\n'), 'BAD_FORMAT', /several entries on a line/);
  await assertRejects(readTerms('["insulin"]'), 'BAD_FORMAT', /not a list of terms/);
  await assertRejects(
    readTerms(`insulin\n${'a long note '.repeat(20)}`),
    'BAD_FORMAT',
    /200 characters on line 2/,
  );
  await assertRejects(readTerms(Buffer.of(0x61, 0xe9, 0x0a)), 'BAD_ENCODING', /UTF-8/);
  await assertRejects(Promise.try(readTermList, 'missing.txt'), 'CANNOT_READ', /missing.txt/);
});

test.run();

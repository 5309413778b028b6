import { readLexicon } from 'lexitail/mine';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { assertRejects } from '../support/assert.ts';
import { assertCliFails } from '../support/cli.ts';
import { createTempFile } from '../support/files.ts';

const test = suite('JSON syntax errors');

test('a config file and a lexicon report the line and column, and quote nothing', async () => {
  for (const [content, location] of [
    ['{\n  "a": 1,\n}', 'line 3, column 1'],
    ['{\r\n  "a": Smith\r\n}', 'line 2, column 8'],
    ['{"a": ["x,]", true, -1.5e3, "\\u00e9"],\n "b": [1,]}', 'line 2, column 10'],
    ['{\n// Smith\n}', 'line 2, column 1'],
    ['{"a": "Smith\n}', 'line 1, column 13'],
    ['{"a": [1', 'line 1, column 9'],
    ['{} Smith', 'line 1, column 4'],
    ['', 'line 1, column 1'],
  ]) {
    const path = createTempFile('a.json', content);
    const expected = `a.json is not valid JSON at ${location};`;
    const { message } = await assertRejects(readLexicon(path), 'BAD_FORMAT', expected);
    const { stderr } = assertCliFails(['tokens', 'a', '--config', path], 2, expected);
    assert.not.match(message + stderr, 'Smith');
  }
});

test.run();

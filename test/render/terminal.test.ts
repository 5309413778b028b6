import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { renderParagraph, renderTable } from '../../dist/render/tables/terminal.js';

const test = suite('terminal rendering');

test('aligns CJK, emoji and combining characters by display width', () => {
  const columns = [{ label: 'word' }, { label: 'n', numeric: true }];
  const rows = [
    ['糖尿病', '1'],
    ['fever', '20'],
    ['👩‍⚕️', '3'],
    ['e\u0301', '4'],
    ['α–β', '5'],
  ];
  assert.equal(renderTable({ columns, rows }).split('\n'), [
    'word     n',
    '──────────',
    '糖尿病   1',
    'fever   20',
    '👩‍⚕️       3',
    'e\u0301        4',
    'α–β      5',
  ]);
});

test('widens a span to the display width of its heading', () => {
  const columns = [
    { label: 'a' },
    ...['b', 'c'].map((label) => ({ label, numeric: true, heading: '内科病棟' })),
  ];
  assert.equal(renderTable({ columns, rows: [['x', '1', '2']] }).split('\n'), [
    '   内科病棟',
    'a      b  c',
    '───────────',
    'x      1  2',
  ]);
});

test('splits a table wider than the terminal, and repeats its first column', () => {
  const columns = ['a', 'b', 'c'].map((label) => ({ label }));
  assert.equal(renderTable({ columns, rows: [['x', '発熱', '頭痛']] }, 10).split('\n'), [
    'a  b',
    '───────',
    'x  発熱',
    '',
    'a  c',
    '───────',
    'x  頭痛',
  ]);
});

test('wraps paragraphs by display width, and only if a width is given', () => {
  const text = '- 糖尿病 高血圧 心不全 fever';
  assert.is(renderParagraph(text, 23), '- 糖尿病 高血圧\n  心不全 fever');
  assert.is(renderParagraph(text), text);
});

test.run();

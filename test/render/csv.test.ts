import { stringify } from 'csv-stringify/sync';
import * as fc from 'fast-check';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { formatCsvRows } from '../../dist/render/tables/csv.js';

const test = suite('CSV writer');

test('matches csv-stringify on cells that are not formulas', () => {
  const text = fc
    .string({ unit: fc.constantFrom(...'a1 .-=é😀",;\t\n\r\\') })
    .filter((cell) => !/^[-=\t\r]/.test(cell));
  const rows = fc.array(
    fc.array(fc.oneof(text, fc.double(), fc.boolean(), fc.constant(null)), { minLength: 1 }),
  );
  const property = fc.property(rows, (input) => {
    assert.is(formatCsvRows(input), stringify(input, { cast: { boolean: String } }));
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('prefixes formulas, but not signed numbers, with an apostrophe', () => {
  assert.is(
    formatCsvRows([['=1+1', '@a', '＝a', '\ta', '-a,b', '-1.5', '+2%', -3]]),
    `'=1+1,'@a,'＝a,'\ta,"'-a,b",-1.5,+2%,-3\n`,
  );
});

test.run();

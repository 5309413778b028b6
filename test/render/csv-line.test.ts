import * as fc from 'fast-check';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { ByteWriter } from '../../dist/annotate/byte-writer.js';
import { formatCsvCells, writeCsvLine } from '../../dist/render/tables/csv.js';

const test = suite('writeCsvLine');

test('writes the bytes of the line that formatCsvCells returns', () => {
  const cell = fc.oneof(
    fc.constantFrom(null, true, 0, -0, 1, 10, 1e-6, 1e-7, 0.5, 2 ** 31 - 1, 2 ** 31),
    fc.integer(),
    fc.double(),
    fc.nat(1e6).map((millionths) => millionths / 1e6),
    fc.string({ unit: fc.constantFrom(...'a1 .-=",\né😀') }),
  );
  const writer = new ByteWriter();
  const property = fc.property(fc.array(cell, { minLength: 1 }), (cells) => {
    writeCsvLine(writer, cells);
    assert.is(writer.takeBytes().toString(), `${formatCsvCells(cells)}\n`);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test.run();

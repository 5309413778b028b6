import * as fc from 'fast-check';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { PieceWriter, tokenizeChunks } from '../../dist/labelling/chunk-pieces.js';
import { createVariant } from '../../dist/text/variants.js';

const test = suite('tokenizeChunks');

test('the layout of a shape gives what parsing each chunk gives', () => {
  const parts = fc.constantFrom(
    ...`x a hx periph approx fevers mildly ER é 0 3 12 19 2019 7777 123456789`.split(' '),
    ...`.,;:/-+?()[]<%|_'*=`,
  );
  const chunks = fc.array(fc.string({ unit: parts, minLength: 1, maxLength: 7 }), {
    minLength: 1,
    size: 'medium',
  });
  const property = fc.property(chunks, (lines) => {
    const tokenizer = createVariant({ tokenizer: 'words', lemmatize: false });
    const writer = new PieceWriter(tokenizer);
    for (const line of lines) writer.addChunk(line);
    const [actual, expected] = [
      tokenizeChunks(Buffer.from(`${lines.join('\n')}\n`), tokenizer),
      writer.buildPieces(),
    ];
    assert.is(`${actual.words} ${actual.details}`, `${expected.words} ${expected.details}`);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test.run();

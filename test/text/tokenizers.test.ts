import { count, tokens } from 'lexitail';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { foldCase } from '../../dist/runtime/fold-case.js';
import { createTempFile } from '../support/files.ts';

const test = suite('tokenizers');
const joinTokens = (text, options = {}) => tokens(text, options).join(' ');

test('paper deletes punctuation and masks digits', () => {
  assert.is(
    joinTokens('Pt s/p CABG x3 on [**2101-3-4**], BP 120/80, 2.5mg non-tender.'),
    'pt sp cabg xD on bp digit DDmg nontender',
  );
});

test('paper gives a chunk the same word whatever chunks are tokenized in its batch', async () => {
  const { datasets } = await count([{ text: 'ΟΔΟΣ Σ e \u0301x -- ١٢ 3 a3 İ' }], { sections: 'none' });
  const { words, counts } = datasets[0];
  assert.equal(words, ['digit', 'aD', 'e', 'i\u0307', '\u0301x', 'οδος', 'σ']);
  assert.equal(counts, [2, 1, 1, 1, 1, 1, 1]);
});

test('placeholders separate words, and an unclosed one is punctuation', () => {
  assert.is(joinTokens('Dr.[**Last\nName**]saw Mr.___today __a'), 'dr saw mr today a');
  assert.is(joinTokens(`[**${'x'.repeat(210)}**] b`), `${'x'.repeat(210)} b`);
});

test('words splits at punctuation and does not split decimal numbers', () => {
  const words = { tokenizer: 'words' };
  assert.is(joinTokens("HbA1c>6.5 s/p Crohn's, 1.2.end", words), 'hba1c 6.5 s p crohns 1.2 end');
  assert.is(joinTokens('בי״ח ד"ר צ׳ק "quoted"', words), 'ביח דר צק quoted');
  assert.is(joinTokens('CAFE\u0301 hyper\u00adtension', words), 'café hypertension');
});

// The expected splits are those of spaCy 3.8's blank English pipeline.
test('spacy splits where spaCy does', () => {
  const spacy = { tokenizer: 'spacy' };
  assert.is(joinTokens('s/p w/o 120/80 5mg non-tender', spacy), 's p wo digit digit mg non tender');
  assert.is(
    joinTokens("Don't (patient's) cannot 3-4 10am fever.she", spacy),
    'do nt patient s can not digit digit digit am fevershe',
  );
});

test('whitespace returns chunks unmodified', () => {
  assert.equal(tokens('A,\u00a0[**b c**]\t___', { tokenizer: 'whitespace' }), ['A,', '[**b', 'c**]', '___']);
});

test('a custom tokenizer receives unmodified chunks without placeholders', () => {
  assert.equal(tokens('Ab-1 [**x**]C', { tokenizer: (chunk) => chunk.split('-') }), ['Ab', '1', 'C']);
  assert.throws(() => tokens('a', { tokenizer: (chunk) => chunk }), /must return an array/);
});

test('lemmatize applies noun lemmas only', () => {
  assert.is(joinTokens('lives allergies died', { lemmatize: true }), 'life allergy died');
});

test('stop words are tokenized like the notes', () => {
  assert.is(joinTokens('She was on vitamin D', { stopWords: 'spacy', lemmatize: true }), 'vitamin d');
  assert.is(
    joinTokens("Don't take THE pill", {
      stopWords: createTempFile('stop.txt', "\ufeffThe\r\n\r\ndon't\r\n"),
    }),
    'take pill',
  );
});

test('a run of combining marks is normalized 30 at a time, which takes linear time', () => {
  // Canonical order puts U+0316 (class 220) before U+0301 (class 230).
  const sortedBlock = '\u0316'.repeat(15) + '\u0301'.repeat(15);
  const [chunk, expected] = [`x${'\u0301\u0316'.repeat(45_000)}`, `x${sortedBlock.repeat(3000)}`];
  for (const tokenizer of ['paper', 'spacy', 'words'] as const)
    assert.ok(joinTokens(chunk, { tokenizer }) === expected, tokenizer);
  assert.ok(foldCase(chunk) === expected);
  // NFKC converts U+FF9E to U+3099 (class 8).
  assert.is(
    foldCase(`x${'\u0301\uff9e'.repeat(30)}`),
    `x${('\u3099'.repeat(15) + '\u0301'.repeat(15)).repeat(2)}`,
  );
  assert.is(joinTokens('e\u0301'.repeat(100)), 'é'.repeat(100));
});

test.run();

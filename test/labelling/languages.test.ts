import { findMentions, label } from 'lexitail/mine';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { assertCliFails, runCli } from '../support/cli.ts';
import { createTempDirectory } from '../support/files.ts';

const test = suite('languages');

async function labelTexts(texts, terms, { triggers, ...options } = {}) {
  const lexicon = { categories: { finding: { terms } }, triggers };
  const rows = await Array.fromAsync(
    label(
      texts.map((text) => ({ text })),
      { lexicon, ...options },
    ),
  );
  return rows.map((row) => row.label);
}

test('Spanish triggers apply with or without accents', () => {
  for (const [text, expected] of [
    ['Niega fiebre, tos y neumonía.', ['negated']],
    ['Sin signos de neumonia.', ['negated']],
    ['No tos pero sí neumonía.', []],
    ['No se puede descartar neumonía.', ['possible']],
    ['Imagen compatible con neumonía.', ['possible']],
    ['Antecedentes de neumonía.', ['historical']],
    ['Acudir en caso de neumonía.', ['hypothetical']],
    ['Su madre tuvo neumonía.', ['family']],
    ['Neumonía: no', ['negated']],
  ]) {
    const [{ triggers }] = findMentions(text, { terms: ['neumonía'], language: 'es' });
    assert.equal(
      triggers.map(({ context }) => context),
      expected,
      text,
    );
  }
});

test('English or Spanish rules are chosen for each note, unless language is given', async () => {
  const texts = ['Paciente sin edema en las piernas.', 'The patient is without edema.'];
  assert.equal(await labelTexts(texts, ['edema']), ['negated', 'negated']);
  assert.equal(await labelTexts(texts, ['edema'], { language: 'en' }), ['positive', 'negated']);
});

test('short and telegraphic English is not refused', async () => {
  for (const text of [
    'gout',
    'dm 2, htn, gout s/p cabg',
    'gout metformin lisinopril atorvastatin',
    'Alopecia areata, tinea, gout',
  ])
    assert.equal(await labelTexts([text], ['gout']), ['positive']);
});

test("another language needs the lexicon's triggers or termsOnly", async () => {
  const cwd = createTempDirectory({
    'notes.csv': 'text\nKein Fieber\n',
    'lexicon.json': '{ "categories": { "fever": { "terms": ["fieber"] } } }',
  });
  const args = ['mine', 'label', 'notes.csv', '--lexicon', 'lexicon.json'];
  assertCliFails(args, 1, /appear to be in German.*--terms-only/s, { cwd });
  assertCliFails([...args, '--language', 'de'], 2, /--language is de, which has no built-in rules/, { cwd });
  assert.match(runCli([...args, '--terms-only'], { cwd }), /fever,positive/);
  const triggers = { negated: { before: ['/kein{,e}/'] } };
  assert.equal(await labelTexts(['Kein Fieber'], ['fieber'], { triggers }), ['negated']);
  assert.equal(await labelTexts(['Keine Fieber', 'No Fieber'], ['fieber'], { triggers, language: 'de' }), [
    'negated',
    'positive',
  ]);
});

test('termsOnly sets no context', () => {
  const mentions = findMentions('Family History:\nNo gout.\n[ ] gout', { terms: ['gout'], termsOnly: true });
  assert.equal(
    mentions.map(({ triggers }) => triggers),
    [[], []],
  );
});

test.run();

import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { count, findSections } from 'lexitail';
import * as assert from 'uvu/assert';
import { PAPER_SECTIONS } from '../../dist/text/header-lexicon.js';
import { createConformanceSuite, getReferencePath } from '../support/reference.ts';

const test = createConformanceSuite('sections');

const readColumn = (path, column) =>
  parse(readFileSync(getReferencePath('data', path)), { columns: true }).map((row) => row[column]);

test('each case has its words in each section, and otherwise only those of a title', async () => {
  const lines = readFileSync(getReferencePath('cases/sections.jsonl'), 'utf8').trim().split('\n');
  for (const { kind, text, expected } of lines.map((line) => JSON.parse(line))) {
    const { datasets } = await count([{ text }], { sections: 'all' });
    const subHeaders = findSections(text).flatMap(({ header, parent }) =>
      parent ? header.toLowerCase() : [],
    );
    // This case has the title in a sentence.
    const titleWords = (kind === 'prose-is-no-header' ? 'family history' : subHeaders.join(' ')).split(' ');
    for (const [section, expectedWords] of Object.entries<string>(expected)) {
      const words = datasets.find((dataset) => dataset.section === section)?.words ?? [];
      const actual = words.filter((word) => !titleWords.includes(word));
      assert.equal(actual.sort().join(' '), expectedWords.split(' ').sort().join(' '), `${kind}: ${section}`);
    }
  }
});

/** Returns the top-level section of each run of characters between white space. */
function listChunkSections(text) {
  const sections = findSections(text).filter(({ parent }) => !parent);
  return Array.from(
    text.matchAll(/\S+/g),
    ({ index }) => sections.find(({ start, end }) => start <= index && index < end)?.section,
  );
}

test("95% of the five sections' tokens stay in them when ACI-Bench loses its line breaks", () => {
  const pairs = readColumn('aci-bench/train.csv', 'note').flatMap((note) => {
    const flattened = listChunkSections(note.replaceAll('\n', '  '));
    return listChunkSections(note).map((section, i) => [section, flattened[i]]);
  });
  const relevant = pairs.filter((pair) => pair.some((section) => PAPER_SECTIONS.includes(section)));
  const keptCount = relevant.filter(([original, flattened]) => original === flattened).length;
  assert.ok(
    relevant.length > 9000 && keptCount >= 0.95 * relevant.length,
    `${keptCount} of ${relevant.length}`,
  );
});

test("under 3% of MTSamples' physical exams are empty", () => {
  const exams = [...new Set(readColumn('mtsamples/mtsamples.csv', 'transcription'))]
    .flatMap((note) => findSections(note))
    .filter(
      ({ section, header, parent }) => section === 'physical-exam' && !parent && /^physical/i.test(header),
    );
  const emptyCount = exams.filter(({ start, end }) => start === end).length;
  assert.ok(exams.length > 450 && emptyCount < 0.03 * exams.length, `${emptyCount} of ${exams.length}`);
});

test.run();

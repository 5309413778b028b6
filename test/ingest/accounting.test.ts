// Every file, sheet and record of an input is either used or accounted for in the statistics.

import { join, relative } from 'node:path';
import * as fc from 'fast-check';
import {
  analyze,
  compareCorpora,
  count,
  documentFrequencies,
  findDuplicates,
  inspect,
  perplexity,
  plan,
  trainNgramModel,
} from 'lexitail';
import { embed, explore, train } from 'lexitail/mine';
import { clusterNotes, trainTopicModel } from 'lexitail/topics';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { iterateSectionPages } from '../../dist/analysis/inspect/section-rows.js';
import { iterateAnnotationPages } from '../../dist/annotator/annotations.js';
import { annotateSchema } from '../../dist/annotator/options.js';
import { iteratePredictionPages } from '../../dist/classify/predict.js';
import { iterateDeidentifiedPages } from '../../dist/deid/notes.js';
import { iterateLabelPages } from '../../dist/labelling/label.js';
import { Task } from '../../dist/runtime/task.js';
import { iterateTopicPages } from '../../dist/topics/infer.js';
import { ENCODERS_BY_EXTENSION, encodeWorkbook } from '../io/tables.ts';
import { createTempDirectory } from '../support/files.ts';

const test = suite('accounting');

const OUTCOMES = ['counted', 'filtered', 'empty', 'dropped', 'unsampled', 'skipped'];
const LEXICON = { categories: { fever: { terms: ['fever'] } } };
/** These write a row for a blank note too. */
const BLANK_KEEPING_COMMANDS = ['annotate', 'deid'];
/** Enough distinct notes of both classes for every command to succeed. */
const BASE_ROWS = Array.from({ length: 40 }, (_, i) => ({
  ward: 'a',
  site: `s${i % 2}`,
  text: `Plan: ${i % 2 ? 'fever and chills' : 'rash and itch'} ${'for days '.repeat(1 + (i % 7))}site${'x'.repeat(i)}`,
}));

const rowsArbitrary = fc.array(
  fc.record({
    ward: fc.constantFrom('a', 'b'),
    text: fc.constantFrom('', ' ', 'Plan: fever', 'Plan: no rash'),
  }),
  { minLength: 1, maxLength: 5 },
);
const tableArbitrary = fc.record({ rows: rowsArbitrary, hasText: fc.boolean() });
const fileArbitrary = fc.record({
  prefix: fc.constantFrom('', '', 'nested/', 'site=1/', '.', '_'),
  extension: fc.constantFrom('csv', 'jsonl', 'parquet', 'xlsx', 'png'),
  tables: fc.array(tableArbitrary, { minLength: 1, maxLength: 3 }),
  hidesLastSheet: fc.boolean(),
});

function getStoredRows({ rows, hasText }) {
  return rows.map(({ ward, text }) => (hasText ? { ward, site: 's0', text } : { ward, bed: '1' }));
}

/** Returns the content of a generated file, the rows that must be read, and the parts that must be ignored. */
function describeFile({ prefix, extension, tables, hidesLastSheet }, path) {
  const sheets = (extension === 'xlsx' ? tables : tables.slice(0, 1)).map((table, i) => {
    const isHidden = extension === 'xlsx' && hidesLastSheet && i > 0 && i === tables.length - 1;
    const state = isHidden ? 'hidden' : 'visible';
    return { name: `s${i}`, state, rows: getStoredRows(table), isRead: table.hasText && !isHidden };
  });
  const content =
    extension === 'xlsx'
      ? encodeWorkbook(sheets)
      : (ENCODERS_BY_EXTENSION[extension]?.(sheets[0].rows) ?? '');
  if (/^[._]/.test(prefix) || extension === 'png' || !sheets.some(({ isRead }) => isRead))
    return { content, rows: [], ignored: [path] };
  return {
    content,
    rows: sheets.flatMap(({ rows, isRead }) => (isRead ? rows : [])),
    ignored: sheets.flatMap(({ name, isRead }) => (isRead ? [] : `${path}#${name}`)),
  };
}

/** Returns the statistics of a command that writes rows, after checking that each counted note has one. */
async function collectStatistics(pages) {
  const allPages = await Array.fromAsync(pages);
  const { statistics } = allPages.at(-1);
  assert.is(allPages.flatMap(({ rows }) => rows).length, statistics.counted);
  return { notes: statistics };
}

/** Returns a function for each command, which resolves to an object with its statistics. */
async function createCommands() {
  const model = await trainNgramModel(BASE_ROWS);
  const trainOptions = { lexicon: LEXICON, category: 'fever', minSources: 1 };
  const { classifier } = await train(BASE_ROWS, trainOptions);
  const topicOptions = { topics: 2, iterations: 2 };
  const topicModel = await trainTopicModel(BASE_ROWS, topicOptions);
  const embedding = join(createTempDirectory(), 'model.bin');
  await embed(BASE_ROWS, { out: embedding, minCount: 1 });
  return {
    count,
    findDuplicates,
    inspect,
    documentFrequencies,
    analyze: (source, options) => analyze(source, { ...options, bootstraps: 0 }),
    plan: (source, options) => plan(source, { ...options, minSources: 1 }),
    trainNgramModel: async (source, options) => (await trainNgramModel(source, options)).training,
    perplexity: (source, options) => perplexity(model, source, options),
    embed: (source, options) =>
      embed(source, { ...options, out: join(createTempDirectory(), 'model.bin'), minCount: 1 }),
    train: async (source, options) => (await train(source, { ...options, ...trainOptions })).training,
    label: (source, options) =>
      collectStatistics(iterateLabelPages(source, { ...options, lexicon: LEXICON })),
    predict: (source, options) =>
      collectStatistics(iteratePredictionPages(source, { ...options, model: classifier })),
    trainTopicModel: async (source, options) =>
      (await trainTopicModel(source, { ...options, ...topicOptions })).summary,
    inferTopics: (source, options) =>
      collectStatistics(iterateTopicPages(source, { ...options, model: topicModel })),
    async explore(notes, options) {
      const lexicon = join(createTempDirectory(), 'lexicon.json');
      await using explorer = await explore(embedding, { ...options, notes, lexicon });
      return { notes: explorer.notes };
    },
    compare: (source, options) => compareCorpora(source, { ...options, groupBy: 'site', permutations: 19 }),
    // Each note that is not blank has one section.
    sections: (source, options) => collectStatistics(iterateSectionPages(source, options)),
    annotate(source, options) {
      const settings = annotateSchema.parse({ ...options, lexicon: LEXICON });
      return collectStatistics(iterateAnnotationPages(new Task({}), source, settings, () => ({})));
    },
    deid: (source, { dedupe: _, ...options }) => collectStatistics(iterateDeidentifiedPages(source, options)),
    clusterNotes: (source, options) => clusterNotes(source, { ...options, clusters: 2 }),
  };
}

test('every command accounts for each file, sheet and record', async () => {
  for (const [name, runCommand] of Object.entries(await createCommands())) {
    const property = fc.asyncProperty(
      fc.array(fileArbitrary, { minLength: 3, maxLength: 6 }),
      fc.boolean(),
      async (generated, dedupe) => {
        const files = generated.map((file, i) => {
          const path = `${file.prefix}${i}.${file.extension}`;
          return { path, ...describeFile(file, path) };
        });
        const directory = createTempDirectory({
          'base.csv': ENCODERS_BY_EXTENSION.csv(BASE_ROWS),
          ...Object.fromEntries(files.map(({ path, content }) => [path, content])),
        });
        const ignored = [];
        const onIgnoredInput = ({ path, sheet }) =>
          ignored.push(`${relative(directory, path).replaceAll('\\', '/')}${sheet ? `#${sheet}` : ''}`);
        const result = await runCommand(directory, { where: 'ward=a', dedupe, onIgnoredInput });
        assert.equal(ignored.sort(), files.flatMap((file) => file.ignored).sort(), name);

        const rows = [...BASE_ROWS, ...files.flatMap((file) => file.rows)];
        const matchingTexts = rows.filter(({ ward }) => ward === 'a').map(({ text }) => text.trim());
        const texts = matchingTexts.filter(Boolean);
        const blankCount = BLANK_KEEPING_COMMANDS.includes(name) ? matchingTexts.length - texts.length : 0;
        const keptCount = dedupe && name !== 'deid' ? new Set(texts).size : texts.length;
        const { notes } = result;
        assert.equal(
          [notes.read, notes.filtered, notes.counted, notes.ignoredFiles],
          [rows.length, rows.length - matchingTexts.length, keptCount + blankCount, ignored.length],
          name,
        );
        assert.is(
          OUTCOMES.reduce((sum, outcome) => sum + notes[outcome], 0),
          rows.length,
          name,
        );
      },
    );
    await fc
      .assert(property, { seed: name.length, numRuns: name === 'count' ? 15 : 2, endOnFailure: true })
      .catch((error) => {
        throw Object.assign(error, { message: `${name}: ${error.cause?.message}\n${error.message}` });
      });
  }
});

test.run();

import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { analyze, distribution, fit, simulateNotes } from 'lexitail';
import { renderReport, writeReport } from 'lexitail/report';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { assertRejects } from '../support/assert.ts';
import { runCli } from '../support/cli.ts';
import { createTempDirectory, createTempFile } from '../support/files.ts';
import { createHostileNotes, HOSTILE } from '../support/hostile.ts';

const test = suite('report');
const notes = [...simulateNotes({ notes: 60 })];
const fastOptions = { bootstraps: 20, sections: 'allergies' };

test('a result needs no option to give the same report as with diagnostics', async () => {
  const values = await distribution('power-law', { alpha: 2 }).draw(200);
  for (const run of [
    (options) => analyze(notes, { ...fastOptions, sections: 'none', ...options }),
    (options) => fit(values, { bootstraps: 20, ...options }),
  ]) {
    const result = await run({});
    const files = await renderReport(result);
    assert.ok('figures/tails.svg' in files && 'figures/bootstrap-alpha.svg' in files);
    assert.equal(files, await renderReport(await run({ diagnostics: true })));
    assert.not(JSON.stringify(result).includes('diagnostics'));

    const savedFiles = await renderReport(JSON.parse(JSON.stringify(result)));
    assert.is(savedFiles['tables/power-law.csv'], files['tables/power-law.csv']);
    assert.not('figures/tails.svg' in savedFiles);
    assert.match(savedFiles['report.html'], 'Some figures are omitted');
  }
});

test('every table and figure of the page has its files', async () => {
  const analysis = await analyze(notes, {
    ...fastOptions,
    diagnostics: true,
    sensitivity: true,
    stability: true,
    subsamples: 2,
    model: 'two-regime',
  });
  const files = await renderReport(analysis);
  const exhibits = Array.from(
    files['report.html'].matchAll(/<figure id="([\w-]+)"( class="table)?/g),
    ([, name, table]) =>
      table
        ? ['csv', 'md', 'tex'].map((extension) => `tables/${name}.${extension}`)
        : [`figures/${name}.svg`],
  );
  assert.ok(exhibits.length > 30);
  assert.equal(Object.keys(files).sort(), ['analysis.json', 'report.html', ...exhibits.flat()].sort());
  const page = files['report.html'];
  const linkedPaths = new Set(Array.from(page.matchAll(/<a href="([^#"]+)"/g), ([, path]) => path));
  assert.equal([...linkedPaths, 'report.html'].sort(), Object.keys(files).sort());
  const [, tableNumber] = /id="power-law".*?(Table \d+)\./.exec(page);
  assert.match(
    page,
    `<a href="#power-law">${tableNumber}</a>. The power law: <span class="files"><a href="tables/power-law.csv">`,
  );
  assert.match(page, `<a class="reference" href="#power-law">${tableNumber}</a>`);
  assert.match(page, '<dt>Support</dt>');
  assert.is(/The eight models<\/h2><dl>(.*?)<\/dl>/.exec(page)[1].match(/<dt>/g).length, 8);
  assert.equal(JSON.parse(files['analysis.json']), analysis);
  for (const [name, content] of Object.entries(files))
    assert.not(/\bNaN\b|undefined|Infinity/.test(content), name);

  const [row] = parse(files['tables/power-law.csv'], { columns: true });
  const { alpha, nTail } = analysis.datasets[0].fit.powerLaw;
  assert.equal([row['Data set'], row.α, row.Tail], ['Whole notes', alpha.toFixed(3), String(nTail)]);
  assert.match(
    files['report.html'],
    /We analysed 60 of 60 notes with lexitail \d.*20 semi-parametric bootstrap replicates.*seed 1/,
  );
});

test('no file contains a word that only one patient used', async () => {
  const rows = [...notes, { ...notes[0], TEXT: `Allergies: ${'zebulon '.repeat(9000)}` }];
  const findLeakingFiles = async (minSources) =>
    Object.values(await renderReport(await analyze(rows, { ...fastOptions, minSources }))).filter((content) =>
      content.includes('zebulon'),
    );
  assert.is((await findLeakingFiles(5)).length, 0);
  assert.ok((await findLeakingFiles(1)).length > 0);
});

test('escapes group names and words in every output format', async () => {
  const options = {
    ...fastOptions,
    sections: 'none',
    groupBy: 'ward',
    tokenizer: 'whitespace',
    patientColumn: false,
  };
  const files = await renderReport(await analyze(createHostileNotes(), options));
  for (const [name, content] of Object.entries(files)) {
    assert.not(content.includes('\x1b'), name);
    if (/html|svg|md$/.test(name)) assert.not(/(?<!\\)<img/.test(content), name);
    if (name.endsWith('csv'))
      assert.not(
        parse(content)
          .flat()
          .some((cell) => /^[=@]/.test(cell)),
        name,
      );
  }
  assert.match(files['figures/tails.svg'], '&lt;img src=x');
  assert.match(files['tables/power-law.csv'], "\n'=1+1,");
  assert.match(files['tables/power-law.tex'], 'a\\_b\\% \\textbackslash{}input\\{x\\}');
  assert.match(files['tables/power-law.md'], '| a\\_b% \\\\input{x} |');

  const input = createHostileNotes()
    .map((row) => JSON.stringify(row))
    .join('\n');
  const stdout = runCli([
    'analyze',
    createTempFile('a.jsonl', input),
    '--group-by',
    'ward',
    '--bootstraps',
    '0',
  ]);
  assert.match(stdout, '\\u001b[31mred');
  assert.not(stdout.includes('\x1b'));
  assert.match(stdout, HOSTILE[0]);
});

test('renders a report when there is too little data to fit', async () => {
  const files = await renderReport(await analyze([{ text: 'a b' }], fastOptions));
  assert.match(files['report.html'], 'too little to fit');
});

test('renders a report for a continuous fit without bootstraps', async () => {
  const values = Array.from({ length: 300 }, (_, i) => 0.01 * ((i + 0.5) / 300) ** -0.7);
  const files = await renderReport(await fit(values, { bootstraps: 0 }), {
    name: 'Stays',
  });
  assert.match(files['report.html'], /tail of \d+ values of .* was not tested/);
  assert.not(/NaN/.test(files['figures/tails.svg']));
  assert.not('figures/bootstrap-alpha.svg' in files);
});

test('removes the stale files of an earlier report and keeps unrelated files', async () => {
  const out = join(createTempDirectory(), 'deep/study');
  await writeReport(await analyze(notes, { ...fastOptions, sensitivity: true }), out);
  writeFileSync(join(out, 'tables/mine.csv'), 'kept');
  assert.ok(existsSync(join(out, 'tables/power-law-spacy.csv')));
  assert.is(await writeReport(await analyze(notes, fastOptions), out), join(out, 'report.html'));
  assert.not(existsSync(join(out, 'tables/power-law-spacy.csv')));
  assert.is(readFileSync(join(out, 'tables/mine.csv'), 'utf8'), 'kept');
  assert.equal(readdirSync(out).sort(), ['analysis.json', 'figures', 'report.html', 'tables']);
});

test('writes PNG figures on request, and later removes only those', async () => {
  const result = await fit([1, 1, 1, 2, 2, 3, 5, 9], { bootstraps: 0, ranking: false, xmin: 1 });
  const out = createTempDirectory();
  const path = join(out, 'figures/tails.png');
  await writeReport(result, out, { png: true });
  const image = readFileSync(path);
  assert.equal(
    [image.toString('latin1', 1, 4), image.readUInt32BE(16), image.readUInt32BE(20)],
    ['PNG', 4 * 350, 4 * 280],
  );
  await writeReport(result, out);
  assert.not(existsSync(path));
  writeFileSync(path, 'converted by the user');
  await writeReport(result, out);
  assert.ok(existsSync(path));
});

test('aborting one report does not affect a concurrent one', async () => {
  const result = await fit([1, 1, 1, 2, 2, 3, 5, 9], { bootstraps: 0, xmin: 1 });
  const expected = await renderReport(result);
  const controller = new AbortController();
  const aborted = renderReport(result, { signal: controller.signal }).catch((reason) => reason);
  const concurrent = renderReport(result);
  setImmediate(() => controller.abort('stop'));
  assert.equal([await aborted, await concurrent], ['stop', expected]);
});

test('an unwritable output directory gives CANNOT_WRITE and is unchanged', async () => {
  const out = createTempDirectory({ figures: 'a file', 'analysis.json': 'old' });
  await assertRejects(writeReport(await analyze(notes, fastOptions), out), 'CANNOT_WRITE');
  assert.is(readFileSync(join(out, 'analysis.json'), 'utf8'), 'old');
  assert.equal(readdirSync(out).sort(), ['analysis.json', 'figures']);
});

test.run();

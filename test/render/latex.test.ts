import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { analyze, simulateNotes } from 'lexitail';
import { renderReport } from 'lexitail/report';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { createTempDirectory } from '../support/files.ts';

const test = suite('LaTeX tables');
const testWithLatex = spawnSync('pdflatex', ['-version']).error ? test.skip : test;

testWithLatex('every table compiles and fits an A4 page at 10 and 11 pt', async () => {
  const wards = [
    'Hospice - Palliative Care and Physical Medicine / Rehabilitation',
    'W'.repeat(70),
    'a_b% & {x} [1] "é"',
    'ICU',
    'Cardiología',
  ];
  const rows = Array.from(simulateNotes({ notes: 50 }), ({ TEXT }, i) => ({
    text: TEXT,
    ward: wards[i % 5],
  }));
  const options = {
    groupBy: 'ward',
    minSources: 1,
    sections: 'history-of-present-illness',
    bootstraps: 10,
    model: 'two-regime',
  };
  const files = await renderReport(
    await analyze(rows, { ...options, sensitivity: true, stability: true, subsamples: 2 }),
  );
  const tables = Object.keys(files).filter((path) => path.endsWith('.tex'));
  const body = tables.map((path) => files[path]).join('\\clearpage\n');
  assert.ok(tables.length > 15 && body.includes('\\begin{longtable}') && body.includes('\\begin{table}'));
  for (const size of [10, 11]) {
    const directory = createTempDirectory({
      'tables.tex': `\\documentclass[a4paper,${size}pt]{article}\\usepackage{booktabs,longtable}\\begin{document}\n${body}\\end{document}\n`,
    });
    const compile = () =>
      spawnSync('pdflatex', ['-interaction=batchmode', '-draftmode', 'tables.tex'], { cwd: directory });
    // A longtable has its final column widths from the second run.
    compile();
    const { status } = compile();
    const log = readFileSync(join(directory, 'tables.log'), 'utf8');
    assert.equal([status, log.match(/^!.*|^Overfull.*|Float too large.*/gm)], [0, null]);
  }
});

test.run();

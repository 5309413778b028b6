import { analyze, distribution, fit, listFindings, simulateNotes } from 'lexitail';
import { renderReport } from 'lexitail/report';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { describeAnalysisMethods } from '../../dist/render/report/methods.js';

const test = suite('findings');
const notes = [...simulateNotes({ notes: 40 })];
const createTest = (p) => ({ p, replicates: 1000, degenerate: 0 });
const findKind = (findings, kind) => findings.find((finding) => finding.kind === kind);
const joinTexts = (findings) => findings.map(({ text }) => text).join(' ');
const fitZipfSample = async (size) =>
  fit(await distribution('power-law', { alpha: 2 }).draw(size), { xmin: 1, bootstraps: 50 });

test('a claim about the cut-off has its own α and p, and names a rival that beats it', async () => {
  const result = await fit(await distribution('lognormal', { mu: 1, sigma: 1.5 }).draw(3000), {
    xmin: 1,
    bootstraps: 100,
  });
  const findings = listFindings(result);
  const { alpha } = result.comparisons['truncated-power-law'].parameters;
  assert.match(
    findKind(findings, 'power-law').text,
    `pure power law has α = ${result.powerLaw.alpha.toFixed(3)} `,
  );
  assert.match(findKind(findings, 'power-law').text, 'and is rejected (goodness-of-fit p < 0.01)');
  assert.match(findKind(findings, 'cut-off').text, `(its own α = ${Number(alpha.toPrecision(4))}, λ = `);
  assert.match(findKind(findings, 'cut-off').text, '(likelihood-ratio p < 0.001)');
  assert.match(
    findKind(findings, 'above-cut-off').text,
    /the lognormal \(by [\d.]+, Vuong p < 0.001\).* the cut-off significantly/,
  );
  assert.not(/(?<!goodness-of-fit|likelihood-ratio|Vuong) p [=<]/.test(joinTexts(findings)));
});

test('a rejected power law is never presented as the favoured model', async () => {
  const result = await fitZipfSample(3000);
  assert.is(result.ranking[0].model, 'power-law');
  for (const wholeRangeP of [0.02, 0.5]) {
    const findings = listFindings({
      ...result,
      goodnessOfFit: createTest(0.02),
      bestModelGoodnessOfFit: createTest(wholeRangeP),
    });
    const { rejected, text } = findKind(findings, 'best-model');
    assert.is(rejected, true);
    assert.match(text, /The best of the 8 models is itself rejected \(.*goodness-of-fit p = 0.020/);
    assert.not(/favours|has the lowest BIC/.test(text));
  }
});

test('a comparison that is not significant is inconclusive', async () => {
  const result = await fitZipfSample(300);
  const lognormal = { ...result.comparisons.lognormal, p: 0.4, favours: 'neither', collapsed: false };
  const text = joinTexts(listFindings({ ...result, comparisons: { ...result.comparisons, lognormal } }));
  assert.match(text, /The tests? against the lognormal \(Vuong p = 0.400\).* inconclusive/);
  assert.not(/as well/.test(text));
});

test('a short tail gets no verdict', async () => {
  const findings = listFindings(await fitZipfSample(30));
  assert.match(joinTexts(findings), /^The tail has only 30 values .* too short to rely on/);
  assert.not(/rejected|better|worse/.test(joinTexts(findings)));
});

test('many groups are summarized without their short tails, and adjusted for their number', async () => {
  const rows = notes.map(({ TEXT }, i) => ({ text: TEXT, ward: 'abcdef'[i % 6] }));
  const analysis = await analyze(rows, {
    groupBy: 'ward',
    sections: 'none',
    bootstraps: 10,
    xmin: 2,
    patientColumn: false,
  });
  assert.equal(analysis.findings, listFindings(analysis));
  for (const [i, p] of [0, 0.03, 0.09, 0.5, 0.9, 0].entries())
    analysis.datasets[i].fit.goodnessOfFit = createTest(p);
  const shortFit = analysis.datasets[5].fit;
  Object.assign(shortFit, { reliable: false, powerLaw: { ...shortFit.powerLaw, alpha: 9, nTail: 20 } });
  const findings = listFindings(analysis);
  assert.equal(
    findings.map(({ kind }) => kind),
    ['exclusions', 'alpha-range', 'support-counts', 'best-model-counts', 'multiplicity'],
  );
  assert.equal(
    [findings[0].shortTails, findings[1].datasets, findings[1].highest < 9, findings[2].rejected],
    [1, 5, true, 3],
  );
  assert.equal([findings[4].tests, findings[4].rejected, findings[4].rejectedAfterAdjustment], [5, 3, 2]);

  assert.not(findings[4].text.includes('--bootstraps'));
  const coarse = structuredClone(analysis);
  for (const { fit } of coarse.datasets) fit.goodnessOfFit.replicates = 10;
  assert.match(listFindings(coarse)[4].text, /in none at a false discovery rate.*--bootstraps/);

  const files = await renderReport(analysis);
  const qValues = files['tables/overview.csv']
    .trim()
    .split('\n')
    .slice(1)
    .map((line) => line.split(',').at(-4));
  // The sorted p-values are 1, 31, 91, 501 and 901 in 1,001, and q is 5p divided by the rank.
  assert.equal(qValues, ['0.005', '0.077', '0.152', '0.626', '0.900', '—']);
  assert.match(files['figures/overlay.svg'], '>e</text>');
  assert.not(files['figures/overlay.svg'].includes('>f</text>'));
});

test("a report's findings do not name a group of too few patients", async () => {
  const rows = notes
    .slice(0, 4)
    .map(({ TEXT }, i) => ({ text: TEXT, patient_id: i, name: i < 2 ? 'Zebulon' : 'Quixote' }));
  const analysis = await analyze(rows, { groupBy: 'name', sections: 'none', bootstraps: 0 });
  assert.match(JSON.stringify(analysis.findings), 'Zebulon');
  for (const [name, content] of Object.entries(await renderReport(analysis)))
    assert.not(/zebulon|quixote/i.test(content), name);
});

test('opens with the share of near-duplicates, unless they are dropped', async () => {
  const rows = notes.flatMap(({ TEXT }, patient) =>
    [1, 2, 3, 4, 5].map((day) => ({ mrn: patient, text: `Hospital day ${day}. ${TEXT}` })),
  );
  const options = { sections: 'none', bootstraps: 0 };
  const analysis = await analyze(rows, options);
  assert.equal([analysis.findings[0].kind, analysis.findings[0].share], ['near-duplicates', 0.8]);
  assert.match(analysis.findings[0].text, /^An estimated 80% of the notes.*--dedupe-near/);
  assert.match(
    describeAnalysisMethods(analysis),
    '80% of the distinct notes were near-duplicates, and were kept',
  );
  const deduplicated = await analyze(rows, { ...options, dedupeNear: true });
  assert.is(deduplicated.findings[0].kind, 'power-law');
  assert.match(describeAnalysisMethods(deduplicated), /near-duplicates.* \(160 copies dropped\)/);
});

test('says when no section is found, unless none was requested', async () => {
  const findMissingSections = async (rows, options) =>
    findKind((await analyze(rows, { bootstraps: 0, ...options })).findings, 'no-sections');
  const plainNotes = [{ text: 'a note without any header' }];
  assert.match(
    (await findMissingSections(plainNotes)).text,
    /^No section was found.* lexitail inspect .* --headers/,
  );
  assert.is(await findMissingSections(plainNotes, { sections: 'none' }), undefined);
  assert.is(await findMissingSections(notes.slice(0, 3)), undefined);
});

test.run();

import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { analyze } from 'lexitail';
import { writeReport } from 'lexitail/report';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { launchBrowser } from '../support/browser.ts';
import { createTempDirectory } from '../support/files.ts';
import { createHostileNotes, HOSTILE } from '../support/hostile.ts';

const test = suite('report in a browser');
const reportDirectory = createTempDirectory();
let browser = null;

test.before(async () => {
  await writeReport(
    await analyze(createHostileNotes(), {
      groupBy: 'ward',
      patientColumn: false,
      tokenizer: 'whitespace',
      sections: 'none',
      bootstraps: 50,
      stability: true,
      subsamples: 2,
    }),
    reportDirectory,
  );
  browser = await launchBrowser();
});
test.after(() => browser?.close());

test('renders without errors or network requests, and escapes markup', async () => {
  const page = await browser.newPage({ viewport: { width: 380, height: 800 } });
  const events = [];
  page.on('console', (message) => events.push(message.text()));
  page.on('pageerror', (error) => events.push(error.message));
  page.on('request', (request) => events.push(request.url()));
  const url = pathToFileURL(join(reportDirectory, 'report.html')).href;
  await page.goto(url);
  assert.equal(events, [url]);
  assert.is(await page.locator('#tails svg').count(), HOSTILE.length);
  assert.ok((await page.locator('#tails [aria-label=line] path').first().boundingBox()).width > 50);
  assert.is(await page.locator('img, script').count(), 0);
  assert.match(await page.locator('#power-law').innerText(), HOSTILE[0]);
  assert.is(await page.evaluate(() => document.documentElement.scrollWidth), 380);
});

test('every panel has a key, and labels of at least 10 px inside its bounds', async () => {
  for (const width of [390, 780, 1280]) {
    const page = await browser.newPage({ viewport: { width, height: 800 } });
    await page.goto(pathToFileURL(join(reportDirectory, 'report.html')).href);
    const panels = await page.locator('figure svg').evaluateAll((svgs) =>
      svgs.map((svg) => {
        const bounds = svg.getBoundingClientRect();
        const labels = [...svg.querySelectorAll('text, tspan')];
        const fontSizes = labels.map((label) => Number.parseFloat(getComputedStyle(label).fontSize));
        return {
          figure: svg.closest('figure').id,
          hasKey: svg.querySelector('[aria-description=key]') !== null,
          minFontSize: (Math.min(...fontSizes) * bounds.width) / svg.viewBox.baseVal.width,
          isClipped: labels
            .map((label) => label.getBoundingClientRect())
            .some(
              ({ left, right, bottom }) =>
                left < bounds.left - 1 || right > bounds.right + 1 || bottom > bounds.bottom + 1,
            ),
        };
      }),
    );
    assert.ok(
      panels.some(({ figure }) => figure === 'overlay') &&
        panels.some(({ figure }) => figure === 'stability'),
    );
    assert.equal(
      panels.filter(({ hasKey, minFontSize, isClipped }) => !hasKey || minFontSize < 10 || isClipped),
      [],
    );
  }
});

test('each figure is well-formed SVG without overlapping labels', async () => {
  const page = await browser.newPage();
  for (const name of readdirSync(join(reportDirectory, 'figures'))) {
    await page.goto(pathToFileURL(join(reportDirectory, 'figures', name)).href);
    assert.is(await page.locator('parsererror').count(), 0, name);
    const boxes = await page
      .locator('text')
      .evaluateAll((texts) => texts.map((text) => text.getBoundingClientRect().toJSON()));
    const hasOverlap = (a, b) =>
      a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 2 && b.top < a.bottom - 2;
    assert.ok(boxes.length > 5, name);
    assert.not(
      boxes.some((a, i) => boxes.slice(0, i).some((b) => hasOverlap(a, b))),
      name,
    );
  }
});

test.run();

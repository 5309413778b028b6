import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { closeExplorers, startExplorer } from '../../explorer/client.ts';
import { launchBrowser } from '../../support/browser.ts';
import { CLI } from '../../support/cli.ts';

export const test = suite('explorer in a browser');

/**
 * Launches the Firefox at LEXITAIL_FIREFOX, or else the first on the PATH. Playwright needs its own build of
 * Firefox, so this uses Puppeteer, and tests that run in Firefox use only the methods that both libraries have.
 */
async function launchFirefox() {
  const candidates = process.env.PATH.split(delimiter).flatMap((directory) =>
    ['firefox-esr', 'firefox'].map((name) => join(directory, name)),
  );
  const executablePath = process.env.LEXITAIL_FIREFOX ?? candidates.find(existsSync);
  if (!executablePath) throw new Error('the browser tests need firefox-esr on the PATH, or LEXITAIL_FIREFOX');
  const { launch } = await import('puppeteer-core');
  const browser = await launch({
    browser: 'firefox',
    executablePath,
    defaultViewport: { width: 1280, height: 720 },
  });
  return browser.defaultBrowserContext();
}

const LAUNCHERS = { chromium: async () => (await launchBrowser()).newContext(), firefox: launchFirefox };
const IDLE_TIMEOUT_MS = 60_000;
const contexts = new Map();
const [openPages, servers, pageErrors] = [[], [], []];

test.after.each(async () => {
  await Promise.all(openPages.splice(0).map((page) => page.close()));
  for (const server of servers.splice(0)) server.kill('SIGKILL');
  await closeExplorers();
  assert.equal(pageErrors.splice(0), []);
});
test.after(() => Promise.all(contexts.values().map((context) => context.browser().close())));

/** Starts `lexitail mine explore` as a child process, which a test can suspend or kill. */
export async function spawnExplorer({ model, lexicon, notes }) {
  const server = spawn(process.execPath, [
    CLI,
    'mine',
    'explore',
    model,
    '--lexicon',
    lexicon,
    '--notes',
    notes,
  ]);
  servers.push(server);
  const [output] = await Promise.race([once(server.stdout, 'data'), once(server.stderr, 'data')]);
  const [url] = /http:\S+/.exec(output) ?? assert.unreachable(String(output));
  return { server, url: new URL(url) };
}

/** Opens `url`. The test fails if the page throws an error or requests another origin. */
export async function openPage(url, browserName = 'chromium') {
  if (!contexts.has(browserName)) contexts.set(browserName, await LAUNCHERS[browserName]());
  const page = await contexts.get(browserName).newPage();
  openPages.push(page);
  page.on('pageerror', (error) => pageErrors.push(error.message));
  page.on(
    'request',
    (request) =>
      /^data:/.test(request.url()) || request.url().startsWith(url.origin) || pageErrors.push(request.url()),
  );
  await page.goto(url.href);

  /** Waits until the page has no pending operation or request. */
  const waitUntilIdle = () =>
    page.evaluate(async (timeout) => {
      const deadline = performance.now() + timeout;
      while (
        !document.querySelector('footer') ||
        document.querySelector('[aria-busy=true], output.pending')
      ) {
        if (performance.now() > deadline) throw new Error(`the page is still busy after ${timeout} ms`);
        await new Promise((resolve) => setTimeout(resolve, 5));
      }
    }, IDLE_TIMEOUT_MS);
  /** Returns the text of each element that matches `selector`, without bidi isolates. */
  const readTexts = async (selector) =>
    (await page.$$eval(selector, (elements) => elements.map((element) => element.textContent))).map((text) =>
      text.replace(/[\u2066-\u2069]/g, ''),
    );
  const driver = {
    page,
    waitUntilIdle,
    readTexts,
    waitForText: (selector, hasText) => page.locator(selector, { hasText }).first().waitFor(),
    async assertText(selector, expected) {
      const text = (await readTexts(selector)).join('|');
      if (typeof expected === 'string') assert.is(text, expected);
      else assert.match(text, expected, `expected ${selector} to match ${expected}, received: ${text}`);
    },
    async pressKeys(...keys) {
      for (const key of keys) {
        const [baseKey, modifier] = key.split('+').reverse();
        if (modifier) await page.keyboard.down(modifier);
        await page.keyboard.press(baseKey);
        if (modifier) await page.keyboard.up(modifier);
        await waitUntilIdle();
      }
    },
    async clickButton(name) {
      await page.getByRole('button', { name }).click();
      await waitUntilIdle();
    },
    async selectOption(label, value) {
      await page.getByLabel(label, { exact: true }).selectOption(value);
      await waitUntilIdle();
    },
    async submitSearch(text) {
      await page.keyboard.press('/');
      await page.keyboard.type(text);
      await driver.pressKeys('Enter');
    },
    /** Returns to the window, and waits until the page has processed a state that it requested afterwards. */
    async refocusWindow() {
      await page.evaluate(async () => {
        // State requests are sequential, so the start of the second means that the first was processed.
        const { promise, resolve } = Promise.withResolvers();
        const [originalFetch, requestUrls] = [fetch, []];
        globalThis.fetch = (url, options) => {
          if (url.includes('getState') && requestUrls.push(url) === 2) resolve();
          return originalFetch(url, options);
        };
        for (let i = 0; i < 2; i++) dispatchEvent(new Event('focus'));
        await promise;
        globalThis.fetch = originalFetch;
      });
      await waitUntilIdle();
    },
    /** Drags the mouse across the first occurrence of `text` in the open note. */
    async selectText(text) {
      const [first, last] = await page.$eval(
        'article',
        (article, text) => {
          const getCharacterBox = (offset) => {
            const walker = document.createTreeWalker(article, NodeFilter.SHOW_TEXT);
            while (offset >= walker.nextNode().length) offset -= walker.currentNode.length;
            const range = new Range();
            range.setStart(walker.currentNode, offset);
            range.setEnd(walker.currentNode, offset + 1);
            return range.getBoundingClientRect().toJSON();
          };
          const start = article.textContent.indexOf(text);
          return [getCharacterBox(start), getCharacterBox(start + text.length - 1)];
        },
        text,
      );
      const [startX, endX] =
        first.y < last.y || first.x <= last.x
          ? [first.left + 1, last.right - 1]
          : [first.right - 1, last.left + 1];
      // A drag that starts inside a selection would move the text instead.
      await page.keyboard.press('Escape');
      await page.mouse.move(startX, first.y + first.height / 2);
      await page.mouse.down();
      await page.mouse.move(endX, last.y + last.height / 2, { steps: 2 });
      await page.mouse.up();
      await page.evaluate(() => new Promise(requestAnimationFrame));
    },
    readPhrase: () => page.$eval('[aria-label=Phrase]', (input) => input.value),
  };
  await waitUntilIdle();
  return driver;
}

/** Starts an explorer in this process and opens its page. Takes the parameters of `startExplorer`. */
export async function openExplorer(categories, overrides, browserName) {
  const explorer = await startExplorer(categories, overrides);
  return { ...explorer, ...(await openPage(explorer.url, browserName)) };
}

/** The phrase or the note id that the keys act on. */
export const HEADING = '.details-header h2 bdi';

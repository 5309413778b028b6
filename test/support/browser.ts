import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

/** Launches the Chromium at LEXITAIL_CHROMIUM, or else the first on the PATH. */
export function launchBrowser() {
  const candidates = process.env.PATH.split(delimiter).flatMap((directory) =>
    ['chromium', 'chromium-browser', 'google-chrome'].map((name) => join(directory, name)),
  );
  const executablePath = process.env.LEXITAIL_CHROMIUM ?? candidates.find(existsSync);
  if (!executablePath) throw new Error('the browser tests need chromium on the PATH, or LEXITAIL_CHROMIUM');
  return chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
}

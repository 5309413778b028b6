import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { PAGES, readCodeBlocks } from '../support/markdown.ts';
import { assertCompiles } from '../support/package.ts';

const test = suite('types of the examples');

test('every library example compiles under strict TypeScript', () => {
  // A skipped block without an import is a fragment.
  const files = PAGES.flatMap((page) =>
    readCodeBlocks(page)
      .filter(
        ({ language, annotation, code }) =>
          language === 'js' && (annotation !== 'skip' || /^import /m.test(code)),
      )
      .map(({ code }, index) => [`${page}.${index + 1}.mts`, code]),
  );
  assert.ok(files.length > 10);
  assertCompiles(Object.fromEntries(files));
});

test.run();

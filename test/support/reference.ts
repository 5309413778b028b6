import { join } from 'node:path';
import { suite } from 'uvu';

const referenceDirectory = process.env.LEXITAIL_REFERENCE_DIR;

/** Returns the path of a public corpus, or of an independent implementation's results for it. */
export function getReferencePath(...parts) {
  return join(referenceDirectory, ...parts);
}

/** Returns a suite whose tests are skipped unless LEXITAIL_REFERENCE_DIR is set. */
export function createConformanceSuite(name) {
  const test = suite(`conformance: ${name}`);
  return referenceDirectory ? test : Object.assign((title) => test.skip(title), { run: test.run });
}

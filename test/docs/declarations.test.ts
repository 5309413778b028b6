// Checks the published declarations with the TypeScript compiler, which is what an editor queries.

import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { isIdentifier } from 'typescript/ast/is';
import { API, SymbolFlags } from 'typescript/sync';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { assertCompiles, ROOT } from '../support/package.ts';

const test = suite('published declarations');

const { exports } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
const entryPaths = Object.values(exports).flatMap(({ types }) => (types ? join(ROOT, types) : []));

const resolveAlias = (symbol) =>
  symbol.flags & SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
const getRelativePath = (node) => relative(ROOT, node.getSourceFile().fileName).replaceAll('\\', '/');

const api = new API({ cwd: ROOT });
test.after(() => api.close());
const program = api.createProgram(entryPaths, { strict: true });
const { checker } = program.getProject();
const publicSymbols = entryPaths
  .flatMap((path) => checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(path))))
  .map(resolveAlias);

/** Returns what an editor shows for each property of the public type `typeName`. */
function getHoverDocs(typeName) {
  const type = checker.getDeclaredTypeOfSymbol(publicSymbols.find(({ name }) => name === typeName));
  return Object.fromEntries(
    checker.getPropertiesOfType(type).map((property) => [
      property.name,
      {
        description: checker.getDocumentationCommentOfSymbol(property),
        defaultText: checker.getJsDocTagsOfSymbol(property).find(({ name }) => name === 'default')?.text,
      },
    ]),
  );
}

/** Returns "path#name" for each declaration that a public symbol refers to, directly or through the package's. */
function listReachableDeclarations() {
  const symbols = new Set(publicSymbols);
  const visitNode = (node) => {
    const symbol = isIdentifier(node) && checker.getSymbolAtLocation(node);
    if (symbol) symbols.add(resolveAlias(symbol));
    node.forEachChild(visitNode);
  };
  const locations = [];
  for (const symbol of symbols) {
    for (const node of symbol.declarations.map((handle) => handle.resolve())) {
      locations.push(`${getRelativePath(node)}#${symbol.name}`);
      if (getRelativePath(node).startsWith('dist/')) visitNode(node);
    }
  }
  return locations;
}

test('every property of every options type has a description', () => {
  const typeNames = publicSymbols.map(({ name }) => name).filter((name) => name.endsWith('Options'));
  assert.ok(typeNames.length > 25);
  const undocumented = typeNames.flatMap((typeName) =>
    Object.entries(getHoverDocs(typeName))
      .filter(([, { description }]) => !/^[A-Z].+\.$/.test(description))
      .map(([key]) => `${typeName}.${key}`),
  );
  assert.equal(undocumented, []);
});

test('an option shows the default of its own function', () => {
  const { bootstraps, minCount, tokenizer, ranking, threads, sample } = getHoverDocs('AnalyzeOptions');
  assert.equal(
    [bootstraps, minCount, tokenizer, ranking, threads, sample].map(({ defaultText }) => defaultText),
    ['1000', '2', '"paper"', 'true', 'the available cores', undefined],
  );
  assert.is(getHoverDocs('EmbedOptions').minCount.defaultText, '5');
  assert.match(getHoverDocs('TrainOptions').positive.description, '`labelColumn`');
});

test('no native handle, Task or zod type is reachable from the public types', () => {
  const locations = listReachableDeclarations();
  assert.ok(locations.includes('dist/text/variants.d.ts#VariantSettings'));
  assert.equal(
    locations.filter((location) => /\/(native|addon)\.d\.ts#|#Task$|\/zod\//.test(location)),
    [],
  );
});

test('each generated interface equals the type that zod infers from its schema', () => {
  const paths = new Set(publicSymbols.map(({ declarations }) => getRelativePath(declarations[0].resolve())));
  const checks = [...paths].flatMap((path) => {
    const source = readFileSync(join(ROOT, path.replace(/^dist(.*)\.d\.ts$/, 'lib$1.ts')), 'utf8');
    const module = `import('./node_modules/lexitail/${path.replace(/\.d\.ts$/, '.js')}')`;
    return Array.from(
      source.matchAll(/^export type (\w+) = z\.(input|output)<typeof (\w+)>;$/gm),
      ([, name, io, schema]) =>
        `true satisfies Equal<${module}.${name}, z.${io}<typeof ${module}.${schema}>>;`,
    );
  });
  assert.ok(checks.length > 25);
  assertCompiles({
    'equality.mts': `
      import type * as z from './node_modules/lexitail/node_modules/zod/index.js';
      type Equal<A, B> = [A, B, keyof A, keyof B] extends [B, A, keyof B, keyof A] ? true : false;
      ${checks.join('\n')}`,
  });
});

test('docs/api.md is up to date', () => {
  const generated = execFileSync(process.execPath, ['scripts/api-reference.js'], {
    cwd: ROOT,
    encoding: 'utf8',
  });
  assert.ok(generated === readFileSync(join(ROOT, 'docs/api.md'), 'utf8'), 'run `npm run docs`');
});

test('docs/errors.md lists every error code', () => {
  const [, union] = /type ErrorCode =([^;]+);/.exec(
    readFileSync(join(ROOT, 'dist/runtime/errors.d.ts'), 'utf8'),
  );
  assert.equal(
    readFileSync(join(ROOT, 'docs/errors.md'), 'utf8').match(/(?<=^\| `)\w+/gm),
    union.match(/\w+/g),
  );
});

test.run();

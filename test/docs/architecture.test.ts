import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const test = suite('architecture');

function readSources(directory, pattern) {
  const names = readdirSync(join(ROOT, directory), { recursive: true }).filter((name) => pattern.test(name));
  return names.map((name) => [name, readFileSync(join(ROOT, directory, name), 'utf8')]);
}

test('imports follow the layer order in docs/architecture.md', () => {
  const rows = readFileSync(join(ROOT, 'docs/architecture.md'), 'utf8').match(/^\| `\w+`[^|]*/gm);
  const getLayerIndex = (path) => rows.findIndex((row) => row.includes(`\`${path.split(sep)[0]}\``));
  const violations = readSources('lib', /[/\\].*\.tsx?$/).flatMap(([name, text]) =>
    Array.from(text.matchAll(/'(\.\.\/[^']+\.js)'/g), ([, path]) => join(dirname(name), path))
      .filter(
        (target) =>
          target.split(sep)[0] !== name.split(sep)[0] &&
          !(getLayerIndex(target) >= 0 && getLayerIndex(target) < getLayerIndex(name)),
      )
      .map((target) => `${name} imports ${target}`),
  );
  assert.equal(violations, []);
});

test('only native/binding references N-API', () => {
  const napiSources = readSources('native', /\.(cc|h)$/).filter(([, text]) => /napi|"binding\//i.test(text));
  assert.equal([...new Set(napiSources.map(([name]) => name.split(sep)[0]))], ['binding']);
});

test.run();

// Rewrites the declarations that tsc emitted. Each public `z.input<typeof schema>` or `z.output<typeof schema>`
// becomes a plain interface, so that an editor shows the description and the default of each option.

import { globSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import { printInterface } from './print-interface.js';

const SCHEMA_ALIAS = /^export type (\w+) = z\.(input|output)<typeof (\w+)>;$/gm;

const declarations = new Map(globSync('dist/**/*.d.ts').map((path) => [path, readFileSync(path, 'utf8')]));
const publicNames = new Set(
  [...declarations]
    .filter(([path]) => /\bindex\.d\.ts$/.test(path))
    .flatMap(([, text]) => text.match(/\w+/g)),
);

const toModulePath = (declarationPath) => declarationPath.replace(/\.d\.ts$/, '.js');

/** Returns the imports that `text`, the content of `path`, needs for the public types in `interfaces`. */
function listMissingImports(path, text, interfaces) {
  const names = new Set(interfaces.replace(/\/\*\*.*?\*\//gs, '').match(/\b[A-Z]\w+/g));
  return [...names.intersection(publicNames)].flatMap((name) => {
    if (new RegExp(`^import .*\\b${name}\\b.* from `, 'm').test(text)) return [];
    const declaration = new RegExp(`^export (type|interface|declare class) ${name}\\b`, 'm');
    const sources = [...declarations.keys()].filter((source) => declaration.test(declarations.get(source)));
    if (sources.includes(path)) return [];
    if (sources.length !== 1) throw new Error(`expected 1 declaration of ${name}, found ${sources.length}`);
    const specifier = toModulePath(relative(dirname(path), sources[0])).replaceAll('\\', '/');
    return `import type { ${name} } from '${specifier.startsWith('.') ? '' : './'}${specifier}';\n`;
  });
}

for (const [path, text] of declarations) {
  const aliases = [...text.matchAll(SCHEMA_ALIAS)].filter(([, name]) => publicNames.has(name));
  if (aliases.length === 0) continue;
  const module = await import(pathToFileURL(toModulePath(path)));
  let expandedText = text;
  let interfaces = '';
  for (const [alias, name, io, schemaName] of aliases) {
    if (!module[schemaName]) throw new Error(`${toModulePath(path)} must export ${schemaName}`);
    const findInterfaceName = (schema) =>
      aliases.find((other) => other[2] === io && module[other[3]] === schema)?.[1];
    const printed = printInterface(name, module[schemaName], { io, findInterfaceName });
    expandedText = expandedText.replace(alias, () => printed);
    interfaces += printed;
  }
  writeFileSync(path, listMissingImports(path, text, interfaces).join('') + expandedText);
}

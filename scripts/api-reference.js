// Prints docs/api.md from the built declarations. `npm run docs` saves it.

import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { isIdentifier } from 'typescript/ast/is';
import { API, SymbolFlags } from 'typescript/sync';

/** An option that this many calls declare identically is described once. */
const MIN_SHARED_COUNT = 4;
const DECLARATION_FLAGS = SymbolFlags.Interface | SymbolFlags.TypeAlias | SymbolFlags.BlockScopedVariable;
/** A property of a generated interface, after its doc comment. */
const MEMBER = /^ {4}\/\*\*(?:(?!\*\/)[\s\S])*\*\/\n {4}(\w+)\??: .*;\n/gm;

const { name: packageName, exports } = JSON.parse(readFileSync('package.json', 'utf8'));
const entries = Object.entries(exports).filter(([, { types }]) => types);
const api = new API({ cwd: process.cwd() });
const program = api.createProgram(
  entries.map(([, { types }]) => resolve(types)),
  { strict: true },
);
const { checker } = program.getProject();

const resolveAlias = (symbol) =>
  symbol.flags & SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
const listExports = (path) =>
  checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(resolve(path))));

/** Returns the package's declarations that `exported` refers to, directly or not, and that are not among them. */
function listSupportingSymbols(exported) {
  const symbols = new Set(exported.map(resolveAlias));
  const exportedCount = symbols.size;
  const visitNode = (node) => {
    const reference = isIdentifier(node) && checker.getSymbolAtLocation(node);
    const symbol = reference && resolveAlias(reference);
    if (symbol && symbol.flags & DECLARATION_FLAGS && symbol.declarations.length > 0) {
      const { fileName } = symbol.declarations[0].resolve().getSourceFile();
      if (resolve(fileName).startsWith(resolve('dist'))) symbols.add(symbol);
    }
    node.forEachChild(visitNode);
  };
  for (const { declarations } of symbols) for (const handle of declarations) visitNode(handle.resolve());
  return [...symbols].slice(exportedCount);
}

function describeExport(exported) {
  const symbol = resolveAlias(exported);
  const texts = symbol.declarations.map((handle) => {
    const node = handle.resolve();
    return node.getSourceFile().text.slice(node.pos, node.end).trim();
  });
  const isVariable = (symbol.flags & SymbolFlags.Variable) !== 0;
  return {
    name: exported.name,
    isFunction: (symbol.flags & SymbolFlags.Function) !== 0,
    text: (isVariable ? `const ${texts[0]};` : texts.join('\n')).replace(
      /^(export )?declare |^export |^ +#private;\n|(?<=\?: .*) \| undefined(?=;$)/gm,
      '',
    ),
  };
}

const describeSection = (title, symbols) => ({
  title,
  symbols: symbols
    .map(describeExport)
    .sort((a, b) => b.isFunction - a.isFunction || (a.name < b.name ? -1 : 1)),
});
const modules = [
  ...entries.map(([subpath, { types }]) =>
    describeSection(packageName + subpath.slice(1), listExports(types)),
  ),
  describeSection(
    'Supporting types',
    listSupportingSymbols(entries.flatMap(([, { types }]) => listExports(types))),
  ),
];
api.close();

const optionTypes = modules.flatMap(({ symbols }) => symbols).filter(({ name }) => name.endsWith('Options'));
const members = optionTypes.flatMap(({ text }) => [...text.matchAll(MEMBER)]);
const sharedMembers = new Map();
for (const uses of [...Map.groupBy(members, ([text]) => text).values()].sort((a, b) => b.length - a.length)) {
  const [text, key] = uses[0];
  if (uses.length >= MIN_SHARED_COUNT && !sharedMembers.has(key)) sharedMembers.set(key, text);
}

function formatSymbol({ name, text }) {
  const sharedKeys = [];
  const ownText = text.replace(MEMBER, (member, key) => {
    if (!name.endsWith('Options') || sharedMembers.get(key) !== member) return member;
    sharedKeys.push(`\`${key}\``);
    return '';
  });
  const sharedNote =
    sharedKeys.length > 0 ? `\n[Shared options](#shared-options): ${sharedKeys.join(', ')}.\n` : '';
  return `### ${name}\n\n\`\`\`ts\n${ownText}\n\`\`\`\n${sharedNote}`;
}

const sharedText = [...sharedMembers.keys()]
  .sort()
  .map((key) => sharedMembers.get(key))
  .join('');
console.log(`# API reference

\`npm run docs\` generates this page from the published types. Each module lists its functions, and then its types.
[Supporting types](#supporting-types) are those that the exported types refer to, but that are not exported themselves.
The [glossary](glossary.md) defines the terms, and [Errors](errors.md) has the error codes.

${modules.map(({ title, symbols }) => `## ${title}\n\n${symbols.map(formatSymbol).join('\n')}`).join('\n')}
## Shared options

\`\`\`ts
interface SharedOptions {
${sharedText}}
\`\`\``);

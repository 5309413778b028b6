// Bundles the compiled CLI and the renderer's worker. Node takes over 100 ms to load either as 200 modules, which is
// a large part of most runs. zod, which is half of those modules, is the only bundled dependency. A bundle is
// CommonJS, so that the other dependencies load on demand.

import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, relative } from 'node:path';
import { build } from 'esbuild';

const { bin, dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
const licence = readFileSync(new URL('LICENSE', import.meta.resolve('zod/package.json')), 'utf8');

/** Preserves each module's import.meta.url, from which it resolves the addon, worker scripts and page assets. */
function rewriteImportMetaUrl(path, outfile) {
  const modulePath = JSON.stringify(relative(dirname(outfile), path).replaceAll('\\', '/'));
  const urlExpression = `new URL(${modulePath}, require('node:url').pathToFileURL(__filename)).href`;
  return { contents: readFileSync(path, 'utf8').replaceAll('import.meta.url', urlExpression) };
}

function bundleModule(entryPoint, outfile) {
  const loadModule = ({ path }) => rewriteImportMetaUrl(path, outfile);
  return build({
    entryPoints: [entryPoint],
    outfile,
    bundle: true,
    platform: 'node',
    minifyWhitespace: true,
    lineLimit: 200,
    external: Object.keys(dependencies).filter((name) => name !== 'zod'),
    plugins: [{ name: 'import-meta-url', setup: (hooks) => hooks.onLoad({ filter: /\.js$/ }, loadModule) }],
    footer: { js: `/* This file includes zod.\n\n${licence}*/` },
    logLevel: 'warning',
  });
}

await bundleModule('dist/cli/main.js', 'dist/cli/bundle.cjs');
await bundleModule('dist/render/worker.js', 'dist/render/worker.cjs');

// V8's code cache saves a fifth of the start-up time. Node's default directory for it is shared between users.
const LAUNCHER = `#!/usr/bin/env node
const { HOME, LOCALAPPDATA, XDG_CACHE_HOME } = process.env;
const cacheDirectory = XDG_CACHE_HOME || LOCALAPPDATA || (HOME && HOME + '/.cache');
if (cacheDirectory) {
  // Worker threads read the variable.
  process.env.NODE_COMPILE_CACHE ??= cacheDirectory + '/lexitail';
  require('node:module').enableCompileCache();
}
require('./bundle.cjs');
`;
writeFileSync(bin.lexitail, LAUNCHER, { mode: 0o755 });

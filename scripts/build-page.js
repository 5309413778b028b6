// Builds the explorer's page into dist/.

import { build } from 'esbuild';

await build({
  entryPoints: ['lib/explorer/page/main.tsx'],
  outdir: 'dist/explorer/page',
  bundle: true,
  format: 'esm',
  target: 'es2022',
  logLevel: 'warning',
});

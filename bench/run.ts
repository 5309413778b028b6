// npm run bench [-- SUITE...]. A suite is a module in bench/suites that runs its benchmarks when imported.

import { readdirSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';

const suites = readdirSync(new URL('suites', import.meta.url)).map((file) => file.replace(/\.ts$/, ''));
const selectedSuites = process.argv.length > 2 ? process.argv.slice(2) : suites;
if (!selectedSuites.every((name) => suites.includes(name))) {
  console.error(`The suites are ${suites.join(', ')}.`);
  process.exit(2);
}
console.log(`${cpus()[0].model}, ${availableParallelism()} cores, Node ${process.versions.node}\n`);
for (const name of selectedSuites) await import(`./suites/${name}.ts`);

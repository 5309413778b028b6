// Runs clang-format on all C++ files, forwarding the command-line arguments.

import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';

const files = ['native', 'test']
  .flatMap((directory) => readdirSync(directory, { recursive: true }).map((file) => join(directory, file)))
  .filter((file) => /\.(cc|h)$/.test(file));
process.exit(
  spawnSync('clang-format', [...process.argv.slice(2), ...files], { stdio: 'inherit' }).status ?? 1,
);

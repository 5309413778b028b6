import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import * as assert from 'uvu/assert';

export const CLI = fileURLToPath(new URL('../../dist/cli/lexitail.cjs', import.meta.url));

/** Runs the CLI. `options` are passed to spawnSync, and `env` extends the environment. */
export function spawnCli(args, { env = {}, ...options } = {}) {
  return spawnSync(process.execPath, [CLI, ...args], {
    encoding: 'utf8',
    maxBuffer: 1 << 28,
    env: { ...process.env, NODE_EXTRA_CA_CERTS: undefined, ...env },
    ...options,
  });
}

/** Asserts that the CLI exits with code 0, and returns its standard output. */
export function runCli(args, options = {}) {
  const { status, stdout, stderr } = spawnCli(args, options);
  assert.is(status, 0, `exit ${status}: ${stderr}`);
  return stdout;
}

export function runCliJson(args, options = {}) {
  return JSON.parse(runCli([...args, '--json'], options));
}

/** Asserts that the CLI exits with `status` and prints a one-line error that matches `pattern`. */
export function assertCliFails(args, status, pattern, options = {}) {
  const result = spawnCli(args, options);
  assert.match(result.stderr, pattern);
  assert.match(result.stderr, /^lexitail: [^\n]+\n$/);
  assert.is(result.status, status, result.stderr);
  return result;
}

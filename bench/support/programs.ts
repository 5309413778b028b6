// Runs lexitail and the compared programs as child processes.

import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

export const CLI = fileURLToPath(new URL('../../dist/cli/lexitail.cjs', import.meta.url));
const PYTHON = process.env.LEXITAIL_PYTHON ?? 'python3';

// If this is set, every Node process parses certificates at start-up, which lexitail does not use.
delete process.env.NODE_EXTRA_CA_CERTS;

/** Returns the standard output of `program`. Throws on failure, so that a crash is not timed as a fast run. */
export function runProgram(program: string, args: string[]): string {
  const { status, stdout, stderr, error } = spawnSync(program, args, {
    encoding: 'utf8',
    maxBuffer: 1 << 30,
  });
  if (status !== 0) throw error ?? new Error(`${program} ${args.join(' ')}: ${stderr}`);
  return stdout;
}

export function runLexitail(...args: string[]): string {
  return runProgram(process.execPath, [CLI, ...args]);
}

/** Runs a script of bench/peers. */
export function runPython(script: string, ...args: string[]): string {
  return runProgram(PYTHON, [fileURLToPath(new URL(`../peers/${script}`, import.meta.url)), ...args]);
}

function logIfMissing(name: string, isInstalled: boolean): boolean {
  if (!isInstalled) console.log(`${name} is not installed, so it is skipped.`);
  return isInstalled;
}

export function hasProgram(name: string): boolean {
  return logIfMissing(name, !spawnSync(name, ['--help'], { stdio: 'ignore' }).error);
}

export function hasPythonModule(name: string): boolean {
  return logIfMissing(name, spawnSync(PYTHON, ['-c', `import ${name}`], { stdio: 'ignore' }).status === 0);
}

import { readFileSync, writeFileSync } from 'node:fs';
import { getScratchPath } from './inputs.ts';

export function readJsonLines<Row>(path: string): Row[] {
  return readFileSync(path, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}

export interface Abstract {
  text: string;
  categories: string[];
}

/** Writes the even and the odd rows as JSON Lines, and returns the two paths. */
export function writeHalves(name: string, rows: object[]): string[] {
  return [0, 1].map((parity) => {
    const path = getScratchPath(`${name}-${parity}.jsonl`);
    const half = rows.filter((_, i) => i % 2 === parity);
    writeFileSync(path, half.map((row) => `${JSON.stringify(row)}\n`).join(''));
    return path;
  });
}

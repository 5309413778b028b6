// Number formatting for tables and sentences. Intl is avoided, because loading it takes longer than a small run.

/** Rounds `value` and inserts thousands separators: 24,578. */
export function formatInteger(value: number): string {
  return String(Math.round(value)).replace(/\B(?=(\d{3})+$)/g, ',');
}

/** Like `toFixed`, but never returns a negative zero such as "-0.00". */
export function formatFixed(value: number, decimals: number): string {
  return value.toFixed(decimals).replace(/^-(?=[0.]*$)/, '');
}

/** Formats integers and magnitudes from 1,000 in full, below 1e15, and other values to four significant digits. */
export function formatSignificant(value: number): string {
  const magnitude = Math.abs(value);
  if (magnitude < 1e15 && (magnitude >= 1000 || Number.isInteger(value))) return formatInteger(value);
  const rounded = Number(value.toPrecision(4));
  return magnitude < 1e-4 || magnitude >= 1e15 ? rounded.toExponential() : String(rounded);
}

export function formatPercent(fraction: number): string {
  return fraction > 0 && fraction < 0.0005 ? '< 0.1%' : `${(100 * fraction).toFixed(1)}%`;
}

/** Formats `p` as an upper bound if it is below 0.001 or the bootstrap's resolution, 1 / `replicates`. */
export function formatPValue(p: number, replicates = 1000): string {
  const resolution = Math.max(0.001, 1 / replicates);
  return p < resolution ? `< ${Number(resolution.toPrecision(2))}` : p.toFixed(3);
}

/** "1 note", "2,376 notes" */
export function formatCount(count: number, noun: string, plural = `${noun}s`): string {
  return `${formatInteger(count)} ${count === 1 ? noun : plural}`;
}

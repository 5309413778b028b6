// Converts to text the Parquet values that a JavaScript number or Date would not represent exactly.

import type { SchemaElement } from 'hyparquet';
import { decimalScale } from 'hyparquet/src/convert.js';
import { formatUtcDate } from '../../timestamps.js';

export type PhysicalValue = number | bigint | Uint8Array;
type FormatValue = (value: PhysicalValue) => string;

const NANOSECONDS_PER_UNIT = { MILLIS: 1_000_000n, MICROS: 1000n, NANOS: 1n };
const MAX_FLOAT_DIGITS = 9;

/** A byte array is a big-endian two's complement integer. */
function toBigInt(value: PhysicalValue): bigint {
  if (!(value instanceof Uint8Array)) return BigInt(value);
  const unsigned = value.reduce((sum, byte) => (sum << 8n) | BigInt(byte), 0n);
  return BigInt.asIntN(8 * value.length, unsigned);
}

/** Formats `unscaled` / 10^`scale`, without trailing zeros in the fraction. */
function formatDecimal(unscaled: bigint, scale: number): string {
  if (scale === 0) return String(unscaled);
  const digits = String(unscaled < 0n ? -unscaled : unscaled).padStart(scale + 1, '0');
  const fraction = digits.slice(-scale).replace(/0+$/, '');
  return `${unscaled < 0n ? '-' : ''}${digits.slice(0, -scale)}${fraction && `.${fraction}`}`;
}

/** `nanoseconds` is relative to the Unix epoch. */
export function formatTimestamp(nanoseconds: bigint): string {
  const remainder = ((nanoseconds % 1_000_000n) + 1_000_000n) % 1_000_000n;
  const extraDigits = remainder === 0n ? '' : String(remainder).padStart(6, '0').replace(/0+$/, '');
  return formatUtcDate(new Date(Number((nanoseconds - remainder) / 1_000_000n)), extraDigits);
}

/** `nanoseconds` is relative to midnight. */
function formatTime(nanoseconds: bigint): string {
  return (
    formatTimestamp(nanoseconds)
      .slice(11, -1)
      .replace(/\.000$/, '') || '00:00:00'
  );
}

/** Returns the shortest decimal that rounds to the 32-bit float `value`. */
function formatFloat(value: number): string {
  for (let digitCount = 1; digitCount <= MAX_FLOAT_DIGITS; digitCount++) {
    const rounded = Number(value.toPrecision(digitCount));
    if (Math.fround(rounded) === value) return String(rounded);
  }
  return String(value);
}

/** Returns the function that formats the physical values of `element`, or undefined if hyparquet converts them. */
export function findValueFormatter(element: SchemaElement): FormatValue | undefined {
  const { type, converted_type: convertedType, logical_type: logicalType } = element;
  if (convertedType === 'DECIMAL' || logicalType?.type === 'DECIMAL') {
    const scale = decimalScale(element);
    return (value) => formatDecimal(toBigInt(value), scale);
  }
  const legacyTimeUnit = /^TIME_(MILLIS|MICROS)$/.exec(convertedType ?? '')?.[1] as 'MILLIS' | 'MICROS';
  const timeUnit = logicalType?.type === 'TIME' ? logicalType.unit : legacyTimeUnit;
  if (timeUnit) return (value) => formatTime(toBigInt(value) * NANOSECONDS_PER_UNIT[timeUnit]);
  return type === 'FLOAT' ? (value) => formatFloat(Number(value)) : undefined;
}

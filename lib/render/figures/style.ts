// Colours, fonts and axes shared by all figures.

import type { ScaleOptions } from '@observablehq/plot';
import { formatInteger } from '../../runtime/number-format.js';

/** Okabe and Ito's palette, which is distinguishable under all common colour vision deficiencies. */
export const COLOURS = {
  blue: '#0072b2',
  vermilion: '#d55e00',
  green: '#009e73',
  purple: '#cc79a7',
  orange: '#e69f00',
  sky: '#56b4e9',
};
export const FONT = 'Helvetica, Arial, sans-serif';
export const FONT_SIZE = 12;
export const FOREGROUND = '#1a1a1a';
export const GREY = '#8c8c8c';

/** Each style also has its own dash pattern, for monochrome printing. */
export const LINE_STYLES: { stroke: string; strokeDasharray?: string }[] = [
  { stroke: COLOURS.blue },
  { stroke: COLOURS.vermilion, strokeDasharray: '6 3' },
  { stroke: COLOURS.green, strokeDasharray: '2 2.5' },
  { stroke: COLOURS.purple, strokeDasharray: '8 3 2 3' },
  { stroke: COLOURS.orange, strokeDasharray: '4 4' },
  { stroke: COLOURS.sky, strokeDasharray: '12 3' },
];

const SUPERSCRIPTS = '⁰¹²³⁴⁵⁶⁷⁸⁹';
const MAX_TICKS = 7;

function formatPowerOfTen(value: number): string {
  const exponent = Math.round(Math.log10(value));
  const superscript = String(Math.abs(exponent)).replace(/\d/g, (digit) => SUPERSCRIPTS[Number(digit)]);
  return `10${exponent < 0 ? '⁻' : ''}${superscript}`;
}

/**
 * Returns a log scale over `values`, with ticks at powers of ten, or at 1, 2 and 5 times each if the range is
 * narrow.
 */
export function createLogAxis(label: string, values: readonly number[]): ScaleOptions {
  const positive = values.filter((value) => value > 0 && Number.isFinite(value));
  const low = positive.reduce((a, b) => Math.min(a, b), positive[0] ?? 1);
  const high = positive.reduce((a, b) => Math.max(a, b), low);
  const margin = high / low < 3 ? 1.7 : (high / low) ** 0.025;
  const domain = [low / margin, high * margin];
  const [first, last] = domain.map((end) => Math.floor(Math.log10(end)));
  const decades = Array.from({ length: last - first + 1 }, (_, i) => first + i);
  const isInDomain = (tick: number): boolean => tick >= domain[0] && tick <= domain[1];
  const axis = { type: 'log' as const, label, domain };
  if (high / low < 150 && first > -5 && last < 6) {
    const ticks = decades.flatMap((decade) => [1, 2, 5].map((step) => Number(`${step}e${decade}`)));
    return {
      ...axis,
      ticks: ticks.filter(isInDomain),
      tickFormat: (tick: number) => (tick < 1 ? String(tick) : formatInteger(tick)),
    };
  }
  const stride = Math.ceil((decades.length - 1) / MAX_TICKS) || 1;
  const ticks = decades.filter((decade) => decade % stride === 0).map((decade) => Number(`1e${decade}`));
  return { ...axis, ticks: ticks.filter(isInDomain), tickFormat: formatPowerOfTen };
}

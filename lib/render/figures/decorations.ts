// Minor ticks and SVG post-processing that Plot does not provide.

import type * as Plot from '@observablehq/plot';
import { FONT_SIZE, FOREGROUND } from './style.js';

export const SVG_NAMESPACE = 'http://www.w3.org/2000/svg';
/** On an axis that spans more decades than this, minor ticks would overlap. */
const MAX_MINOR_TICK_DECADES = 7;

/** Renders ticks at 2 to 9 times each power of ten, on each logarithmic axis. */
export const renderMinorTicks: Plot.RenderFunction = (
  _index,
  { scales },
  _values,
  { height, marginBottom, marginLeft },
  { document },
) => {
  const getTickPositions = (scale: Plot.Scale | undefined): number[] => {
    const [low, high] = scale?.type === 'log' ? (scale.domain as number[]) : [];
    if (!scale || !(high / low < 10 ** MAX_MINOR_TICK_DECADES)) return [];
    const first = Math.floor(Math.log10(low));
    const ticks = Array.from(
      { length: 8 * (MAX_MINOR_TICK_DECADES + 1) },
      (_, i) => (2 + (i % 8)) * 10 ** (first + (i >> 3)),
    );
    return ticks.filter((tick) => tick >= low && tick <= high).map(scale.apply);
  };
  const strokes = [
    ...getTickPositions(scales.x).map((x) => `M${x},${height - marginBottom}v2`),
    ...getTickPositions(scales.y).map((y) => `M${marginLeft},${y}h-2`),
  ];
  const path = document.createElementNS(SVG_NAMESPACE, 'path');
  setAttributes(path, { d: strokes.join(''), stroke: FOREGROUND, 'stroke-width': 0.6 });
  return path;
};

export function setAttributes(element: Element, attributes: Record<string, string | number>): void {
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
}

/**
 * Replaces Unicode superscripts in powers of ten with a raised <tspan>. Few fonts have all the superscript digits,
 * and fallback glyphs do not match.
 */
export function superscriptExponents(svg: Element): void {
  for (const text of svg.querySelectorAll('text')) {
    const [, exponent] = /^10(⁻?[⁰¹²³⁴-⁹]+)$/.exec(text.textContent ?? '') ?? [];
    if (!exponent) continue;
    const superscript = text.ownerDocument.createElementNS(SVG_NAMESPACE, 'tspan');
    setAttributes(superscript, { dy: -5, 'font-size': FONT_SIZE - 2 });
    superscript.textContent = exponent.normalize('NFKC');
    text.replaceChildren('10', superscript);
  }
}

/** Truncates coordinates to two decimals. The remaining digits are invisible, and are most of a figure's size. */
export function trimDecimals(svg: Element): void {
  for (const element of svg.querySelectorAll('path, circle, rect, line, text')) {
    for (const name of ['d', 'cx', 'cy', 'x', 'y', 'x1', 'x2', 'y1', 'y2', 'width', 'height', 'transform']) {
      const value = element.getAttribute(name);
      if (value) element.setAttribute(name, value.replace(/(\.\d\d)\d+(?![\de])/g, '$1'));
    }
  }
}

import * as Plot from '@observablehq/plot';
import { DOMParser } from 'linkedom';
import {
  renderMinorTicks,
  SVG_NAMESPACE,
  setAttributes,
  superscriptExponents,
  trimDecimals,
} from './decorations.js';
import { truncateLabel } from './labels.js';
import { createLegendMarks, type Legend, measureLegendHeight } from './legend.js';
import { FONT, FONT_SIZE, FOREGROUND } from './style.js';

export interface PlotSpec extends Omit<Plot.PlotOptions, 'title' | 'caption' | 'legend'> {
  /** Drawn above the plot, and used as its ARIA label. */
  title: string;
  legend?: Legend;
}

/** Returns a standalone SVG image. It has no ids or style sheets, so several can be inlined in one page. */
export function drawSvg({
  title,
  legend,
  marks = [],
  x,
  y,
  width = 400,
  height = 300,
  marginLeft = 58,
  marginBottom = 42,
  ...options
}: PlotSpec): string {
  // An XML document, so that `<` and `&` are also escaped in attributes.
  const document = new DOMParser().parseFromString('<svg/>', 'image/svg+xml') as unknown as Document;
  const axis = { labelAnchor: 'center', labelArrow: 'none', tickSize: 4 } as const;
  const legendHeight = measureLegendHeight(legend, width);
  const svg = Plot.plot({
    document,
    width,
    height: height + legendHeight,
    marginTop: 28,
    marginRight: 16,
    marginBottom: marginBottom + legendHeight,
    marginLeft,
    ariaLabel: truncateLabel(title),
    x: { ...axis, labelOffset: 36, ...x },
    y: { ...axis, labelOffset: 54, ...y },
    ...options,
    marks: [
      Plot.frame({ strokeWidth: 0.75 }),
      renderMinorTicks,
      ...marks,
      Plot.text([0], {
        text: () => truncateLabel(title, width - marginLeft - 12),
        frameAnchor: 'top-left',
        dy: -19,
        fontWeight: 'bold',
      }),
      ...(legend ? createLegendMarks(legend, { width, marginLeft, marginBottom }) : []),
    ],
  });
  svg.querySelector('style')?.remove();
  svg.removeAttribute('class');
  const attributes = {
    xmlns: SVG_NAMESPACE,
    role: 'img',
    color: FOREGROUND,
    'font-family': FONT,
    'font-size': FONT_SIZE,
    style: 'background:#fff',
  };
  setAttributes(svg, attributes);
  superscriptExponents(svg);
  trimDecimals(svg);
  return String(svg);
}

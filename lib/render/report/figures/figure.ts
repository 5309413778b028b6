import type { Curve } from '../../../fit/types.js';
import { measureLegendHeight } from '../../figures/legend.js';
import { drawSvg, type PlotSpec } from '../../figures/svg.js';

export const PANEL_SIZE = { width: 350, height: 280 };

/** A set of panel specifications, not yet rendered, that share a caption. */
export interface Figure {
  title: string;
  caption: string;
  panels: PlotSpec[];
}

export type Point = [x: number, y: number];

export function toPoints({ x, y }: Curve): Point[] {
  return x.map((value, i) => [value, y[i]]);
}

/** Clips a decreasing curve at `minY`, interpolating the last point on log–log axes. */
export function clipCurve(minY: number, points: Point[]): Point[] {
  const end = points.findIndex(([, y]) => !(y >= minY));
  if (end <= 0) return end < 0 ? points : [];
  const [[x0, y0], [x1, y1]] = [points[end - 1], points[end]];
  const fraction = y1 > 0 ? Math.log(minY / y0) / Math.log(y1 / y0) : 0;
  return [...points.slice(0, end), [x0 * (x1 / x0) ** fraction, minY]];
}

export function drawPanel(spec: PlotSpec): string {
  return drawSvg({ ...PANEL_SIZE, ...spec });
}

/** Combines `panelSvgs` into one SVG image with up to three panels per row. */
export function joinPanels(figure: Figure, panelSvgs: string[]): string {
  const { width = PANEL_SIZE.width } = figure.panels[0];
  const height = Math.max(
    ...figure.panels.map(
      (panel) => (panel.height ?? PANEL_SIZE.height) + measureLegendHeight(panel.legend, width),
    ),
  );
  const columnCount = Math.min(panelSvgs.length, panelSvgs.length === 4 ? 2 : 3);
  const positioned = panelSvgs.map(
    (svg, i) =>
      `<g transform="translate(${width * (i % columnCount)},${height * Math.floor(i / columnCount)})">${svg}</g>`,
  );
  const [totalWidth, totalHeight] = [width * columnCount, height * Math.ceil(panelSvgs.length / columnCount)];
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${totalWidth}" height="${totalHeight}" viewBox="0 0 ${totalWidth} ${totalHeight}"><rect width="${totalWidth}" height="${totalHeight}" fill="#fff"/>\n${positioned.join('\n')}\n</svg>\n`;
}

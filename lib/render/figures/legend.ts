// Builds a figure's key from marks, because Plot's legends are HTML, which an SVG file cannot contain.

import * as Plot from '@observablehq/plot';
import { estimateLabelWidth, truncateLabel } from './labels.js';
import { FONT_SIZE } from './style.js';

const ROW_HEIGHT = 16;
/** The distance from the start of an entry to its label. */
const LABEL_OFFSET = 28;
const PADDING = 10;

/** Drawn as a symbol if it has `symbol` or `fill`, and otherwise as a line. */
interface LegendEntry {
  label: string;
  stroke?: string;
  strokeDasharray?: string;
  fill?: string;
  symbol?: Plot.SymbolName;
  /** The radius of the symbol. */
  r?: number;
}

export interface Legend {
  /** A corner that contains no data, or `below`, which adds rows under the x axis. */
  corner: 'top-left' | 'top-right' | 'bottom-left' | 'bottom-right' | 'below';
  entries: LegendEntry[];
}

function measureEntryWidth({ label }: LegendEntry): number {
  return LABEL_OFFSET + (estimateLabelWidth(label) * (FONT_SIZE - 1)) / FONT_SIZE + PADDING;
}

/** Returns the position of each entry, when they are wrapped into rows of `width` pixels. */
function wrapEntries(entries: LegendEntry[], width: number): { x: number; row: number }[] {
  let [end, row] = [PADDING, 0];
  return entries.map((entry) => {
    if (end > PADDING && end + measureEntryWidth(entry) > width) [end, row] = [PADDING, row + 1];
    const x = end;
    end += measureEntryWidth(entry);
    return { x, row };
  });
}

/** Returns the height that `legend` adds to a plot that is `width` pixels wide. */
export function measureLegendHeight(legend: Legend | undefined, width: number): number {
  if (legend?.corner !== 'below' || legend.entries.length === 0) return 0;
  return ROW_HEIGHT * (wrapEntries(legend.entries, width)[legend.entries.length - 1].row + 1) + 4;
}

/** `marginBottom` excludes the height of the legend. */
export function createLegendMarks(
  { corner, entries }: Legend,
  { width, marginLeft, marginBottom }: Record<'width' | 'marginLeft' | 'marginBottom', number>,
): Plot.Markish[] {
  const left = corner.endsWith('left') ? PADDING : -Math.max(...entries.map(measureEntryWidth));
  const top = corner.startsWith('top') ? 14 : 2 - ROW_HEIGHT * entries.length;
  return wrapEntries(entries, width).flatMap(({ x, row }, i) => {
    const { label, symbol, fill, r = 2.5, ...line } = entries[i];
    const { dx, ...position } =
      corner === 'below'
        ? { frameAnchor: 'bottom-left' as const, dx: x - marginLeft, dy: marginBottom + 8 + ROW_HEIGHT * row }
        : { frameAnchor: corner, dx: left, dy: top + ROW_HEIGHT * i };
    const shape = { draw: (path: CanvasPath) => [path.moveTo(0, 0), path.lineTo(22, 0)] };
    const symbolStyle = { symbol, fill, r, stroke: line.stroke, ariaDescription: 'key' };
    return [
      symbol || fill
        ? Plot.dot([0], { ...position, ...symbolStyle, dx: dx + 11 })
        : Plot.vector([0], {
            ...position,
            ...line,
            dx,
            shape,
            anchor: 'start',
            strokeLinecap: 'butt',
            ariaDescription: 'key',
          }),
      Plot.text([0], {
        ...position,
        dx: dx + LABEL_OFFSET,
        text: () => truncateLabel(label, width - LABEL_OFFSET - PADDING),
        textAnchor: 'start',
        lineAnchor: 'middle',
        fontSize: FONT_SIZE - 1,
      }),
    ];
  });
}

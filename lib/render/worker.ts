// The worker thread of renderer.ts. scripts/bundle-cli.js bundles it as worker.cjs.

import { move, transferableSymbol, valueSymbol } from 'piscina';
import { drawPlanFigure, drawRateFigure } from './figures/capture.js';
import { renderReportFiles } from './report/files.js';

const RENDER_FUNCTIONS = {
  drawPlanFigure,
  drawRateFigure,
  renderReportFiles,
  loadModules: (_: undefined): void => {},
};
export type RenderFunctions = typeof RENDER_FUNCTIONS;

export default async function handleRequest(request: {
  name: keyof RenderFunctions;
  argument: never;
}): Promise<unknown> {
  const result = await RENDER_FUNCTIONS[request.name](request.argument);
  if (!(result instanceof Map)) return result;
  // A report's files are transferred, because copying those of a large one would block the calling thread.
  const buffers = [...result.values()].flatMap((content) => content?.buffer ?? []);
  return move({ [transferableSymbol]: buffers, [valueSymbol]: result } as never);
}

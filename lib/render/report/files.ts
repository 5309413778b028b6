// Renders a report of any kind to its files. It runs on the renderer's worker thread.

import type { Analysis } from '../../analysis/analyze.js';
import type { CorpusComparison } from '../../compare/types.js';
import { buildComparisonOutline } from '../comparison/outline.js';
import { convertSvgToPng } from '../figures/png.js';
import { formatCsvTable } from '../tables/csv.js';
import { formatLatexTable } from '../tables/latex.js';
import { formatMarkdownTable } from '../tables/markdown.js';
import { buildTopicOutline } from '../topics/outline.js';
import { buildAnalysisOutline, buildFitOutline } from './chapters.js';
import type { ReportDocument, ReportSubject } from './document.js';
import { drawPanel, joinPanels } from './figures/figure.js';
import { isEmptyExhibit, isTable, listExhibits, type Outline, removeEmptyExhibits } from './outline.js';
import { type PanelSvgsByFigure, renderReportHtml } from './page.js';
import { getFigurePath, getTablePath, REPORT_FILE_NAME, TABLE_EXTENSIONS } from './paths.js';
import { redactAnalysis, redactComparison } from './redact.js';

/** Keyed by relative path. The file of an exhibit that the report lacks maps to null. */
export type ReportFiles = Map<string, Uint8Array | null>;

const TABLE_FORMATS = { csv: formatCsvTable, md: formatMarkdownTable, tex: formatLatexTable };

function buildRedactedOutline(subject: ReportSubject, json: string): [Outline, result: unknown] {
  const result = JSON.parse(json);
  switch (subject.kind) {
    case 'analysis': {
      const analysis = redactAnalysis(result as Analysis);
      return [buildAnalysisOutline(analysis), analysis];
    }
    case 'comparison': {
      const comparison = redactComparison(result as CorpusComparison);
      return [buildComparisonOutline(comparison), comparison];
    }
    case 'fit':
      return [buildFitOutline(result, subject.name, subject.seed), result];
    case 'topics':
      return [buildTopicOutline(result), result];
  }
}

export async function renderReportFiles({
  subject,
  resultFileName,
  json,
  png,
}: Omit<ReportDocument, 'jsonParts'> & { json: Blob; png: boolean }): Promise<ReportFiles> {
  const [outline, result] = buildRedactedOutline(subject, await json.text());
  const files: ReportFiles = new Map();
  // Unlike a Buffer, an encoder's result owns its ArrayBuffer, which can therefore be transferred.
  const addTextFile = (path: string, text: string | null) =>
    files.set(path, text === null ? null : new TextEncoder().encode(text));
  addTextFile(resultFileName, `${JSON.stringify(result)}\n`);

  const panelSvgs: PanelSvgsByFigure = new Map();
  for (const [name, exhibit] of listExhibits(outline)) {
    const isEmpty = isEmptyExhibit(exhibit);
    if (isTable(exhibit)) {
      for (const extension of TABLE_EXTENSIONS)
        addTextFile(getTablePath(name, extension), isEmpty ? null : TABLE_FORMATS[extension](exhibit));
    } else {
      const panels = exhibit.panels.map(drawPanel);
      panelSvgs.set(name, panels);
      const svg = isEmpty ? null : joinPanels(exhibit, panels);
      addTextFile(getFigurePath(name, 'svg'), svg);
      files.set(getFigurePath(name, 'png'), png && svg !== null ? await convertSvgToPng(svg) : null);
    }
  }
  const page = renderReportHtml(removeEmptyExhibits(outline), { panelSvgs, png, resultFileName });
  return addTextFile(REPORT_FILE_NAME, page);
}

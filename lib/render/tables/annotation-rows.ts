// The CSV form of `lexitail annotate`: one line for each note, without offsets.

import type { Annotation } from '../../annotator/annotations.js';
import type { CsvCell } from './csv.js';
import type { CsvLayout } from './row-encoders.js';

export interface AnnotationRow extends Annotation {
  id: string;
  /** The columns that `keep` names. */
  row?: Record<string, string>;
}

const EMPTY_ROW: AnnotationRow = { id: '', tokenCount: 0, sections: [] };

function listColumns({ labels = {}, predictions = {}, topics, deid, row = {} } = EMPTY_ROW): string[] {
  return [
    'id',
    'tokenCount',
    'sections',
    ...Object.keys(labels).map((category) => `label:${category}`),
    ...Object.keys(predictions).map((category) => `probability:${category}`),
    ...(topics?.proportions ?? []).map((_, i) => `topic_${i + 1}`),
    ...(deid ? ['text'] : []),
    ...Object.keys(row),
  ];
}

function listCells({
  id,
  tokenCount,
  sections,
  labels,
  predictions,
  topics,
  deid,
  row,
}: AnnotationRow): CsvCell[] {
  const names: string[] = [];
  for (const { section, parent } of sections)
    if (section && !parent && !names.includes(section)) names.push(section);
  const cells: CsvCell[] = [id, tokenCount, names.join(' ')];
  for (const category in labels) cells.push(labels[category].label);
  for (const category in predictions) cells.push(predictions[category].probability);
  if (topics) cells.push(...topics.proportions);
  if (deid) cells.push(deid.text);
  if (row) cells.push(...Object.values(row));
  return cells;
}

export const ANNOTATION_LAYOUT: CsvLayout<AnnotationRow> = {
  listColumns,
  listLines: (row) => [listCells(row)],
};

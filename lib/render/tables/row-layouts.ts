import type { Prediction } from '../../classify/predict.js';
import type { CaseRow } from '../../evaluate/label-cases.js';
import type { LabelRow, LabelSummaryRow } from '../../labelling/label.js';
import { LABELS, MENTION_FLAGS } from '../../labelling/mention.js';
import type { RowLayout } from './note-rows.js';

/** One line per note and category, with the mention that determined the label. */
export const NOTE_LAYOUT: RowLayout<LabelSummaryRow> = {
  labels: LABELS,
  columns: ['mentions', 'term', 'start', 'end', 'trigger'],
  getCells({ mentions: { mentionCount, mention } }) {
    if (!mention) return [[0, null, null, null, null]];
    return [[mentionCount, mention.term, mention.start, mention.end, mention.trigger]];
  },
};

const MENTION_FIELDS = ['term', 'start', 'end', ...MENTION_FLAGS, 'trigger', 'value', 'section'] as const;

/** One line per mention. */
export const MENTION_LAYOUT: RowLayout<LabelRow> = {
  labels: LABELS,
  columns: MENTION_FIELDS,
  getCells: ({ mentions }) =>
    mentions.map((mention) => MENTION_FIELDS.map((field) => mention[field] ?? null)),
};

const CASE_FIELDS = ['notes', 'positive', 'negated', 'irrelevant', 'evidence'] as const;

/** One line per patient or admission, and category. */
export const CASE_LAYOUT: RowLayout<CaseRow> = {
  labels: LABELS,
  columns: CASE_FIELDS,
  getCells: (row) => [CASE_FIELDS.map((field) => row[field])],
};

export const PREDICTION_LAYOUT: RowLayout<Prediction> = {
  labels: ['positive', 'negative'],
  columns: ['probability'],
  getCells: ({ probability }) => [[probability]],
};

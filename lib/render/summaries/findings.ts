import type { Statement } from '../report/outline.js';
import { escapeControlCharacters } from '../tables/escape.js';

export function formatFindings(statements: Statement[]): string {
  const lines = statements.flatMap(({ subject, text, details = [] }) => [
    `- ${subject === undefined ? '' : `${subject}: `}${text}`,
    ...details.map((detail) => `  - ${detail}`),
  ]);
  // A line break in a group's name must not start a line of the summary.
  return ['Findings', ...lines.map(escapeControlCharacters)].join('\n');
}

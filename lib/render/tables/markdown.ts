import { escapeControlCharacters } from './escape.js';
import { type DisplayTable, formatFullLabel } from './table.js';

/** Escapes the characters that could start markup, HTML, mathematics or an autolink. */
function escapeMarkdown(text: string): string {
  return escapeControlCharacters(text).replace(/[\\`*_[\]<>|&~$@#]|:(?=\/\/)|(?<=www)\./gi, '\\$&');
}

export function formatMarkdownTable({ title, columns, rows, note }: DisplayTable): string {
  const formatRow = (cells: string[]): string => `| ${cells.join(' | ')} |`;
  const lines = [
    formatRow(columns.map((column) => escapeMarkdown(formatFullLabel(column)))),
    formatRow(columns.map(({ numeric }) => (numeric ? '---:' : '---'))),
    ...rows.map((row) => formatRow(row.map(escapeMarkdown))),
  ];
  return `${[title && `**${escapeMarkdown(title)}**`, lines.join('\n'), note && escapeMarkdown(note)].filter(Boolean).join('\n\n')}\n`;
}

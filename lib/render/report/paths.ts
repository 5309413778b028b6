// The paths of a report's files, relative to its directory.

import { type Exhibit, isTable } from './outline.js';

export const REPORT_FILE_NAME = 'report.html';
export const RESULT_FILE_NAME = 'analysis.json';
export const TABLE_EXTENSIONS = ['csv', 'md', 'tex'] as const;

export function getTablePath(name: string, extension: (typeof TABLE_EXTENSIONS)[number]): string {
  return `tables/${name}.${extension}`;
}

export function getFigurePath(name: string, extension: 'svg' | 'png'): string {
  return `figures/${name}.${extension}`;
}

export function listExhibitPaths(name: string, exhibit: Exhibit, png: boolean): string[] {
  if (isTable(exhibit)) return TABLE_EXTENSIONS.map((extension) => getTablePath(name, extension));
  return [getFigurePath(name, 'svg'), ...(png ? [getFigurePath(name, 'png')] : [])];
}

// The content of a report of any kind, independent of its output format.

import type { DisplayTable } from '../tables/table.js';
import type { Figure } from './figures/figure.js';

export type Exhibit = DisplayTable | Figure;

export interface Chapter {
  heading: string;
  text?: string[];
  /** Pairs of a term and its definition, in which ^{…} is a superscript. */
  definitions?: [term: string, definition: string][];
  /** Keyed by file name, without the extension. Exhibits with no rows or panels are omitted. */
  exhibits?: Record<string, Exhibit>;
}

/** One item of the list of findings. */
export interface Statement {
  /** The data set or comparison that `text` describes. The page sets it in bold. */
  subject?: string;
  text: string;
  /** The items of a list under `text`. */
  details?: string[];
  /** The names of the exhibits that contain its figures. The page links them by their numbers. */
  exhibits?: string[];
}

export interface Outline {
  title: string;
  lead: string;
  findings: Statement[];
  chapters: Chapter[];
}

export function isTable(exhibit: Exhibit): exhibit is DisplayTable {
  return 'rows' in exhibit;
}

export function isEmptyExhibit(exhibit: Exhibit): boolean {
  return (isTable(exhibit) ? exhibit.rows : exhibit.panels).length === 0;
}

export function listExhibits({ chapters }: Outline): [name: string, exhibit: Exhibit][] {
  return chapters.flatMap(({ exhibits = {} }) => Object.entries(exhibits));
}

/** Removes the empty exhibits, and the chapters that then have no content. */
export function removeEmptyExhibits(outline: Outline): Outline {
  const chapters = outline.chapters.flatMap((chapter) => {
    const exhibits = Object.entries(chapter.exhibits ?? {}).filter(([, exhibit]) => !isEmptyExhibit(exhibit));
    return exhibits.length > 0 || chapter.text || chapter.definitions
      ? { ...chapter, exhibits: Object.fromEntries(exhibits) }
      : [];
  });
  return { ...outline, chapters };
}

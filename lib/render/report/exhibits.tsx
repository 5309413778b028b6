// The tables and figures of a report's page.

import type { VNode } from 'preact';
import { escapeControlCharacters } from '../tables/escape.js';
import { type DisplayTable, getHeadingSpans } from '../tables/table.js';
import { type Figure, PANEL_SIZE } from './figures/figure.js';

/** The maximum number of table rows in the HTML page. The table's files contain every row. */
const MAX_ROWS = 200;

export interface NumberedExhibit {
  name: string;
  /** "Table 3" or "Figure 1". */
  label: string;
  /** Its files, relative to the page. */
  paths: string[];
}

/** Links the first of `paths` by its full name, and the others by their extensions. */
export function FileLinks({ paths }: { paths: string[] }): VNode {
  return (
    <span class="files">
      {paths.map((path, i) => [
        i > 0 && ', ',
        <a href={path}>{i === 0 ? path : path.slice(path.lastIndexOf('.'))}</a>,
      ])}
    </span>
  );
}

export function TableView({ name, label, paths, table }: NumberedExhibit & { table: DisplayTable }): VNode {
  const { title = '', columns, rows, note } = table;
  const spans = getHeadingSpans(columns);
  const getColumnClass = (i: number): string | undefined => (columns[i].numeric ? 'number' : undefined);
  const hasRepeatedLabel = (row: number): boolean => rows[row][0] === rows[row - 1]?.[0];
  return (
    <figure id={name} class={`table${columns.length > 10 ? ' wide' : ''}${rows.length > 25 ? ' long' : ''}`}>
      <figcaption>
        <b>
          {label}. {escapeControlCharacters(title)}.
        </b>{' '}
        <FileLinks paths={paths} />
      </figcaption>
      <div class="scroll">
        <table>
          <thead>
            {spans.some(({ heading }) => heading !== undefined) && (
              <tr>
                {spans.map(({ heading, size }) =>
                  heading === undefined ? (
                    <td />
                  ) : (
                    <th colSpan={size} scope="colgroup" class="heading">
                      <bdi>{escapeControlCharacters(heading)}</bdi>
                    </th>
                  ),
                )}
              </tr>
            )}
            <tr>
              {columns.map((column, i) => (
                <th scope="col" class={getColumnClass(i)}>
                  {column.label}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.slice(0, MAX_ROWS).map((cells, row) => (
              <tr
                class={
                  !hasRepeatedLabel(row) && row > 0 && row + 1 < rows.length && hasRepeatedLabel(row + 1)
                    ? 'first'
                    : undefined
                }
              >
                {cells.map((cell, i) => (
                  <td class={getColumnClass(i)}>
                    {columns[i].numeric
                      ? cell.replace(/(?<!e)-/g, '−')
                      : (i > 0 || !hasRepeatedLabel(row)) && <bdi>{escapeControlCharacters(cell)}</bdi>}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {rows.length > MAX_ROWS && (
        <p class="note">
          These are the first {MAX_ROWS} rows. {paths[0]} has all {rows.length}.
        </p>
      )}
      {note && <p class="note">{note}</p>}
    </figure>
  );
}

/** `panels` is safe to inject: it was serialized as XML, which escapes its text. */
export function FigureView({
  name,
  label,
  paths,
  figure,
  panels,
}: NumberedExhibit & { figure: Figure; panels: string[] }): VNode {
  // A wider panel scrolls on a narrow screen, because scaling it down would make its labels illegible.
  const isWide = figure.panels.some(({ width = 0 }) => width > PANEL_SIZE.width);
  return (
    <figure id={name}>
      <div class={isWide ? 'scroll' : 'panels'} dangerouslySetInnerHTML={{ __html: panels.join('') }} />
      <figcaption>
        <b>
          {label}. {escapeControlCharacters(figure.title)}.
        </b>{' '}
        {escapeControlCharacters(figure.caption)} <FileLinks paths={paths} />
      </figcaption>
    </figure>
  );
}

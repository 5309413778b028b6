import type { VNode } from 'preact';
import { render } from 'preact-render-to-string';
import { escapeControlCharacters } from '../tables/escape.js';
import { FigureView, FileLinks, type NumberedExhibit, TableView } from './exhibits.js';
import { type Chapter, isTable, listExhibits, type Outline, type Statement } from './outline.js';
import { listExhibitPaths } from './paths.js';
import { STYLE_SHEET } from './style.js';

/** The SVG of each panel, keyed by figure name. */
export type PanelSvgsByFigure = Map<string, string[]>;

interface PageContext {
  panelSvgs: PanelSvgsByFigure;
  /** Whether the figures also have PNG files. */
  png: boolean;
  resultFileName: string;
}

type ExhibitIndex = Map<string, NumberedExhibit & { title: string }>;

function numberExhibits(outline: Outline, png: boolean): ExhibitIndex {
  const counts = { Table: 0, Figure: 0 };
  return new Map(
    listExhibits(outline).map(([name, exhibit]) => {
      const kind = isTable(exhibit) ? 'Table' : 'Figure';
      const paths = listExhibitPaths(name, exhibit, png);
      return [name, { name, label: `${kind} ${++counts[kind]}`, title: exhibit.title ?? '', paths }];
    }),
  );
}

/** Prevents line breaks inside expressions such as "α = 2.07". */
function formatSentence(text: string): string {
  return escapeControlCharacters(text).replace(/ ([=<]) /g, '\u00a0$1\u00a0');
}

function StatementView({ statement, index }: { statement: Statement; index: ExhibitIndex }): VNode {
  const { subject, text, details = [], exhibits = [] } = statement;
  const references = [...index.values()].filter(({ name }) => exhibits.includes(name));
  return (
    <li>
      {subject !== undefined && (
        <b>
          <bdi>{escapeControlCharacters(subject)}</bdi>:{' '}
        </b>
      )}
      {formatSentence(text)}
      {references.map(({ name, label }) => [
        ' ',
        <a class="reference" href={`#${name}`}>
          {label}
        </a>,
      ])}
      {details.length > 0 && (
        <ul>
          {details.map((detail) => (
            <li>{formatSentence(detail)}</li>
          ))}
        </ul>
      )}
    </li>
  );
}

function renderSuperscripts(text: string): (string | VNode)[] {
  return text.split(/\^\{(.*?)\}/).map((part, i) => (i % 2 === 1 ? <sup>{part}</sup> : part));
}

function FileList({ index, resultFileName }: { index: ExhibitIndex; resultFileName: string }): VNode {
  const exhibits = [...index.values()].sort((a, b) => b.label[0].localeCompare(a.label[0]));
  return (
    <section id="files">
      <h2>Files</h2>
      <ul class="note">
        {exhibits.map(({ name, label, title, paths }) => (
          <li>
            <a href={`#${name}`}>{label}</a>. {escapeControlCharacters(title)}: <FileLinks paths={paths} />
          </li>
        ))}
        <li>
          The result at full precision: <FileLinks paths={[resultFileName]} />
        </li>
      </ul>
    </section>
  );
}

/** Returns a self-contained page whose CSP blocks external resources. The outline must have no empty exhibits. */
export function renderReportHtml(outline: Outline, { panelSvgs, png, resultFileName }: PageContext): string {
  const { title, lead, findings, chapters } = outline;
  const index = numberExhibits(outline, png);
  const renderChapter = ({ heading, text = [], definitions, exhibits = {} }: Chapter, i: number): VNode => (
    <section id={`part-${i + 1}`}>
      <h2>{escapeControlCharacters(heading)}</h2>
      {text.map((paragraph) => (
        <p>{escapeControlCharacters(paragraph)}</p>
      ))}
      {definitions && (
        <dl>
          {definitions.map(([term, definition]) => [
            <dt>{term}</dt>,
            <dd>{renderSuperscripts(definition)}</dd>,
          ])}
        </dl>
      )}
      {Object.entries(exhibits).map(([name, exhibit]) => {
        const numbered = index.get(name) as NumberedExhibit;
        return isTable(exhibit) ? (
          <TableView {...numbered} table={exhibit} />
        ) : (
          <FigureView {...numbered} figure={exhibit} panels={panelSvgs.get(name) ?? []} />
        );
      })}
    </section>
  );
  const page = (
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta
          http-equiv="Content-Security-Policy"
          content="default-src 'none'; style-src 'unsafe-inline'; img-src data:"
        />
        <link rel="icon" href="data:," />
        <title>{title}</title>
        <style>{STYLE_SHEET}</style>
      </head>
      <body>
        <main>
          <h1>{title}</h1>
          <p class="lead">{lead}</p>
          {findings.length > 0 && [
            <h2>Findings</h2>,
            <ul id="findings">
              {findings.map((finding) => (
                <StatementView statement={finding} index={index} />
              ))}
            </ul>,
          ]}
          <nav aria-label="Contents">
            {chapters.map(({ heading }, i) => (
              <a href={`#part-${i + 1}`}>{escapeControlCharacters(heading)}</a>
            ))}
            <a href="#files">Files</a>
          </nav>
          {chapters.map(renderChapter)}
          <FileList index={index} resultFileName={resultFileName} />
        </main>
      </body>
    </html>
  );
  return `<!doctype html>\n${render(page)}\n`;
}

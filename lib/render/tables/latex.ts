import { escapeControlCharacters } from './escape.js';
import { COLUMN_GAP, type ColumnBlock, estimateTextWidth, layOutTable, sumWidths } from './latex-layout.js';
import { type DisplayTable, getHeadingSpans } from './table.js';

const LATEX_ESCAPES: Record<string, string> = {
  ...Object.fromEntries([...'#$%&_{}'].map((character) => [character, `\\${character}`])),
  '\\': '\\textbackslash{}',
  '^': '\\textasciicircum{}',
  '~': '\\textasciitilde{}',
  '|': '\\textbar{}',
  '<': '\\textless{}',
  '>': '\\textgreater{}',
  // After `\\`, these would be parsed as its arguments.
  '[': '{[}',
  '*': '{*}',
  '–': '--',
  '—': '---',
  '−': '$-$',
  '≤': '$\\le$',
  '≥': '$\\ge$',
  '≈': '$\\approx$',
  '∞': '$\\infty$',
  '∝': '$\\propto$',
  '²': '$^2$',
  '₁': '$_1$',
  '₂': '$_2$',
  Δ: '$\\Delta$',
  α: '$\\alpha$',
  β: '$\\beta$',
  θ: '$\\theta$',
  λ: '$\\lambda$',
  μ: '$\\mu$',
  σ: '$\\sigma$',
  χ: '$\\chi$',
};

/** A float cannot break across pages, so a table with more lines is a longtable. */
const MAX_FLOAT_LINES = 40;

function escapeCharacters(text: string): string {
  return text.replace(/[^a-z\d.,()]/gi, (character) => LATEX_ESCAPES[character] ?? character);
}

/** Allows a line break after each character of a word that is wider than `lineWidth`. */
function escapeLatex(text: string, lineWidth = Number.POSITIVE_INFINITY): string {
  const escapeWord = (word: string): string =>
    estimateTextWidth(word) > lineWidth
      ? (word.match(/\P{M}\p{M}*|\p{M}+/gu) ?? []).map(escapeCharacters).join('\\allowbreak{}')
      : escapeCharacters(word);
  return escapeControlCharacters(text)
    .split(' ')
    .map(escapeWord)
    .join(' ')
    .replace(/(?<=^|\(|[=,] )-(?=\d)/g, () => '$-$')
    .replace(/"([^"]*)"/g, "``$1''");
}

/** Wraps `text` if it is wider than `width`. `position` is the line that is aligned with the row: top or bottom. */
function formatCell(text: string, width: number, alignment: string, position: 't' | 'b'): string {
  if (estimateTextWidth(escapeControlCharacters(text)) <= width + 1e-6) return escapeLatex(text);
  return `\\parbox[${position}]{${width.toFixed(2)}em}{\\${alignment}\\strut ${escapeLatex(text, width)}\\strut}`;
}

interface FormattedBlock {
  specification: string;
  head: string[];
  body: string[];
}

function formatBlock(
  { columns: allColumns, rows }: DisplayTable,
  { indices, widths }: ColumnBlock,
): FormattedBlock {
  const columns = indices.map((index) => allColumns[index]);
  const formatRow = (cells: string[], position: 't' | 'b'): string =>
    `${cells.map((cell, i) => formatCell(cell, widths[i], columns[i].numeric ? 'raggedleft' : 'raggedright', position)).join(' & ')} \\\\`;
  const spans = getHeadingSpans(columns);
  const rules = spans.flatMap(({ heading, first, size }) =>
    heading === undefined ? [] : `\\cmidrule(lr){${first + 1}-${first + size}}`,
  );
  const headings = spans.map(({ heading, first, size }) => {
    if (heading === undefined) return '';
    const alignment = `${first === 0 ? '@{}' : ''}c${first + size === columns.length ? '@{}' : ''}`;
    const cell = formatCell(heading, sumWidths(widths.slice(first, first + size)), 'centering', 'b');
    return `\\multicolumn{${size}}{${alignment}}{${cell}}`;
  });
  return {
    specification: `@{}${columns.map(({ numeric }) => (numeric ? 'r' : 'l')).join('')}@{}`,
    head: [
      '\\toprule',
      ...(rules.length > 0 ? [`${headings.join(' & ')} \\\\ ${rules.join('')}`] : []),
      formatRow(
        columns.map(({ label }) => label),
        'b',
      ),
      '\\midrule',
    ],
    body: rows.map((row) =>
      formatRow(
        indices.map((index) => row[index]),
        't',
      ),
    ),
  };
}

/** Overestimates, because wrapping at spaces leaves lines partly empty. */
function estimateLineCount({ rows, note = '' }: DisplayTable, blocks: ColumnBlock[]): number {
  const [HEAD_LINES, NOTE_LINE_LENGTH] = [5, 70];
  const countCellLines = (cell: string, width: number): number => {
    const ratio = estimateTextWidth(cell) / (width + 1e-6);
    return ratio <= 1 ? 1 : Math.ceil(1.3 * ratio);
  };
  let lineCount = note.length / NOTE_LINE_LENGTH + HEAD_LINES * blocks.length;
  for (const { indices, widths } of blocks) {
    for (const row of rows)
      lineCount += Math.max(...indices.map((index, i) => countCellLines(row[index], widths[i])));
  }
  return lineCount;
}

/** Returns a table that fits the text block of an A4 page: a float, or a longtable if it needs several pages. */
export function formatLatexTable(table: DisplayTable): string {
  const { fontSize, blocks } = layOutTable(table);
  const isLong = estimateLineCount(table, blocks) > MAX_FLOAT_LINES;
  const caption = table.title && `\\caption{${escapeLatex(table.title)}}`;
  const environments = blocks.map((block, i) => {
    const { specification, head, body } = formatBlock(table, block);
    if (!isLong)
      return [
        i > 0 && '\\par\\medskip',
        `\\begin{tabular}{${specification}}`,
        ...head,
        ...body,
        '\\bottomrule',
        '\\end{tabular}',
      ];
    return [
      // Each longtable increments the table number.
      i > 0 && '\\addtocounter{table}{-1}',
      `\\begin{longtable}{${specification}}`,
      ...(i === 0 && caption ? [`${caption} \\\\`, ...head, '\\endfirsthead'] : []),
      ...head,
      '\\endhead\\bottomrule\\endfoot',
      ...body,
      '\\end{longtable}',
    ];
  });
  const lines = [
    `% Needs \\usepackage{booktabs${isLong ? ',longtable' : ''}}. Words in other scripts than Latin need LuaLaTeX or XeLaTeX.`,
    isLong ? '\\begingroup' : '\\begin{table}\\centering',
    `\\${fontSize}\\setlength{\\tabcolsep}{${COLUMN_GAP / 2}em}`,
    !isLong && caption,
    ...environments.flat(),
    table.note && `\\par\\smallskip\\raggedright ${escapeLatex(table.note)}\\par`,
    isLong ? '\\endgroup' : '\\end{table}',
  ];
  return `${lines.filter(Boolean).join('\n')}\n`;
}

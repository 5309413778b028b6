// Prints the Markdown tables of docs/calibration.md and docs/benchmarks.md.

export function formatRate<T>(items: T[], predicate: (item: T) => boolean): string {
  return `${((100 * items.filter(predicate).length) / items.length).toFixed(1)}%`;
}

export function printRow(...cells: (string | number)[]): void {
  console.log(`| ${cells.join(' | ')} |`);
}

export function printTableHeader(title: string, ...columns: string[]): void {
  console.log(`\n## ${title}\n`);
  printRow(...columns);
  printRow(...columns.map(() => '---'));
}

// Columns that an SVM uses beside the text. Each is cut into bins, and each bin has a weight.

import { MISSING_PATTERN } from '../evaluate/label-parser.js';
import { visitIndices } from '../evaluate/slices.js';
import { foldCase } from '../runtime/fold-case.js';
import type { Task } from '../runtime/task.js';
import { type Binning, countBins } from './classifier.js';
import { FOLD_COUNT } from './folds.js';
import type { NativeBins } from './native.js';

const MAX_LEAF_COUNT = 8;
const MIN_LEAF_SIZE = 10;
const MIN_LEAF_SHARE = 0.02;
const MAX_LEVEL_COUNT = 1000;
/** A column is numeric if this share of its values are numbers. The others, such as "unknown", are missing. */
const MIN_NUMERIC_SHARE = 0.9;
/** Also matches a decimal comma, thousands separators, and censored values such as ">89" and "90+". */
const NUMBER_PATTERN = /^[<>≤≥=]* ?([-+]?[\d,]*\.?\d+(?:e[-+]?\d+)?) ?[+%]?$/;

/** Returns NaN unless `value`, which is case-folded, is a finite number. */
function parseNumber(value: string): number {
  const numeral = NUMBER_PATTERN.exec(value.slice(0, 40))?.[1];
  const number = Number(numeral?.replace(/(?<!^-?0),(?=\d{3}(?!\d))/g, '').replace(',', '.'));
  return Number.isFinite(number) ? number : Number.NaN;
}

/** Returns a function from a cell to its bin. */
export function createBinFinder(binning: Binning): (cell: string) => number {
  const binByLevel = new Map('levels' in binning ? binning.levels.map((level, i) => [level, i + 2]) : []);
  return (cell) => {
    const value = foldCase(cell);
    if (!('breaks' in binning)) return MISSING_PATTERN.test(value) ? 0 : (binByLevel.get(value) ?? 1);
    const number = parseNumber(value);
    return Number.isNaN(number) ? 0 : 1 + binning.breaks.filter((limit) => limit < number).length;
  };
}

/** The notes that have one value. */
interface ValueCount {
  value: number;
  count: number;
  positiveCount: number;
}

/** Returns the split of `values`, from `begin` to before `end`, that most reduces the Gini impurity. */
function findBestSplit(values: ValueCount[], begin: number, end: number, minLeafSize: number) {
  const leaf = values.slice(begin, end);
  const total = leaf.reduce((sum, { count }) => sum + count, 0);
  const totalPositive = leaf.reduce((sum, { positiveCount }) => sum + positiveCount, 0);
  let best = { index: begin, gain: 0 };
  let [left, leftPositive] = [0, 0];
  for (const [i, { count, positiveCount }] of leaf.entries()) {
    [left, leftPositive] = [left + count, leftPositive + positiveCount];
    if (Math.min(left, total - left) < minLeafSize) continue;
    const gain = (leftPositive * total - totalPositive * left) ** 2 / (left * (total - left) * total);
    if (gain > best.gain) best = { index: begin + i + 1, gain };
  }
  return best;
}

/** Grows a decision tree on one variable, best split first, and returns its thresholds. `values` is sorted. */
function findBreaks(values: ValueCount[]): number[] {
  const noteCount = values.reduce((sum, { count }) => sum + count, 0);
  const minLeafSize = Math.max(MIN_LEAF_SIZE, MIN_LEAF_SHARE * noteCount);
  const bounds = [0, values.length];
  while (bounds.length <= MAX_LEAF_COUNT) {
    const splits = bounds.slice(1).map((end, i) => findBestSplit(values, bounds[i], end, minLeafSize));
    const best = splits.reduce((a, b) => (b.gain > a.gain ? b : a));
    if (best.gain === 0) break;
    bounds.splice(splits.indexOf(best) + 1, 0, best.index);
  }
  return bounds.slice(1, -1).map((index) => values[index - 1].value / 2 + values[index].value / 2);
}

/** The cells of one covariate in the training notes. */
export class CovariateColumn {
  /** By note: the index of its cell in `#cells`. */
  readonly #cellIndices: number[] = [];
  readonly #cells = new Map<string, number>();

  addCell(cell: string): void {
    this.#cellIndices.push(this.#cells.getOrInsert(cell, this.#cells.size));
  }

  /** Chooses the bins from the notes for which `isIncluded` is true, and returns the bin of any note. */
  async fitBins(task: Task, isPositive: Uint8Array, isIncluded: (note: number) => boolean, minCount: number) {
    const cells = [...this.#cells.keys()];
    const tallies: {
      text: string;
      number: number;
      count: number;
      positiveCount: number;
      totalCount: number;
    }[] = [];
    await visitIndices(task, cells.length, (index) => {
      const text = foldCase(cells[index]);
      tallies.push({ text, number: parseNumber(text), count: 0, positiveCount: 0, totalCount: 0 });
    });
    await visitIndices(task, this.#cellIndices.length, (note) => {
      const index = this.#cellIndices[note];
      tallies[index].totalCount++;
      if (!isIncluded(note)) return;
      tallies[index].count++;
      tallies[index].positiveCount += isPositive[note];
    });
    const sumField = (list: typeof tallies, field: 'count' | 'positiveCount' | 'totalCount'): number =>
      list.reduce((sum, tally) => sum + tally[field], 0);
    const present = tallies.filter(({ text }) => !MISSING_PATTERN.test(text));
    const byNumber = Map.groupBy(present, ({ number }) => number);
    await task.yieldToEventLoop();
    const otherCount = sumField(byNumber.get(Number.NaN) ?? [], 'totalCount');
    byNumber.delete(Number.NaN);
    let binning: Binning;
    if (otherCount <= (1 - MIN_NUMERIC_SHARE) * sumField(present, 'totalCount')) {
      const values = [...byNumber]
        .map(([value, list]) => ({
          value,
          count: sumField(list, 'count'),
          positiveCount: sumField(list, 'positiveCount'),
        }))
        .filter(({ count }) => count > 0);
      binning = { breaks: findBreaks(values.sort((a, b) => a.value - b.value)) };
    } else {
      const levels = [...Map.groupBy(present, ({ text }) => text)]
        .map(([level, list]) => ({ level, count: sumField(list, 'count') }))
        .filter(({ count }) => count >= minCount)
        .sort((a, b) => b.count - a.count);
      binning = { levels: levels.slice(0, MAX_LEVEL_COUNT).map(({ level }) => level) };
    }
    const findBin = createBinFinder(binning);
    const binByCell: number[] = [];
    await visitIndices(task, cells.length, (index) => binByCell.push(findBin(cells[index])));
    return { binning, getBin: (note: number) => binByCell[this.#cellIndices[note]] };
  }
}

/**
 * Returns an encoding for each fold and then one for all the notes, and the binnings of the last. A tree sees the
 * labels, so a fold's bins are chosen without that fold.
 */
export async function encodeCovariates(
  task: Task,
  columns: CovariateColumn[],
  { isPositive, folds, minCount }: { isPositive: Uint8Array; folds: Uint8Array; minCount: number },
): Promise<{ encodings: NativeBins[]; binnings: Binning[] }> {
  const [encodings, binnings]: [NativeBins[], Binning[]] = [[], []];
  for (let fold = 0; fold <= FOLD_COUNT; fold++) {
    const indices = new Uint32Array(folds.length * columns.length);
    let binCount = 0;
    for (const [i, column] of columns.entries()) {
      const { binning, getBin } = await column.fitBins(
        task,
        isPositive,
        (note) => folds[note] !== fold,
        minCount,
      );
      await visitIndices(task, folds.length, (note) => {
        indices[note * columns.length + i] = binCount + getBin(note);
      });
      binCount += countBins(binning);
      binnings[i] = binning;
    }
    encodings.push({ columnCount: columns.length, binCount, indices });
  }
  return { encodings, binnings };
}

import { loadNative } from '../annotate/native.js';
import type { NoteStage } from '../annotate/stage.js';
import type { Task } from '../runtime/task.js';
import { createScanOptions, FOLDINGS, type ScanOptions } from '../text/native.js';
import { type Section, SectionReader } from '../text/section-reader.js';
import { planSections } from '../text/sections.js';
import { createVariant, tokenizeLines } from '../text/variants.js';
import type { AnnotationSettings } from './options.js';

export interface NoteStructure {
  /** As `findSections` returns them. */
  sections: Section[];
  /** The number of words that `tokens` returns for the note. */
  tokenCount: number;
}

/** Whether `scan` gives the same sections and words as `ownScan`. Weaker folding does, if it removes placeholders. */
function isEquivalentScan(scan: ScanOptions, ownScan: ScanOptions): boolean {
  const [level, ownLevel] = [scan, ownScan].map(({ folding }) => FOLDINGS.indexOf(folding));
  return (
    level <= ownLevel &&
    level >= Math.min(ownLevel, FOLDINGS.indexOf('placeholders')) &&
    JSON.stringify(scan.spellings) === JSON.stringify(ownScan.spellings)
  );
}

const [TAB, LINE_FEED] = Buffer.from('\t\n');

/** Stores the number of tab-separated words on each line, from `counts[firstIndex]` on. Returns the next index. */
function countLineWords(lines: Buffer, counts: Uint32Array, firstIndex: number): number {
  let index = firstIndex;
  for (let i = 0, lineStart = 0, tabCount = 0; i < lines.length; i++) {
    if (lines[i] === TAB) tabCount++;
    if (lines[i] !== LINE_FEED) continue;
    counts[index++] = i === lineStart ? 0 : tabCount + 1;
    lineStart = i + 1;
    tabCount = 0;
  }
  return index;
}

/** Returns a stage that finds sections and counts tokens. It shares one of `otherScans` if it can. */
export function createStructureStage(
  task: Task,
  { tokenizer, headers }: AnnotationSettings,
  otherScans: ScanOptions[],
): NoteStage<NoteStructure> {
  const variant = createVariant({ tokenizer, lemmatize: false });
  const { spellings, knownNames } = planSections('all', headers);
  const ownScan = createScanOptions(variant.folding, spellings);
  let tokenCounts = new Uint32Array(1 << 12);
  return {
    scan: otherScans.find((scan) => isEquivalentScan(scan, ownScan)) ?? ownScan,
    async createAnnotator({ firstId, lines }) {
      let chunkCount = firstId;
      for (const words of await tokenizeLines(lines, variant, task)) {
        const requiredSize = (chunkCount + words.length) * tokenCounts.BYTES_PER_ELEMENT;
        if (requiredSize > tokenCounts.byteLength)
          tokenCounts = new Uint32Array(tokenCounts.buffer.transfer(2 * requiredSize));
        chunkCount = countLineWords(words, tokenCounts, chunkCount);
      }
      return loadNative().createStructureAnnotator(tokenCounts.subarray(0, chunkCount));
    },
    createResultReader({ values }) {
      const reader = new SectionReader(knownNames, values);
      return () => ({ tokenCount: values[reader.position++], sections: reader.readNoteSections() });
    },
    async [Symbol.asyncDispose]() {},
  };
}

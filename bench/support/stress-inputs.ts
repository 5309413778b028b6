// Synthetic stress inputs, with shapes that could be slow in a design tuned for discharge summaries.

import { writeFile } from 'node:fs/promises';
import { simulateNotes } from 'lexitail';
import { getCachedPath } from './inputs.ts';

function getCsvPath(
  name: string,
  generateRows: () => Iterable<[ward: number, text: string]>,
): Promise<string> {
  function* encodeChunks(): Generator<string> {
    let chunk = 'ward,text\n';
    for (const [ward, text] of generateRows()) {
      chunk += `${ward},"${text}"\n`;
      if (chunk.length < 1 << 20) continue;
      yield chunk;
      chunk = '';
    }
    yield chunk;
  }
  return getCachedPath(name, (path) => writeFile(path, encodeChunks()));
}

/** 2 million notes of 200 bytes. */
export function getShortNotesPath(): Promise<string> {
  return getCsvPath('short.csv', function* () {
    let generatedCount = 0;
    for (const { TEXT } of simulateNotes({ notes: 1e6, seed: 11 })) {
      for (let offset = 0; offset + 200 <= TEXT.length; offset += 200) {
        yield [0, TEXT.slice(offset, offset + 200)];
        if (++generatedCount === 2e6) return;
      }
    }
  });
}

/** 10,000 notes with every lower-case letter mapped to a Hebrew letter. */
export function getNonAsciiNotesPath(): Promise<string> {
  return getCsvPath('non-ascii.csv', function* () {
    for (const { TEXT } of simulateNotes({ notes: 10_000, seed: 12 })) {
      yield [0, TEXT.replace(/[a-z]/g, (letter) => String.fromCharCode(letter.charCodeAt(0) + 0x56f))];
    }
  });
}

/** 10,000 notes with 5 million additional distinct words. */
export function getManyChunksPath(): Promise<string> {
  return getCsvPath('many-chunks.csv', function* () {
    let generatedCount = 0;
    const generateWord = (): string =>
      `q${(Math.imul(generatedCount++, 2_654_435_761) >>> 0).toString(26).replace(/\d/g, (digit) => 'qrstuvwxyz'[Number(digit)])}`;
    for (const { TEXT } of simulateNotes({ notes: 10_000, seed: 13 }))
      yield [0, `${TEXT}${Array.from({ length: 500 }, generateWord).join(' ')}`];
  });
}

/** 20,000 notes in 1,000 wards. */
export function getManyGroupsPath(): Promise<string> {
  return getCsvPath('many-groups.csv', function* () {
    for (const { ROW_ID, TEXT } of simulateNotes({ notes: 20_000, seed: 14 }))
      yield [Number(ROW_ID) % 1000, TEXT];
  });
}

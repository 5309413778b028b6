import { annotateNotes } from '../annotate/annotate-notes.js';
import { toSelectionSettings } from '../ingest/options.js';
import { Selection } from '../ingest/selection.js';
import { createEmptyStatistics, type IngestStatistics } from '../ingest/statistics.js';
import type { Source } from '../io/source.js';
import { iterateRanges } from '../runtime/lines.js';
import { getMemoryBudget, requireMemory } from '../runtime/memory.js';
import { parseOptions } from '../runtime/options.js';
import { Task } from '../runtime/task.js';
import { createScanOptions } from '../text/native.js';
import { loadNative } from './native.js';
import { type DuplicatesOptions, duplicatesSchema } from './options.js';

export interface Duplicates {
  /** The ids of notes that are linked by similarity. Clusters and their ids are in input order. */
  clusters: string[][];
  /** The share of the text that an earlier note of the same patient has. Null without a patient column. */
  copiedShare: number | null;
  /** The share of the notes that are in a cluster, and are not its first. */
  duplicateShare: number;
  similarity: number;
  notes: IngestStatistics;
}

/** The peak for a note's sketch, its index entries and its id. */
const BYTES_PER_NOTE = 1000;

async function listClusters(task: Task, roots: Uint32Array, ids: string[]): Promise<string[][]> {
  const clustersByRoot = new Map<number, string[]>();
  for (const [begin, end] of iterateRanges(roots.length)) {
    for (let note = begin; note < end; note++) {
      const root = roots[note];
      if (root !== note) clustersByRoot.getOrInsertComputed(root, () => [ids[root]]).push(ids[note]);
    }
    await task.yieldToEventLoop();
  }
  return Array.from(Uint32Array.from(clustersByRoot.keys()).sort(), (root) => clustersByRoot.get(root) ?? []);
}

/** Finds notes that are copies or near-duplicates of each other, and the share of text that was copied forward. */
export async function findDuplicates(source: Source, options?: DuplicatesOptions): Promise<Duplicates> {
  const settings = parseOptions(duplicatesSchema, options);
  const { similarity, idColumn, threads, patientColumn } = settings;
  return Task.run(settings, async (task) => {
    const selection = new Selection(toSelectionSettings(settings));
    const scan = createScanOptions('case');
    using handle = loadNative().createDuplicateSink({ similarity, scan, threads });
    const budget = getMemoryBudget();
    const ids: string[] = [];
    let notes = createEmptyStatistics();
    for await (const block of annotateNotes(task, source, settings, {
      selection,
      scan,
      sinks: [{ handle, processOutput: async () => false }],
      selectPassthrough: () => ({ idColumn, columns: [] }),
    })) {
      for (const { id } of block.notes) ids.push(id);
      requireMemory('finding the duplicates of these notes', BYTES_PER_NOTE * ids.length, budget);
      notes = block.statistics;
    }
    selection.assertHasNotes(notes);
    const { roots, copiedShare } = loadNative().getDuplicates(handle);
    const clusters = await listClusters(task, roots, ids);
    const duplicateCount = clusters.reduce((sum, { length }) => sum + length - 1, 0);
    return {
      clusters,
      copiedShare: selection.hasUnknownPatients || patientColumn === false ? null : copiedShare,
      duplicateShare: duplicateCount / ids.length,
      similarity,
      notes,
    };
  });
}

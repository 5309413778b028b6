// The pipeline with a result for each note, in input order and in bounded memory.

import type { SelectPassthrough } from '../ingest/column-planner.js';
import { Pipeline, type PipelineRequest, type ReaderSettings, type Sink } from '../ingest/pipeline.js';
import { createEmptyStatistics, type IngestStatistics } from '../ingest/statistics.js';
import type { InternalSource } from '../io/source.js';
import type { Task } from '../runtime/task.js';
import { createScanOptions, type ScanOptions } from '../text/native.js';
import { AnnotationSink } from './annotation-sink.js';
import { type DecodedCells, decodeCells } from './block-cells.js';
import type { NativeBlock } from './native.js';
import type { NativeStage, StageBlock } from './stage.js';

/** The source of a note whose patient is blank. See native/scan/source.h. */
export const UNKNOWN_SOURCE = 64;

/** The results of consecutive notes. */
export interface AnnotatedBlock extends DecodedCells {
  /** The index that `selectPassthrough` received for their table, unless the notes are sampled. */
  input: number;
  /** For each note, a byte that stands for its patient. */
  sources: Uint8Array;
  /** One for each of the request's stages. */
  stages: StageBlock[];
  /** Valid only in the last block, which has no notes. */
  statistics: IngestStatistics;
  /** Whether any table had no patient column. Valid only in the last block. */
  hasUnknownPatients: boolean;
}

export interface AnnotateRequest extends Omit<PipelineRequest, 'sinks' | 'scan'> {
  /** That of `sinks`. */
  scan?: ScanOptions;
  selectPassthrough: SelectPassthrough;
  /** Without stages, notes are not scanned. */
  stages?: NativeStage[];
  includesText?: boolean;
  /** Other sinks to fill in the same pass. */
  sinks?: Sink[];
}

const EMPTY_BLOCK: NativeBlock = {
  input: 0,
  cells: Buffer.of(),
  cellEnds: Uint32Array.of(),
  numbers: Float64Array.of(),
  sources: Uint8Array.of(),
  values: [],
};

/** Yields the results in input order. If the input fails, those before the failure are yielded first. */
export async function* annotateNotes(
  task: Task,
  source: InternalSource,
  settings: ReaderSettings,
  request: AnnotateRequest,
): AsyncGenerator<AnnotatedBlock> {
  const { stages = [], sinks = [] } = request;
  const includesText = request.includesText || stages.some((stage) => stage.includesText);
  // The stages' columns come first in the addon, where their indices must not depend on the table.
  const stageColumns = stages.flatMap(({ columns = [] }) => columns);
  const getFirstColumn = (stage: NativeStage): number =>
    stages.slice(0, stages.indexOf(stage)).flatMap(({ columns = [] }) => columns).length;
  const selectPassthrough: SelectPassthrough = (names, input) => {
    const passthrough = request.selectPassthrough(names, input);
    return { ...passthrough, columns: [...stageColumns, ...passthrough.columns] };
  };

  using resources = new DisposableStack();
  const scan = request.scan ?? stages.find((stage) => stage.scan)?.scan ?? createScanOptions('none');
  const groups = [...Map.groupBy(stages, (stage) => JSON.stringify(stage.scan ?? scan)).values()];
  const annotationSinks = (groups.length > 0 ? groups : [[]]).map((group, i) =>
    resources.use(
      new AnnotationSink({
        scan: group[0]?.scan ?? scan,
        stages: group,
        getFirstColumn,
        includesText: includesText && i === 0,
        threads: settings.threads,
      }),
    ),
  );
  using pipeline = new Pipeline(task, settings, {
    ...request,
    scan,
    selectPassthrough,
    sinks: [...sinks, ...annotationSinks],
  });
  pipeline.startReading(source);

  const stagesBySink = groups.flat();
  /** `parts` has the same notes from each sink. */
  function mergeParts(parts: NativeBlock[], statistics: IngestStatistics): AnnotatedBlock {
    const { input, sources } = parts[0];
    const cells = decodeCells(parts[0], includesText, stageColumns.length);
    const values = parts.flatMap((part) => part.values);
    return {
      ...cells,
      input,
      sources,
      stages: stages.map((stage) => ({
        notes: cells.notes,
        values: values[stagesBySink.indexOf(stage)] ?? Float64Array.of(),
        firstColumn: getFirstColumn(stage),
        getText: cells.getText,
      })),
      statistics,
      hasUnknownPatients: request.selection.hasUnknownPatients,
    };
  }

  const emptyStatistics = createEmptyStatistics();
  let readyCount = 0;
  const hasBlocks = (): boolean => {
    readyCount = Math.min(...annotationSinks.map((sink) => sink.collectBlocks()));
    return readyCount > 0;
  };
  for (let isFinished = false; !isFinished;) {
    isFinished = await pipeline.waitUntil(hasBlocks);
    pipeline.wakeWorkers();
    for (; readyCount > 0; readyCount--) {
      await task.yieldToEventLoop();
      yield mergeParts(
        annotationSinks.map((sink) => sink.takeBlock()),
        emptyStatistics,
      );
    }
  }
  yield mergeParts([EMPTY_BLOCK], (await pipeline.finishInput()).statistics);
}

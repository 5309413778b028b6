import type { Sink } from '../ingest/pipeline.js';
import type { Handle } from '../runtime/addon.js';
import type { ScanOptions } from '../text/native.js';
import { loadNative, MAX_CHUNK_COUNT, type NativeBlock } from './native.js';
import type { NativeStage } from './stage.js';

interface SinkRequest {
  scan: ScanOptions;
  stages: NativeStage[];
  getFirstColumn(stage: NativeStage): number;
  includesText: boolean;
  threads: number;
}

/** Runs the stages that share one scan. */
export class AnnotationSink implements Sink, Disposable {
  readonly handle: Handle<'sink'>;
  readonly #request: SinkRequest;
  readonly #blocks: NativeBlock[] = [];

  constructor(request: SinkRequest) {
    const { scan, stages, includesText, threads } = request;
    this.#request = request;
    this.handle = loadNative().createAnnotationSink({
      scan,
      hasAnnotators: stages.length > 0,
      scansNotes: stages.some((stage) => stage.scan),
      includesText,
      maxChunkCount: MAX_CHUNK_COUNT,
      threads,
    });
  }

  async processOutput(): Promise<boolean> {
    const { stages, getFirstColumn } = this.#request;
    const chunks = loadNative().takeAnnotationChunks(this.handle);
    if (!chunks) return false;
    using resources = new DisposableStack();
    const annotators: Handle<'annotator'>[] = [];
    for (const stage of stages)
      annotators.push(resources.use(await stage.createAnnotator(chunks, getFirstColumn(stage))));
    loadNative().defineChunks(this.handle, annotators);
    return true;
  }

  /** Takes the finished blocks from the addon, and returns how many are queued for `takeBlock`. */
  collectBlocks(): number {
    return this.#blocks.push(...loadNative().takeAnnotations(this.handle));
  }

  takeBlock(): NativeBlock {
    return this.#blocks.shift() as NativeBlock;
  }

  [Symbol.dispose](): void {
    this.handle[Symbol.dispose]();
  }
}

import { convertNativeError, type Handle } from '../runtime/addon.js';
import type { NewChunks, ScanOptions } from '../text/native.js';
import { loadNative, MAX_CHUNK_COUNT } from './native.js';

/** Annotates one text at a time, synchronously. */
export class TextAnnotator implements Disposable {
  readonly #sink: Handle<'sink'>;
  #textCount = 0;

  constructor(scan: ScanOptions) {
    this.#sink = loadNative().createAnnotationSink({
      scan,
      hasAnnotators: true,
      scansNotes: true,
      includesText: false,
      maxChunkCount: MAX_CHUNK_COUNT,
      threads: 1,
    });
  }

  /** Returns the annotator's values. `createAnnotator` is called if `text` has chunks that are new. */
  annotateText(text: string, createAnnotator: (chunks: NewChunks) => Handle<'annotator'>): Float64Array {
    const native = loadNative();
    try {
      native.consumeText(this.#sink, Buffer.from(text), this.#textCount);
    } catch (error) {
      throw convertNativeError(error);
    }
    this.#textCount++;
    const chunks = native.takeAnnotationChunks(this.#sink);
    if (chunks) {
      using annotator = createAnnotator(chunks);
      native.defineChunks(this.#sink, [annotator]);
    }
    native.runDeferredTasks(this.#sink);
    return native.takeAnnotations(this.#sink)[0].values[0];
  }

  [Symbol.dispose](): void {
    this.#sink[Symbol.dispose]();
  }
}

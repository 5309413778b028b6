import type { Task } from '../runtime/task.js';
import type { Input } from './input.js';

/** Reports how many bytes of all the inputs have been read, in JavaScript and by the addon. */
export class ReadProgress {
  readonly #task: Task;
  readonly #total: number | null;
  #previousBytes = 0;
  #currentBytes = 0;
  #nativeBytes = 0;
  #reportedBytes = 0;

  constructor(inputs: Input[], task: Task) {
    this.#task = task;
    this.#total = inputs.every(({ file }) => file)
      ? inputs.reduce((sum, { file }) => sum + (file?.size ?? 0), 0)
      : null;
  }

  /** Yields the chunks of the current input, and yields to the event loop, since many may hold no note. */
  async *trackChunks(input: Input): AsyncGenerator<Uint8Array> {
    for await (const chunk of input.readChunks()) {
      this.setCurrentBytes(this.#currentBytes + chunk.length);
      await this.#task.yieldToEventLoop();
      yield chunk;
    }
  }

  setCurrentBytes(byteCount: number): void {
    this.#currentBytes = byteCount;
    this.#reportTotal();
  }

  /** Ends the current input, which counts as `byteCount` bytes. */
  endInput(byteCount = this.#currentBytes): void {
    this.#previousBytes += byteCount;
    this.setCurrentBytes(0);
  }

  /** Sets how much the addon has read of the files that were handed to it. */
  setNativeBytes(byteCount: number): void {
    this.#nativeBytes = byteCount;
    this.#reportTotal();
  }

  #reportTotal(): void {
    const done = this.#previousBytes + this.#currentBytes + this.#nativeBytes;
    if (done <= this.#reportedBytes) return;
    this.#reportedBytes = done;
    this.#task.reportProgress({ phase: 'read', done, total: this.#total });
  }
}

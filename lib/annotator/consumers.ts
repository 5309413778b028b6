// Lets a stream deliver its remaining output before it fails.

import { type Readable, Writable } from 'node:stream';
import { setTimeout } from 'node:timers/promises';

/** No event says that a destination has finished its writes, unless it has asked for a pause. */
const POLL_INTERVAL_MS = 5;

export class Consumers {
  readonly #stream: Readable;
  readonly #destinations: Writable[] = [];
  readonly #postponedCalls: (() => void)[] = [];

  constructor(stream: Readable) {
    this.#stream = stream;
  }

  /** Whether anything will read the stream's remaining output. */
  get isReading(): boolean {
    if (this.#destinations.some(({ destroyed, errored }) => destroyed || errored)) return false;
    return this.#stream.listenerCount('data') + this.#stream.listenerCount('readable') > 0;
  }

  addDestination(destination: NodeJS.WritableStream): void {
    if (destination instanceof Writable) this.#destinations.push(destination);
  }

  /**
   * `pipeline` destroys all its streams when one fails, which discards their buffers. This postpones the call with
   * `error` on the destinations until `releaseDestinations`. `onFailure` is called if one fails by itself.
   */
  postponeDestroy(error: Error, onFailure: () => void): void {
    for (const destination of this.#destinations) {
      const { destroy } = destination;
      let isPostponed = false;
      destination.destroy = (reason) => {
        if (reason === error) isPostponed = true;
        else destroy.call(destination, reason);
        return destination;
      };
      destination.once('close', onFailure);
      this.#postponedCalls.push(() => {
        destination.destroy = destroy;
        if (isPostponed) destination.destroy(error);
      });
    }
  }

  releaseDestinations(): void {
    for (const call of this.#postponedCalls.splice(0)) call();
  }

  /** Resolves once the output has been read and the destinations have written it, or nothing is reading. */
  async waitForDelivery(): Promise<void> {
    const hasBufferedData = (stream: Readable | Writable): boolean =>
      ('readableLength' in stream && stream.readableLength > 0) ||
      (stream !== this.#stream && (stream as Writable).writableLength > 0);
    const isPending = (): boolean => [this.#stream, ...this.#destinations].some(hasBufferedData);
    while (!this.#stream.destroyed && this.isReading && isPending()) await setTimeout(POLL_INTERVAL_MS);
  }
}

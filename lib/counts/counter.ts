import { addAbortListener } from 'node:events';
import { Writable } from 'node:stream';
import { finished } from 'node:stream/promises';
import { Pipeline } from '../ingest/pipeline.js';
import { type Row, RowPacker } from '../io/formats/rows.js';
import { watchPipedSources } from '../io/piped-source.js';
import { parseOptions } from '../runtime/options.js';
import { Task } from '../runtime/task.js';
import { CountSink } from './count.js';
import type { Counts } from './counts.js';
import { type CountOptions, countSchema } from './options.js';
import { unpackCounts } from './packed.js';

/** A stream that takes notes, as strings or as rows with a text column. */
export interface Counter extends Writable {
  /** Settles once the stream has ended, or has failed. */
  result(): Promise<Counts>;
}

/** Counts the notes that are written to it, with backpressure. */
export function createCounter(options?: CountOptions): Counter {
  const parsed = parseOptions(countSchema, options);
  const controller = new AbortController();
  const task = new Task({ signal: controller.signal, onProgress: parsed.onProgress });
  const resources = new DisposableStack();
  const sink = resources.use(new CountSink(task, parsed));
  const pipeline = resources.use(
    new Pipeline(task, parsed, { selection: sink.selection, scan: sink.scan, sinks: [sink] }),
  );
  const packer = new RowPacker(pipeline.sourceOptions);
  let counts: Counts;

  async function finishCount(): Promise<void> {
    const batch = packer.takeLastBatch();
    if (batch) await pipeline.writeBatch(batch);
    pipeline.endInput();
    counts = await unpackCounts(task, await sink.buildCounts(await pipeline.finishInput()));
    await task.waitForProgressReports();
  }

  const stream = new Writable({
    objectMode: true,
    write(row: Row, _encoding, done) {
      let writing: Promise<void> | undefined;
      try {
        const batch = packer.addRow(row);
        writing = batch && pipeline.writeBatch(batch);
      } catch (error) {
        writing = Promise.reject(error);
      }
      if (writing) writing.then(() => done(), done);
      else done();
    },
    final(done) {
      finishCount().then(() => done(), done);
    },
    destroy(error, done) {
      controller.abort();
      resources.dispose();
      done(error);
    },
  });
  const { signal } = parsed;
  if (signal?.aborted) stream.destroy(signal.reason);
  else if (signal) resources.use(addAbortListener(signal, () => stream.destroy(signal.reason)));
  watchPipedSources(stream, 'a counter', "pass a file's stream to count");

  const result = finished(stream).then(() => counts);
  // The failure also reaches whoever listens to the stream, who need not ask for the result.
  result.catch(() => {});
  return Object.assign(stream, { result: () => result });
}

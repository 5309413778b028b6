// Sequential decompression, for streams and for formats that are parsed in JavaScript.

import { getSimdLimit } from '../text/native.js';
import { loadNative } from './native.js';
import { convertReadError, createStreamError } from './read-errors.js';

const OUTPUT_BYTES = 1 << 18;

/** Each chunk is overwritten by the next. */
export async function* inflateGzip(
  name: string,
  chunks: AsyncIterable<Uint8Array>,
): AsyncGenerator<Uint8Array> {
  const { createGzipStream, appendGzipInput, inflateInto, endGzipInput } = loadNative();
  using stream = createGzipStream(getSimdLimit());
  const output = Buffer.allocUnsafe(OUTPUT_BYTES);
  try {
    for await (const chunk of chunks) {
      for (let offset = 0; offset < chunk.length; offset += OUTPUT_BYTES) {
        appendGzipInput(stream, chunk.subarray(offset, offset + OUTPUT_BYTES));
        for (let size = inflateInto(stream, output); size > 0; size = inflateInto(stream, output))
          yield output.subarray(0, size);
      }
    }
    endGzipInput(stream);
  } catch (error) {
    throw convertReadError(error, () => ({ name }));
  }
}

export async function* decompressZstd(
  name: string,
  chunks: AsyncIterable<Uint8Array>,
): AsyncGenerator<Uint8Array> {
  const { createZstdDecompress } = await import('node:zlib');
  const decoder = createZstdDecompress({ chunkSize: 4 * OUTPUT_BYTES, rejectGarbageAfterEnd: true });
  const writeChunks = async (): Promise<void> => {
    for await (const chunk of chunks) {
      // The source may reuse `chunk`, so each write is awaited.
      const { promise, resolve } = Promise.withResolvers();
      decoder.once('close', resolve).write(chunk, resolve);
      await promise;
      if (decoder.off('close', resolve).destroyed) return;
    }
    decoder.end();
  };
  writeChunks().catch((error) => decoder.destroy(error));
  try {
    yield* decoder;
  } catch (error) {
    const { code = '' } = Object(error) as NodeJS.ErrnoException;
    if (!/^(Z_|ZSTD_|ERR_TRAILING_JUNK)/.test(code)) throw error;
    throw createStreamError(code === 'Z_BUF_ERROR' ? 'zstd truncated' : 'zstd damaged', name, error);
  }
}

import { brotliDecompressSync, gunzipSync, zstdDecompressSync } from 'node:zlib';
import type { CompressionCodec, Compressors } from 'hyparquet';
import { compressors } from 'hyparquet-compressors';

/** zlib refuses a limit of 0, which is the size of an empty dictionary. */
function limitOutputSize(decompress: (bytes: Uint8Array, options: object) => Buffer): Compressors['GZIP'] {
  return (bytes, size) => decompress(bytes, { maxOutputLength: Math.max(1, size), chunkSize: 1 << 18 });
}

export const CODECS: Compressors = {
  ...compressors,
  GZIP: limitOutputSize(gunzipSync),
  BROTLI: limitOutputSize(brotliDecompressSync),
  ZSTD: limitOutputSize(zstdDecompressSync),
};

export function isSupportedCodec(codec: CompressionCodec): boolean {
  return codec === 'UNCOMPRESSED' || codec in CODECS;
}

/** Returns a page of `size` bytes in a buffer of its own. The first `plainSize` of `bytes` are not compressed. */
export function decompressPage(
  bytes: Uint8Array,
  codec: CompressionCodec,
  plainSize: number,
  size: number,
): Uint8Array {
  if (codec === 'UNCOMPRESSED') return bytes;
  const rest =
    size > plainSize ? CODECS[codec]?.(bytes.subarray(plainSize), size - plainSize) : new Uint8Array(0);
  if (rest?.length !== size - plainSize)
    throw new RangeError(`a page does not have its stated size (${size})`);
  if (rest.buffer.byteLength === size && plainSize === 0) return rest;
  const page = new Uint8Array(size);
  page.set(bytes.subarray(0, plainSize));
  page.set(rest, plainSize);
  return page;
}

import type { Readable, Writable } from 'node:stream';
import { finished } from 'node:stream/promises';
import { LexitailError } from '../runtime/errors.js';
import { isDecodedTextStream } from './source.js';

/**
 * Destroys `stream`, which takes notes, if a source that is piped to it fails or yields pieces of a file. `pipe`,
 * unlike `pipeline`, would leave it waiting forever on a source that has failed. `remedy` ends the error message.
 */
export function watchPipedSources(stream: Writable, noun: string, remedy: string): void {
  stream.on('pipe', (source: Readable) => {
    finished(source, { writable: false }).catch((error) => stream.destroy(error));
    if (isDecodedTextStream(source))
      stream.destroy(
        new LexitailError('BAD_OPTION', `${noun} takes whole notes, not pieces of a file; ${remedy}`),
      );
  });
}

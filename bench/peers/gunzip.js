// Baseline: inflates a file with node:zlib and discards the output.

import { createReadStream } from 'node:fs';
import { createGunzip } from 'node:zlib';

const MEBIBYTE = 1 << 20;
createReadStream(process.argv[2], { highWaterMark: MEBIBYTE })
  .pipe(createGunzip({ chunkSize: MEBIBYTE }))
  .resume();

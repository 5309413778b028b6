import { join } from 'node:path';
import { createTempDirectory, createTempFile } from '../support/files.ts';

export function createModelPath() {
  return join(createTempDirectory(), 'model.bin');
}

/**
 * Writes a text-format model and returns its path. `angles` maps each term to the angle of its unit vector, in
 * degrees.
 */
export function createPlanarModel(angles) {
  const rows = Object.entries(angles).map(([term, degrees]) => {
    const angle = (degrees * Math.PI) / 180;
    return `${term} ${Math.cos(angle)} ${Math.sin(angle)}\n`;
  });
  return createTempFile('model.txt', `${rows.length} 2\n${rows.join('')}`);
}

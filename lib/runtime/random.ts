/**
 * Returns a seeded generator of numbers in [0, 1): Doty-Humphrey's sfc32. Used to sample notes and to generate
 * synthetic notes.
 */
export function createRandom(seed: number): () => number {
  let a = 0x9e3779b9 | 0;
  let b = seed | 0;
  let c = (seed / 2 ** 32) | 0;
  let counter = 1;
  const generateNext = (): number => {
    const result = (((a + b) | 0) + counter) | 0;
    counter = (counter + 1) | 0;
    a = b ^ (b >>> 9);
    b = (c + (c << 3)) | 0;
    c = (((c << 21) | (c >>> 11)) + result) | 0;
    return (result >>> 0) / 2 ** 32;
  };
  // Discards 20 outputs to decorrelate adjacent seeds.
  for (let i = 0; i < 20; i++) generateNext();
  return generateNext;
}

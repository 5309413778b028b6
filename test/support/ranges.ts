/** Sets the size of the pipeline's byte ranges, until the result is disposed. */
export function setRangeBytes(size) {
  process.env.LEXITAIL_RANGE_BYTES = String(size);
  return { [Symbol.dispose]: () => delete process.env.LEXITAIL_RANGE_BYTES };
}

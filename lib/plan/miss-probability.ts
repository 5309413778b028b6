// The probability that a sample misses a term, that is, contains fewer than `atLeast` examples of it.

/** Prevents rounding error from rejecting a sample that meets its target exactly. */
const RELATIVE_TOLERANCE = 1e-12;
/** A summand below this fraction of the sum does not change it in double precision. */
const SUMMATION_EPSILON = 1e-17;

const SMALL_LOG_FACTORIALS = [0];
for (let n = 1; n < 32; n++) SMALL_LOG_FACTORIALS.push(SMALL_LOG_FACTORIALS[n - 1] + Math.log(n));

/** Computes ln n! − (n + ½) ln n + n − ½ ln 2π by Stirling's series. */
function computeStirlingRemainder(n: number): number {
  const square = n * n;
  return (1 / 12 - (1 / 360 - (1 / 1260 - 1 / 1680 / square) / square) / square) / n;
}

function computeLogFactorial(n: number): number {
  if (n < SMALL_LOG_FACTORIALS.length) return SMALL_LOG_FACTORIALS[n];
  return (n + 0.5) * Math.log(n) - n + 0.5 * Math.log(2 * Math.PI) + computeStirlingRemainder(n);
}

/** Computes ln n(n − 1)…(n − k + 1), avoiding the cancellation between two large log factorials. */
function computeLogFallingFactorial(n: number, k: number): number {
  const difference = n - k;
  if (difference < SMALL_LOG_FACTORIALS.length)
    return computeLogFactorial(n) - computeLogFactorial(difference);
  return (
    k * Math.log(n) -
    (difference + 0.5) * Math.log1p(-k / n) -
    k +
    computeStirlingRemainder(n) -
    computeStirlingRemainder(difference)
  );
}

/** A unimodal distribution on the non-negative integers. */
interface UnimodalDistribution {
  mean: number;
  computeLogMass(k: number): number;
  /** Returns P(X = k + 1) / P(X = k). */
  computeMassRatio(k: number): number;
}

/** Computes P(X < k). Sums the tail that excludes the mean, so that the summands decay quickly. */
function computeProbabilityBelow(
  { mean, computeLogMass, computeMassRatio }: UnimodalDistribution,
  k: number,
): number {
  const isUpperTail = k > mean;
  let x = isUpperTail ? k : k - 1;
  let sum = 0;
  for (let mass = Math.exp(computeLogMass(x)); x >= 0 && mass > sum * SUMMATION_EPSILON;) {
    sum += mass;
    mass = isUpperTail ? mass * computeMassRatio(x++) : mass / computeMassRatio(--x);
  }
  return isUpperTail ? 1 - sum : sum;
}

/** Hypergeometric: `sampleSize` notes are drawn from `corpusSize`, of which `documentFrequency` have the term. */
export function computeExactMissProbability(
  corpusSize: number,
  documentFrequency: number,
  sampleSize: number,
  atLeast: number,
): number {
  // The distribution is symmetric in these two arguments, and the rounding error grows with `smaller`.
  const smaller = Math.min(documentFrequency, sampleSize);
  const larger = Math.max(documentFrequency, sampleSize);
  if (atLeast > smaller) return 1;
  if (atLeast <= smaller + larger - corpusSize) return 0;
  const computeLogMass = (k: number): number =>
    computeLogFallingFactorial(smaller, k) -
    computeLogFactorial(k) +
    computeLogFallingFactorial(larger, k) +
    computeLogFallingFactorial(corpusSize - larger, smaller - k) -
    computeLogFallingFactorial(corpusSize, smaller);
  const computeMassRatio = (k: number): number =>
    ((smaller - k) * (larger - k)) / ((k + 1) * (corpusSize - smaller - larger + k + 1));
  return computeProbabilityBelow(
    { mean: (smaller * larger) / corpusSize, computeLogMass, computeMassRatio },
    atLeast,
  );
}

/** Poisson: `mean` is the expected number of occurrences in the sample. */
export function computePoissonMissProbability(mean: number, atLeast: number): number {
  if (mean === 0) return 1;
  const computeLogMass = (k: number): number => k * Math.log(mean) - mean - computeLogFactorial(k);
  return computeProbabilityBelow({ mean, computeLogMass, computeMassRatio: (k) => mean / (k + 1) }, atLeast);
}

/** Finds the minimum sample size that succeeds with `probability`. `computeMiss` must decrease to 0. */
export function findMinSampleSize(probability: number, computeMiss: (size: number) => number): number {
  const isTooSmall = (size: number): boolean =>
    computeMiss(size) > (1 - probability) * (1 + RELATIVE_TOLERANCE);
  let high = 1;
  while (isTooSmall(high)) high *= 2;
  for (let low = Math.floor(high / 2); high - low > 1;) {
    const middle = low + Math.floor((high - low) / 2);
    if (isTooSmall(middle)) low = middle;
    else high = middle;
  }
  return high;
}

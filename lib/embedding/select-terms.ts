// Chooses how many of the ranked candidate terms are needed to describe a target term.

type Vector = ArrayLike<number>;

/** A direction that is shorter than this after orthogonalization is spanned by the earlier ones. */
const MIN_NORM = 1e-6;

export function computeDotProduct(a: Vector, b: Vector): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

/** A zero vector is returned as zeros. */
export function normalizeVector(vector: Vector): Float64Array {
  const norm = Math.sqrt(computeDotProduct(vector, vector)) || 1;
  return Float64Array.from(vector, (value) => value / norm);
}

function subtractProjection(vector: Float64Array, unitVector: Float64Array): void {
  const length = computeDotProduct(vector, unitVector);
  for (let i = 0; i < vector.length; i++) vector[i] -= length * unitVector[i];
}

/**
 * Regresses `target` on the first k of `candidates`, with the d dimensions as observations, and returns the k ≥ 1
 * that minimizes BIC = d · ln(RSS / d) + k · ln d. k is at most d / 2, because RSS falls to 0 as k approaches d.
 * All the vectors have unit length.
 */
export function selectCountByBic(target: Float64Array, candidates: Float64Array[]): number {
  const dimensions = target.length;
  const residual = target.slice();
  const basis: Float64Array[] = [];
  let [bestCount, bestCriterion] = [0, Infinity];
  for (const [i, candidate] of candidates.slice(0, Math.ceil(dimensions / 2)).entries()) {
    const direction = candidate.slice();
    for (const unitVector of basis) subtractProjection(direction, unitVector);
    if (computeDotProduct(direction, direction) > MIN_NORM ** 2) {
      basis.push(normalizeVector(direction));
      subtractProjection(residual, basis[basis.length - 1]);
    }
    const sumOfSquares = Math.max(computeDotProduct(residual, residual), MIN_NORM ** 2);
    const criterion = dimensions * Math.log(sumOfSquares / dimensions) + (i + 1) * Math.log(dimensions);
    if (criterion < bestCriterion) [bestCount, bestCriterion] = [i + 1, criterion];
  }
  return bestCount;
}

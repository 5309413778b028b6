import { distribution } from '../../fit/distribution.js';
import { fitPowerLawFromOne } from '../../fit/likelihood.js';
import type { Curve, Spectrum } from '../../fit/types.js';
import { computeGrowthCurve, fitLogLogLine, sumOverWords } from './describe.js';

/** Plot data for the descriptive figures. It contains no words. */
export interface VocabularyCurves {
  /** Frequency (y) against rank (x). */
  ranks: Curve;
  /** The number of words (y) with each count (x). */
  spectrum: Curve;
  /** The two lines fitted to the spectrum, each given by its endpoints. */
  regression: Curve | null;
  maximumLikelihood: Curve | null;
  /** The log-likelihood of all the words (y) against α (x). */
  likelihood: Curve | null;
  /** Expected types (y) against tokens (x). */
  growth: Curve;
}

/** Points within this ratio on both logarithmic axes are visually indistinguishable. */
const GRID_RATIO = 1.06;

function downsamplePoints(points: [number, number][]): Curve {
  const toGridIndex = (value: number): number => Math.round(Math.log(value) / Math.log(GRID_RATIO));
  const distinctPoints = [...new Map(points.map((point) => [point.map(toGridIndex).join(), point])).values()];
  return { x: distinctPoints.map(([x]) => x), y: distinctPoints.map(([, y]) => y) };
}

function createLogLogSegment(yAtOne: number, slope: number, maxX: number): Curve {
  return { x: [1, maxX], y: [yAtOne, yAtOne * maxX ** slope] };
}

export function computeVocabularyCurves(spectrum: Spectrum): VocabularyCurves {
  const bins = Array.from(spectrum.values, (value, i): [number, number] => [value, spectrum.counts[i]]);
  const maxCount = bins[bins.length - 1][0];
  let types = 0;
  const ranks = bins.toReversed().flatMap(([count, wordCount]): [number, number][] => {
    types += wordCount;
    return [
      [types - wordCount + 1, count],
      [types, count],
    ];
  });
  const tokens = sumOverWords(spectrum, (count) => count);
  const regression = fitLogLogLine(spectrum.values, spectrum.counts);
  const powerLaw = fitPowerLawFromOne(spectrum);
  const predictSingletonCount = (alpha: number): number =>
    types * distribution('power-law', { alpha }, { xmin: 1 }).mass(1);
  return {
    ranks: downsamplePoints(ranks),
    spectrum: downsamplePoints(bins),
    regression: regression && createLogLogSegment(Math.exp(regression.intercept), regression.slope, maxCount),
    maximumLikelihood:
      powerLaw && createLogLogSegment(predictSingletonCount(powerLaw.alpha), -powerLaw.alpha, maxCount),
    likelihood: powerLaw?.likelihood ?? null,
    growth: computeGrowthCurve(spectrum, tokens, Math.min(10, tokens), 30),
  };
}

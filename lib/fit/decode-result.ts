// Reads the numbers that `ResultWriter` in native/binding/fit.cc writes, in the same order. Building these objects
// through Node-API would take longer than a small fit.

import type {
  LikelihoodRatio,
  ModelFit,
  NativeFitResult,
  PowerLawFits,
  RankedFit,
  ReplicateCounts,
  RivalFit,
  TestedFit,
} from './native.js';
import { PARAMETER_NAMES } from './parameters.js';
import { MODELS } from './types.js';

class ResultReader {
  readonly #numbers: Float64Array;
  #offset = 0;

  constructor(numbers: Float64Array) {
    this.#numbers = numbers;
  }

  readNumber(): number {
    return this.#numbers[this.#offset++];
  }

  readColumn(): Float64Array {
    const length = this.readNumber();
    this.#offset += length;
    return this.#numbers.subarray(this.#offset - length, this.#offset);
  }

  readList<T>(readItem: (reader: ResultReader) => T): T[] {
    const items: T[] = [];
    for (let remaining = this.readNumber(); remaining > 0; remaining--) items.push(readItem(this));
    return items;
  }
}

function readModelFit(reader: ResultReader): ModelFit {
  const model = MODELS[reader.readNumber()];
  const parameters: Record<string, number> = {};
  for (const name of PARAMETER_NAMES[model]) parameters[name] = reader.readNumber();
  return {
    model,
    parameters,
    freeParameters: reader.readNumber(),
    collapsed: reader.readNumber() === 1,
    xmin: reader.readNumber(),
    n: reader.readNumber(),
    logLikelihood: reader.readNumber(),
  };
}

function readLikelihoodRatio(reader: ResultReader): LikelihoodRatio {
  return { logRatio: reader.readNumber(), squares: reader.readNumber() };
}

function readRivalFit(reader: ResultReader): RivalFit {
  return Object.assign(readModelFit(reader), {
    againstPowerLaw: readLikelihoodRatio(reader),
    againstCutOff: reader.readList(readLikelihoodRatio).at(0),
  });
}

function readRankedFit(reader: ResultReader): RankedFit {
  return Object.assign(readModelFit(reader), { bic: reader.readNumber(), ks: reader.readNumber() });
}

function readReplicateCounts(reader: ResultReader): ReplicateCounts {
  return { exceedanceCount: reader.readNumber(), fitted: reader.readNumber(), drawn: reader.readNumber() };
}

function readTestedFit(reader: ResultReader): TestedFit {
  const fit = readRankedFit(reader);
  return {
    ...fit,
    goodnessOfFit: readReplicateCounts(reader),
    resampled: Object.fromEntries(PARAMETER_NAMES[fit.model].map((name) => [name, reader.readColumn()])),
    gain: reader.readNumber(),
    againstPowerLaw: readReplicateCounts(reader),
  };
}

function readPowerLawFits(reader: ResultReader): PowerLawFits {
  return { xmin: reader.readColumn(), alpha: reader.readColumn(), ks: reader.readColumn() };
}

export function decodeFitResult(numbers: Float64Array): NativeFitResult {
  const reader = new ResultReader(numbers);
  return {
    xmin: reader.readNumber(),
    alpha: reader.readNumber(),
    ks: reader.readNumber(),
    nTail: reader.readNumber(),
    meanLog: reader.readNumber(),
    logLikelihood: reader.readNumber(),
    rivals: reader.readList(readRivalFit),
    ranking: reader.readList(readRankedFit),
    goodnessOfFit: readReplicateCounts(reader),
    bestModelGoodnessOfFit: readReplicateCounts(reader),
    resampled: readPowerLawFits(reader),
    tested: reader.readList(readTestedFit).at(0),
    outline: {
      values: reader.readColumn(),
      survivalCounts: reader.readColumn(),
      candidates: readPowerLawFits(reader),
    },
  };
}

import type { CountSettings, Counts } from '../counts/counts.js';
import type { Curve } from '../fit/types.js';
import type { IngestStatistics } from '../ingest/statistics.js';
import type { Source } from '../io/source.js';

/** The values for the first and the second group of a comparison. */
export type Pair<T> = [T, T];

/**
 * A list with a source for each group; an object of sources keyed by group name; or, with `groupBy`, any source. Counts
 * may replace the notes of all groups.
 */
export type ComparisonSource =
  Source | Counts | readonly (Source | Counts)[] | Readonly<Record<string, Source | Counts>>;

export interface PermutationTest {
  /** Null if no test is possible; the comparison's `caveats` say why. */
  p: number | null;
  /** `p` with Holm's adjustment for the number of comparisons. */
  adjustedP: number | null;
}

/** A statistic of both groups at `matchedTokens` tokens. Its members are null if it cannot be estimated. */
export interface Difference extends PermutationTest {
  values: Pair<number> | null;
  /** The first group's value minus the second's. */
  difference: number | null;
  /** The 95% confidence interval of `difference`. */
  interval: Pair<number> | null;
}

export interface AlphaDifference extends Difference {
  /** Common to both groups. */
  xmin: number | null;
  /** The number of words with a count of at least `xmin`. */
  tailSizes: Pair<number> | null;
}

export interface WordShift {
  word: string;
  /** The group in which the word is more frequent. */
  group: string;
  counts: Pair<number>;
  /** log₂ of the word's frequency in the first group over that in the second. Each count has 0.5 added. */
  logRatio: number;
}

export interface DivergentWord extends WordShift {
  /** The word's term of the divergence, in bits. */
  contribution: number;
}

export interface DistinguishingWord extends WordShift {
  /** The 95% confidence interval of `logRatio`. */
  interval: Pair<number>;
  p: number;
  /** `p` with Benjamini and Hochberg's adjustment for the tested words of this comparison. */
  q: number;
}

/** The Jensen–Shannon divergence of the two word distributions. */
export interface Divergence extends PermutationTest {
  /** In bits, from 0 to 1. */
  value: number;
  /** Its mean and 95th percentile over the permutations: the divergence that chance alone gives. */
  permuted: { mean: number; percentile95: number } | null;
  /** The words that contribute most, of those that the privacy rule allows. */
  words: DivergentWord[];
}

export interface GroupSize {
  notes: number;
  /** Without a patient column, the distinct notes. Null for counts. */
  patients: number | null;
  tokens: number;
}

/** A point of the volcano plot. */
export interface WordPoint {
  logRatio: number;
  /** −log₁₀ p */
  significance: number;
  /** Null unless it is a distinguishing word. */
  word: string | null;
}

export interface ComparisonDiagnostics {
  /** P(count ≥ x) of each group's words, at `matchedTokens` tokens. */
  tails: Pair<Curve> | null;
  /** The tested words in order of significance, without those that an earlier point would hide. */
  points: WordPoint[];
}

export interface GroupComparison {
  /** With more than two groups, the second is `rest`. */
  groups: Pair<string>;
  /** `all` for the whole notes. */
  section: string;
  sizes: Pair<GroupSize>;
  /** The patients that are in both groups. Null for counts. */
  sharedPatients: number | null;
  /** The token count of the smaller group, at which `alpha` and `richness` are measured. */
  matchedTokens: number | null;
  alpha: AlphaDifference;
  /** The number of distinct words. */
  richness: Difference;
  divergence: Divergence;
  /** The number of words that were tested. */
  testedWords: number;
  /** Every tested word with q ≤ 0.05, the most significant first. */
  words: DistinguishingWord[];
  /** Sentences that say why a statistic or test is null. */
  caveats: string[];
  /** What the figures of a report need. */
  diagnostics?: ComparisonDiagnostics;
}

export interface CorpusComparison {
  /** The lexitail version. */
  version: string;
  settings: CountSettings & { minSources: number; permutations: number; seed: number; xmin: number | null };
  notes: IngestStatistics;
  /** What the tests permute. Null for counts, which allow no test. */
  unit: 'patient' | 'note' | null;
  caveats: string[];
  /** Whether only common words are listed, because the patients could not be distinguished. */
  commonWordsOnly: boolean;
  /** The groups that a report may name. It numbers the others. */
  publicGroups: string[];
  /** By group, and then by section. */
  comparisons: GroupComparison[];
}

/**
 * What notes or counts determine of a result.
 * @internal
 */
export type PartialComparison = Omit<CorpusComparison, 'version' | 'settings'> & { settings: CountSettings };

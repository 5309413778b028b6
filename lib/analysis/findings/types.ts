import type { BootstrapTest, ModelName, ModelParameters, Rival, Support } from '../../fit/types.js';

/** One claim, with the figures that it rests on. */
export type Finding = (FitFinding | CorpusFinding) & FindingSubject;

/** The data set that a finding describes. A finding of the whole corpus or of a numeric sample has none of these properties. */
export interface FindingSubject {
  /** The name of the data set in tables, such as "Surgery / allergies". */
  subject?: string;
  group?: string | null;
  section?: string;
}

interface Sentence {
  /** The claim in English, without the name of its data set. */
  text: string;
}

/** A test of `model` against a reference law. `logRatio` is the reference's log-likelihood minus that of `model`. */
export interface RatioTest {
  model: Rival;
  logRatio: number;
  p: number;
}

export type FitFinding = Sentence &
  (
    | { kind: 'not-fitted'; reason: string }
    | {
        kind: 'power-law';
        alpha: number;
        interval: [number, number] | null;
        xmin: number;
        nTail: number;
        reliable: boolean;
        goodnessOfFit: BootstrapTest | null;
        /** Null if the fit was not tested. */
        rejected: boolean | null;
      }
    /** The power law with a cut-off fits the tail significantly better than the pure law. */
    | { kind: 'cut-off'; parameters: ModelParameters; logRatio: number; p: number }
    /** The other rivals with one outcome against the pure law. */
    | { kind: 'rivals'; outcome: 'better' | 'undecided' | 'collapsed' | 'worse'; tests: RatioTest[] }
    /** The rivals with a higher likelihood than a cut-off that is itself better than the pure law. */
    | { kind: 'above-cut-off'; significant: boolean; tests: RatioTest[] }
    | {
        kind: 'best-model';
        model: ModelName;
        runnerUp: ModelName;
        bicLead: number;
        goodnessOfFit: BootstrapTest | null;
        /** Also true for a power law that is rejected on its tail. Null if the fit was not tested. */
        rejected: boolean | null;
      }
    | {
        kind: 'tested-model';
        model: ModelName;
        goodnessOfFit: BootstrapTest | null;
        rejected: boolean | null;
      }
    | { kind: 'two-regimes'; gain: number; p: number; significant: boolean }
    | { kind: 'half-sample'; interval: [number, number]; standardError: number; patients: number }
  );

/** Summaries cover either the whole notes of each group, or the sections. */
export type SummaryScope = 'groups' | 'sections';

export type CorpusFinding = Sentence &
  (
    | { kind: 'near-duplicates'; share: number }
    | { kind: 'duplicates'; copies: number }
    | { kind: 'no-sections'; sections: string[] }
    | { kind: 'exclusions'; scope: SummaryScope; datasets: number; shortTails: number; notFitted: number }
    | {
        kind: 'alpha-range';
        scope: SummaryScope;
        datasets: number;
        lowest: number;
        median: number;
        highest: number;
      }
    | {
        kind: 'support-counts';
        scope: SummaryScope;
        datasets: number;
        rejected: number;
        support: Record<Support, number>;
      }
    | {
        kind: 'best-model-counts';
        scope: SummaryScope;
        models: { model: ModelName; datasets: number; rejected: number }[];
        tested: number;
        rejected: number;
      }
    | { kind: 'multiplicity'; tests: number; rejected: number; rejectedAfterAdjustment: number }
    | { kind: 'variant'; variant: string; datasets: number; supportChanges: number; largestShift: number }
  );

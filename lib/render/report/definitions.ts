// The terms that a report's findings and tables use.

import { MODEL_LABELS } from '../../fit/labels.js';
import { MIN_RELIABLE_TAIL_SIZE, MODELS, type ModelName } from '../../fit/types.js';
import { capitalizeFirstLetter } from '../../runtime/text-format.js';
import type { Chapter } from './outline.js';

const MODEL_FORMULAS: Record<ModelName, string> = {
  'power-law': 'p(x) ∝ x^{−α}',
  'truncated-power-law': 'p(x) ∝ x^{−α} · exp(−λx)',
  lognormal:
    'ln x is normal, with mean μ and standard deviation σ. It is fitted as b = 1/(2σ²) and a = (ln x₀ − μ)/σ², where x₀ is the start of the range.',
  exponential: 'p(x) ∝ exp(−λx)',
  'stretched-exponential': 'P(X ≥ x) ∝ exp(−(λx)^{β}). It is fitted as β and c = β·(λx₀)^{β}.',
  'two-regime': 'p(x) ∝ x^{−α₁} up to the breakpoint, and ∝ x^{−α₂} above it',
  'zipf-mandelbrot': 'p(x) ∝ (x + q)^{−α}',
  'yule-simon': 'p(x) ∝ Γ(x) / Γ(x + α), for whole numbers only',
};

export const DEFINITION_CHAPTERS: Chapter[] = [
  {
    heading: 'Definitions',
    definitions: [
      [
        'Tail, xmin and α',
        `The tail is the observations from xmin up, and α is the exponent of the pure power law that is fitted to it. A tail of fewer than ${MIN_RELIABLE_TAIL_SIZE} observations is too short to rely on.`,
      ],
      [
        'Goodness-of-fit p, or p (fit)',
        'The share of samples drawn from a fitted model whose Kolmogorov–Smirnov (KS) distance is at least that of the data. At 0.10 or less the model is rejected. A model that is not rejected is plausible, not confirmed.',
      ],
      [
        'Likelihood-ratio and Vuong p, or p (ratio)',
        'Whether one of two laws fits the tail better, at the 0.10 level. Neither law need fit well. An inconclusive test does not show that they fit equally well.',
      ],
      [
        'Support',
        'The verdict on the pure power law, on the scale of Clauset, Shalizi and Newman (2009). It is the first of these that applies. "With cut-off": a cut-off fits significantly better, whether or not the pure law is rejected. "None": the pure law is rejected. "Good": it is not rejected, and each other rival fits significantly worse or reduces to a power law. "Moderate": it is not rejected, but some rival is not excluded.',
      ],
      [
        'BIC',
        'The Bayesian information criterion, which ranks the models of the whole range by likelihood, with a penalty for each parameter. Lower is better. A difference under 2 is a tie, and one over 10 is decisive. The best model can still be rejected.',
      ],
    ],
  },
  {
    heading: 'The eight models',
    definitions: MODELS.map((model) => [capitalizeFirstLetter(MODEL_LABELS[model]), MODEL_FORMULAS[model]]),
  },
];

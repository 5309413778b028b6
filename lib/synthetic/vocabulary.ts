// An unbounded vocabulary: common clinical English at the top ranks, and pseudowords at all other ranks.

const COMMON_WORDS =
  `the and was of to with on in a for is patient he she no at his her mg as had that were by daily not
from be left right blood day this an but pain history which or has are been have after normal also one discharge
hospital given admission po there noted tablet started time showed prior chest well continued due will days two
status without up per then when post who it acute follow home stable pressure rate heart mild disease likely
transferred during if negative bilateral lower care since did all course exam fluid pulmonary cardiac clear
lung artery renal small seen evidence recent abdominal further treated hours over found chronic dose some
increased remained improved received placed surgery week weeks until both any about into upon while where very
moderate severe upper bowel urine valve ventricular aortic edema effusion infection culture fever cough nausea
breath shortness symptoms changes consistent unchanged underwent performed revealed reported developed presented
admitted discharged required tolerated resolved decreased elevated intact soft tender regular rhythm sounds
room air oxygen saturation temperature pulse weight diet oral intravenous antibiotics therapy medication
procedure catheter line tube drain wound incision skin head neck back leg arm extremities abdomen liver kidney
scan imaging ultrasound study findings level count sodium potassium creatinine hematocrit platelets function
failure bleeding fracture mass lesion stenosis obstruction swelling weakness fatigue dizziness vomiting
morning evening night today month months year years old male female woman man family physician team service
clinic floor unit emergency department outpatient rehabilitation appointment plan should may could would more
most other new same several first second last next high low good poor slowly initially currently otherwise`.split(
    /\s/,
  );

const PREFIXES = [
  '',
  '',
  ...'peri endo hyper hypo para sub trans intra dys poly micro retro epi neo'.split(' '),
];
const ONSETS = 'b c d f g l m n p r s t v z br cr fl gl pl pr st th tr ch ph'.split(' ');
const VOWELS = 'a e i o u'.split(' ');
const SUFFIXES =
  'litis mosis ral tic sia loma nase pine rol mide tomy nous pathy gram zed ling ctive rium'.split(' ');

/** Encodes `rank` in syllables, so that distinct ranks give distinct words and larger ranks give longer words. */
function createPseudoword(rank: number): string {
  let word = SUFFIXES[rank % SUFFIXES.length];
  let quotient = Math.floor(rank / SUFFIXES.length);
  const prefix = PREFIXES[(7 * quotient + rank) % PREFIXES.length];
  do {
    word =
      ONSETS[quotient % ONSETS.length] + VOWELS[Math.floor(quotient / ONSETS.length) % VOWELS.length] + word;
    quotient = Math.floor(quotient / (ONSETS.length * VOWELS.length));
  } while (quotient > 0);
  return prefix + word;
}

// Rank r has weight 1/(r + RANK_OFFSET) up to BREAKPOINT_RANK, and decays with exponent TAIL_EXPONENT above it.
// Large corpora have these two regimes, and the tail makes the vocabulary grow by Heaps' law.
const RANK_OFFSET = 1.5;
const BREAKPOINT_RANK = 1500;
const TAIL_EXPONENT = 1.8;
const HEAD_MASS = Math.log(BREAKPOINT_RANK / RANK_OFFSET);
const TAIL_MASS = 1 / (TAIL_EXPONENT - 1);
const MAX_RANK = 2 ** 40;

/** The inverse CDF: returns the zero-based rank at which the cumulative token share reaches `quantile`. */
export function getRankAtQuantile(quantile: number): number {
  const mass = quantile * (HEAD_MASS + TAIL_MASS);
  const shiftedRank =
    mass < HEAD_MASS
      ? RANK_OFFSET * Math.exp(mass)
      : BREAKPOINT_RANK * (1 - (mass - HEAD_MASS) / TAIL_MASS) ** -TAIL_MASS;
  return Math.floor(Math.min(shiftedRank - RANK_OFFSET, MAX_RANK));
}

const WORD_CACHE_SIZE = 1 << 16;
const wordCache: string[] = [...COMMON_WORDS];

export function getWordAtRank(rank: number): string {
  if (rank >= WORD_CACHE_SIZE) return createPseudoword(rank);
  while (wordCache.length <= rank) wordCache.push(createPseudoword(wordCache.length));
  return wordCache[rank];
}

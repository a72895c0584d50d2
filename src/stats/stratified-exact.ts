/** One case's failures in the same number of runs on each side. */
export interface Stratum {
  baselineFails: number;
  candidateFails: number;
}

/** The probabilities of `first`, `first + 1`, and so on. */
interface Distribution {
  first: number;
  mass: number[];
}

/** Dropping tails this thin keeps a sum of n cases √n wide, and moves no p-value by a visible amount. */
const NEGLIGIBLE = 1e-22;

const ZERO: Distribution = { first: 0, mass: [1] };

/** Fisher's exact test stratified by case, one-sided: does the candidate fail more often than the baseline? */
export function stratifiedExact(strata: readonly Stratum[], runs: number): number {
  const casesByTotal = new Array<number>(2 * runs + 1).fill(0);
  let observed = 0;
  for (const { baselineFails, candidateFails } of strata) {
    const total = baselineFails + candidateFails;
    casesByTotal[total] = (casesByTotal[total] ?? 0) + 1;
    observed += candidateFails;
  }
  const { first, mass } = casesByTotal.reduce(
    (sum, cases, total) => (cases ? convolve(sum, sumOfCopies(candidateShare(total, runs), cases)) : sum),
    ZERO,
  );
  if (observed <= first) return 1;
  return mass.slice(observed - first).reduceRight((tail, probability) => tail + probability, 0);
}

/** How many of `total` failures fall to the candidate if the sides are alike: a hypergeometric distribution. */
function candidateShare(total: number, runs: number): Distribution {
  const first = Math.max(0, total - runs);
  const weights: number[] = [];
  for (let x = first, weight = 1; x <= Math.min(total, runs); x++) {
    weights.push(weight);
    weight *= ((total - x) * (runs - x)) / ((x + 1) * (runs - total + x + 1));
  }
  const sum = weights.reduce((a, b) => a + b);
  return { first, mass: weights.map((weight) => weight / sum) };
}

function sumOfCopies(one: Distribution, copies: number): Distribution {
  if (copies === 1) return one;
  const half = sumOfCopies(one, Math.floor(copies / 2));
  const even = convolve(half, half);
  return copies % 2 ? convolve(even, one) : even;
}

function convolve(a: Distribution, b: Distribution): Distribution {
  const mass = new Array<number>(a.mass.length + b.mass.length - 1).fill(0);
  for (let i = 0; i < a.mass.length; i++) {
    const left = a.mass[i] ?? 0;
    for (let j = 0; j < b.mass.length; j++) mass[i + j] = (mass[i + j] ?? 0) + left * (b.mass[j] ?? 0);
  }
  const matters = (probability: number) => probability > NEGLIGIBLE;
  const start = mass.findIndex(matters);
  return { first: a.first + b.first + start, mass: mass.slice(start, mass.findLastIndex(matters) + 1) };
}

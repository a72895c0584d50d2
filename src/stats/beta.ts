/** ln Γ(x) for x > 0: Stirling's series, after stepping up to where it is exact to a double. */
function logGamma(x: number): number {
  let shift = 1;
  let z = x;
  for (; z < 16; z++) shift *= z;
  const w = 1 / (z * z);
  const series = (1 / 12 - w * (1 / 360 - w * (1 / 1260 - w * (1 / 1680 - w / 1188)))) / z;
  return (z - 0.5) * Math.log(z) - z + 0.5 * Math.log(2 * Math.PI) + series - Math.log(shift);
}

/** P(Beta(a, b) <= x). jStat's stops at seven digits and 100 terms, too few for large suites. */
export function betaCdf(x: number, a: number, b: number): number {
  if (x <= 0) return 0;
  if (x >= 1) return 1;
  const scale = Math.exp(logGamma(a + b) - logGamma(a) - logGamma(b) + a * Math.log(x) + b * Math.log1p(-x));
  // The fraction converges quickly only below the mean.
  return x < (a + 1) / (a + b + 2)
    ? scale / (a * continuedFraction(x, a, b))
    : 1 - scale / (b * continuedFraction(1 - x, b, a));
}

export function betaQuantile(probability: number, a: number, b: number): number {
  let low = 0;
  let high = 1;
  while (high - low > 1e-15) {
    const middle = (low + high) / 2;
    if (betaCdf(middle, a, b) < probability) low = middle;
    else high = middle;
  }
  return (low + high) / 2;
}

/** 1 + d₁/(1 + d₂/(1 + …)) for the incomplete beta function, by Lentz's method. */
function continuedFraction(x: number, a: number, b: number): number {
  let value = 1;
  let numerators = 1;
  let denominators = 0;
  for (let step = 1, change = 0; Math.abs(change - 1) > 1e-15; step++) {
    const m = Math.floor(step / 2);
    const term = (x * (step % 2 ? -(a + m) * (a + b + m) : m * (b - m))) / ((a + step - 1) * (a + step));
    denominators = 1 / (1 + term * denominators || 1e-300);
    numerators = 1 + term / numerators || 1e-300;
    change = numerators * denominators;
    value *= change;
  }
  return value;
}

/** `<=` with slack for rounding, since exact p-values and rates land right on their thresholds. */
export function atMost(value: number, limit: number): boolean {
  return value <= limit + 1e-12;
}

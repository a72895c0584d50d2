/** The nearest-rank percentile, 0 to 100, of values in ascending order: always a value that was seen. */
export function percentile(sorted: ArrayLike<number>, q: number): number | null {
  return sorted[Math.max(1, Math.ceil((q * sorted.length) / 100 - 1e-9)) - 1] ?? null;
}

export function dot(a: readonly number[], b: readonly number[]): number {
  // Two sums, so that the processor need not wait for each addition.
  let even = 0;
  let odd = 0;
  let at = 0;
  for (const last = a.length - 1; at < last; at += 2) {
    even += (a[at] as number) * (b[at] as number);
    odd += (a[at + 1] as number) * (b[at + 1] as number);
  }
  return even + odd + (at < a.length ? (a[at] as number) * (b[at] as number) : 0);
}

/** Scaled to length 1, unless it has none. */
export function unit(vector: readonly number[]): number[] {
  const length = Math.sqrt(dot(vector, vector)) || 1;
  return vector.map((value) => value / length);
}

export function sumOf(vectors: readonly (readonly number[])[]): number[] {
  const sum = (vectors[0] ?? []).map(() => 0);
  for (const vector of vectors) addTo(sum, vector);
  return sum;
}

export function addTo(sum: number[], vector: readonly number[], times = 1): void {
  for (let at = 0; at < sum.length; at++) (sum[at] as number) += times * (vector[at] as number);
}

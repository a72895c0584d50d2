const FAILURES_UNTIL_DOWN = 8;
const REST_MS = 30_000;

/**
 * Notices that a model is down, so that the remaining calls fail quickly. They then get one attempt each, or
 * none while the model rests, which it does when even failing is slow. Any answer ends the outage.
 */
export class Outage {
  #failures = 0;
  #answeredAt = Number.NEGATIVE_INFINITY;
  #restUntil = 0;
  #reason = '';

  get isDown(): boolean {
    return this.#failures >= FAILURES_UNTIL_DOWN;
  }

  get isResting(): boolean {
    return this.isDown && performance.now() < this.#restUntil;
  }

  get reason(): string {
    return this.#reason;
  }

  /** `time` is on the clock of `performance.now`. */
  hasAnsweredSince(time: number): boolean {
    return this.#answeredAt >= time;
  }

  answered(): void {
    this.#answeredAt = performance.now();
    this.#failures = 0;
    this.#restUntil = 0;
  }

  failed(error: Error, slowly: boolean): void {
    this.#failures++;
    if (this.isDown && slowly) this.rest(error);
  }

  rest(error: Error): void {
    this.#failures = FAILURES_UNTIL_DOWN;
    this.#restUntil = performance.now() + REST_MS;
    this.#reason = error.message;
  }
}

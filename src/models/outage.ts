const FAILED_CALLS_UNTIL_DOWN = 8;
const SLOW_FAILURE_MS = 250;
const REST_MS = 30_000;

/**
 * Notices that a model is down, so that the remaining calls fail quickly. They then get one attempt each, and
 * none for a while if even failing is slow. Any answer ends the outage.
 */
export class Outage {
  #failedCalls = 0;
  #restUntil = 0;
  reason = '';
  /** When the model last answered, on the clock of `performance.now`. */
  answeredAt: number | undefined;

  get isDown(): boolean {
    return this.#failedCalls >= FAILED_CALLS_UNTIL_DOWN;
  }

  get isResting(): boolean {
    return this.isDown && performance.now() < this.#restUntil;
  }

  answered(now: number): void {
    this.answeredAt = now;
    this.#failedCalls = 0;
    this.#restUntil = 0;
  }

  /** A call gave up, and its last attempt took `attemptMs`. */
  failed(error: Error, attemptMs: number): void {
    this.#failedCalls++;
    if (this.isDown && attemptMs >= SLOW_FAILURE_MS) this.rest(error);
  }

  rest(error: Error): void {
    this.#failedCalls = FAILED_CALLS_UNTIL_DOWN;
    this.#restUntil = performance.now() + REST_MS;
    this.reason = error.message;
  }
}

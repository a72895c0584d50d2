export interface Repetition {
  /** Does the step now, unless it is under way. */
  now(): void;
  /** Resolves once the last step has ended. */
  stop(): Promise<void>;
}

/** Does `step` at every interval, but never two at once. It must not reject. */
export function repeatedly(intervalMs: number, step: () => Promise<void>): Repetition {
  let underWay: Promise<void> | undefined;
  let isStopped = false;
  function now(): void {
    if (isStopped) return;
    underWay ??= step().finally(() => {
      underWay = undefined;
    });
  }
  const timer = setInterval(now, intervalMs);
  return {
    now,
    async stop() {
      isStopped = true;
      clearInterval(timer);
      await underWay;
    },
  };
}

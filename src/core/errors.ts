/** Bad usage, configuration or input. Stops the command with exit code 2. */
export class UsageError extends Error {
  override name = 'UsageError';

  /** `place` is a file and line or row, such as `cases.csv, row 7`. */
  constructor(problem: string, { place, remedy }: { place?: string; remedy: string }) {
    super(`${place ? `${place}: ` : ''}${problem}${remedy && ` ${remedy}`}`);
  }
}

/** Asks for something that the store does not hold. */
export class NotFoundError extends UsageError {}

/** A provider or transport failure. It says nothing about the candidate, so it is an error and never a fail. */
export class UnavailableError extends Error {
  override name = 'UnavailableError';
}

/** A call outlasted its deadline. */
export class DeadlineError extends Error {
  override name = 'DeadlineError';

  constructor(seconds: number) {
    super(`No answer within ${seconds} s.`);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Where a fault arose, without its message, which may quote patient text. */
export function traceOf(error: unknown): string {
  return error instanceof Error
    ? `${error.name}${error.stack?.split(error.message).at(-1) ?? ''}`
    : typeof error;
}

/** For `catch`, where bad input is a finding to report. Any other error is thrown on. */
export function keepUsageError(error: unknown): UsageError {
  if (error instanceof UsageError) return error;
  throw error;
}

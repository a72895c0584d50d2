import { messageOf, UsageError } from '../../core/errors.ts';
import { errorRedactor } from '../../project/without-secrets.ts';

const AREAS = ['configuration', 'rubrics', 'cases', 'lock', 'store', 'models', 'targets'] as const;

export type Area = (typeof AREAS)[number];

export interface Finding {
  area: Area;
  status: 'ok' | 'warning' | 'problem';
  /** Unless all is well, it says what to do. */
  message: string;
}

export class Findings {
  readonly #all = new Map<string, Finding>();
  readonly #redact = errorRedactor();
  readonly #signal: AbortSignal;

  constructor(signal: AbortSignal) {
    this.#signal = signal;
  }

  /** One fault can surface in several checks, and is told once. */
  add(area: Area, status: Finding['status'], text: string): void {
    const message = this.#redact(text);
    if (!this.#all.has(message)) this.#all.set(message, { area, status, message });
  }

  /** Undefined if it found a problem. `remedy` is for errors that name none, which are otherwise faults of ours. */
  async attempt<Value>(
    area: Area,
    work: () => Value | Promise<Value>,
    remedy?: string,
  ): Promise<Value | undefined> {
    try {
      return await work();
    } catch (error) {
      this.#signal.throwIfAborted();
      if (error instanceof UsageError) this.add(area, 'problem', error.message);
      else if (remedy) this.add(area, 'problem', `${messageOf(error)} ${remedy}`);
      else throw error;
      return undefined;
    }
  }

  hasProblem(area: Area): boolean {
    return this.list().some((finding) => finding.area === area && finding.status === 'problem');
  }

  list(): Finding[] {
    return AREAS.flatMap((area) => [...this.#all.values()].filter((finding) => finding.area === area));
  }
}

import type { Cache } from '../core/cache.ts';
import type { Spent } from '../core/run.ts';
import type { Usage } from '../core/transcript.ts';
import { withCache } from '../store/with-cache.ts';
import { charge } from './allowance.ts';
import { runPool } from './run-pool.ts';
import { concurrencyOf } from './start-run.ts';
import type { Workspace } from './workspace.ts';

/** The model calls of a command that makes no run: bounded, cached by item, and counted. */
export class Calls {
  readonly spent: Spent = { calls: 0, tokens: 0, cost: 0, unpriced: false };
  readonly #progress = { done: 0, total: 0, spent: this.spent };
  readonly #workspace: Workspace;
  readonly #concurrency: number;
  readonly #name: string;

  constructor(workspace: Workspace, concurrency: number | undefined, name: string) {
    this.#name = name;
    this.#workspace = workspace;
    this.#concurrency = concurrencyOf(workspace, { concurrency });
  }

  /** The first rejection ends it, once those in flight have finished. */
  async map<Input, Output>(
    inputs: readonly Input[],
    make: (input: Input) => Promise<Output>,
  ): Promise<Output[]> {
    const { signal, onProgress } = this.#workspace;
    const outputs: Output[] = [];
    const failure = new AbortController();
    const stop = AbortSignal.any([signal, failure.signal]);
    this.#progress.total += inputs.length;
    await runPool({
      items: [...inputs.entries()],
      concurrency: this.#concurrency,
      admit: () => (stop.aborted ? 'stop' : 'go'),
      perform: async ([index, input]) => {
        try {
          outputs[index] = await make(input);
        } catch (error) {
          failure.abort(error);
        }
        this.#progress.done++;
        onProgress(this.#progress, this.#name);
      },
    });
    stop.throwIfAborted();
    return outputs;
  }

  /** Keeps the answer with the item that it is about. */
  async cached<Answer extends { usage?: Usage }>(
    scope: string,
    { id }: { id: string },
    call: (cache: Cache) => Promise<Answer>,
  ): Promise<Answer> {
    return this.count(await withCache(this.#workspace.store, { scope, owner: id }, call));
  }

  count<Answer extends { usage?: Usage }>(answer: Answer): Answer {
    const { usage } = answer;
    if (!usage) return answer;
    this.spent.calls += Number(usage.inputTokens + usage.outputTokens > 0);
    charge(this.spent, usage);
    return answer;
  }
}

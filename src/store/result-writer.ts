import type { RecordedCase } from '../core/case.ts';
import { segmentOf } from '../core/case.ts';
import { bytesHash } from '../core/hash.ts';
import type { Json } from '../core/json.ts';
import type { Sample } from '../core/ledger.ts';
import type { Result, Verdict } from '../core/result.ts';
import type { Progress } from '../core/run.ts';
import { together } from '../core/together.ts';
import { saveContents } from './contents.ts';
import { addRows, putRows } from './put-rows.ts';
import { updateRun } from './runs.ts';
import { searchableText } from './search.ts';
import { encode, inTransaction, type Store } from './store.ts';

export interface Finished {
  of: RecordedCase;
  result: Result;
  sample: Sample;
  /** Model answers to remember, by key. */
  cached: Map<string, Json>;
}

const KEY = ['run', 'side', 'suite', 'case_id', 'sample'] as const;

/** Commits results as they finish. Those that finish together, or during another's commit, share a transaction. */
export class ResultWriter {
  readonly #store: Store;
  readonly #run: string;
  readonly #progress: Progress | undefined;
  readonly #systemHashes = new Map<string, string>();

  /** A worker has no `progress`, which is for the process that decides the run. */
  constructor(store: Store, run: string, progress?: Progress) {
    this.#store = store;
    this.#run = run;
    this.#progress = progress;
  }

  /** Resolves once the result would survive a killed process. */
  readonly write = together((items: Finished[]) =>
    inTransaction(this.#store, (store) => this.#commit(store, items)),
  );

  /** For a store that is in a transaction. */
  writeAll(items: Finished[]): Promise<void> {
    return this.#commit(this.#store, items);
  }

  async #commit(store: Store, items: Finished[]): Promise<void> {
    const newSystems: string[] = [];
    const textRows = (bodyOf: (item: Finished) => string) =>
      items.map((item) => this.#textRow(item.result, bodyOf(item)));
    await putRows(
      store,
      'results',
      KEY,
      items.map((item) => this.#resultRow(item)),
    );
    await putRows(
      store,
      'transcripts',
      KEY,
      textRows(({ result }) => this.#transcriptBody(result, newSystems)),
    );
    await putRows(
      store,
      'search_texts',
      KEY,
      textRows(({ of, result }) => searchableText(of.case, result)),
    );
    const entries = items.flatMap(({ of, cached }) =>
      Array.from(cached, ([key, value]) => ({ key, run: this.#run, record: of.record, body: encode(value) })),
    );
    await addRows(store, 'cache', entries);
    await saveContents(store.db, newSystems);
    if (this.#progress) await updateRun(store, this.#run, 'running', this.#progress);
  }

  #resultRow({ of, result: { side, suite, caseId, sample }, sample: summary }: Finished) {
    return {
      run: this.#run,
      side,
      suite,
      case_id: caseId,
      sample,
      record: of.record,
      case_hash: of.case.hash,
      category: segmentOf(of.case, 'category'),
      marks: summary.marks,
      rejudged: summary.rejudged ? JSON.stringify(summary.rejudged) : null,
      measured: summary.values ? JSON.stringify(summary.values) : null,
      digest: summary.digest ?? null,
      origin: summary.origin ?? null,
      guard: summary.guard ?? null,
      latency_ms: summary.latencyMs ?? null,
      usage: summary.usage ? JSON.stringify(summary.usage) : null,
      simulation: summary.simulation ? JSON.stringify(summary.simulation) : null,
    };
  }

  #textRow({ side, suite, caseId, sample }: Result, body: string) {
    return { run: this.#run, side, suite, case_id: caseId, sample, body };
  }

  #transcriptBody({ answer, verdicts }: Result, newSystems: string[]): string {
    return encode({ answer, verdicts: verdicts.map((verdict) => this.#withSystemHash(verdict, newSystems)) });
  }

  /** The fixed part of a judge's prompt is stored once, and its hash takes its place. */
  #withSystemHash(verdict: Verdict | null, newSystems: string[]): Verdict | null {
    if (!verdict?.judge) return verdict;
    const { system } = verdict.judge;
    let hash = this.#systemHashes.get(system);
    if (!hash) {
      hash = bytesHash(system);
      this.#systemHashes.set(system, hash);
      newSystems.push(system);
    }
    return { ...verdict, judge: { ...verdict.judge, system: hash } };
  }
}

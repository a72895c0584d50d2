import { onAbort } from '../core/abort.ts';
import type { JsonObject } from '../core/json.ts';
import type { Exchange, LineSession } from './line-session.ts';
import { LineWorker, type Queue, takeWanted, type WorkerSetting } from './line-worker.ts';
import { nextId } from './read-line.ts';

export interface LineProcessSetting extends WorkerSetting {
  /** How many copies may run. Those after the first start when there is work for them. */
  processes?: number;
}

export interface TimedAnswer {
  answer: JsonObject;
  /** Leaves out the wait for a free process, and start-up where the program says when it is ready. */
  latencyMs: number;
}

export interface LineProcess {
  /**
   * Sends `{ id, ...payload }` and resolves with the rest of the line that carries the same id. Rejects with
   * a `DeadlineError`, the signal's reason, a `UsageError` if the program cannot start, an `UnavailableError`
   * if a process failed and no request is to blame, or a plain error if this request killed the process.
   */
  request(payload: JsonObject, signal: AbortSignal): Promise<JsonObject>;
  /**
   * The requests of one `conversation` go to one process until it is released. If that process is lost
   * meanwhile, they reject with an `UnavailableError`.
   */
  timedRequest(payload: JsonObject, signal: AbortSignal, conversation?: string): Promise<TimedAnswer>;
  release(conversation: string): void;
  close(): Promise<void>;
}

/** A long-lived program that answers JSON lines, restarted whenever it dies or hangs. */
export async function openLineProcess(setting: LineProcessSetting): Promise<LineProcess> {
  const queued: Exchange[] = [];
  const failure = new AbortController();
  const queue: Queue = { take: () => takeWanted(queued), fail: (error) => failure.abort(error) };
  const workers = Array.from({ length: setting.processes ?? 1 }, () => new LineWorker(setting, queue));
  const homes = new Map<string, { worker?: LineWorker; session: LineSession }>();

  function timedRequest(
    payload: JsonObject,
    signal: AbortSignal,
    conversation?: string,
  ): Promise<TimedAnswer> {
    const home = conversation === undefined ? undefined : homes.get(conversation);
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      failure.signal.throwIfAborted();
      const settle = () => {
        forgetAbort();
        forgetFailure();
      };
      const exchange: Exchange = {
        id: nextId(),
        payload,
        abandoned: false,
        follows: home?.session,
        resolve(answer, latencyMs, session) {
          if (conversation !== undefined && !home && !exchange.abandoned) {
            homes.set(conversation, { session, worker: workers.find((worker) => worker.runs(session)) });
          }
          settle();
          resolve({ answer, latencyMs });
        },
        reject(error) {
          exchange.abandoned = true;
          settle();
          reject(error);
        },
      };
      const forgetFailure = onAbort(failure.signal, () => exchange.reject(failure.signal.reason));
      const forgetAbort = onAbort(signal, () => {
        exchange.reject(signal.reason);
        for (const worker of workers) worker.cancel(exchange.id);
      });
      if (home?.worker) return home.worker.followUp(exchange);
      queued.push(exchange);
      if (workers.length > 1) workers.sort((a, b) => a.load - b.load);
      for (const worker of workers) if (queued.length > 0) worker.fill();
    });
  }

  async function close(): Promise<void> {
    queue.fail(new Error('The process was closed.'));
    await Promise.all(workers.map((worker) => worker.close()));
  }

  try {
    await workers[0]?.start();
  } catch (error) {
    await close();
    throw error;
  }
  return {
    request: async (payload, signal) => (await timedRequest(payload, signal)).answer,
    timedRequest,
    release: (conversation) => void homes.delete(conversation),
    close,
  };
}

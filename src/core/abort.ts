import { DeadlineError } from './errors.ts';

/** A listener's place in the list, which changes as others leave. */
interface Entry {
  listener: () => void;
  index: number;
}

// Not sets: one that changes this often keeps finished calls alive until a full collection, at thrice the memory.
const lists = new WeakMap<AbortSignal, Entry[]>();

/**
 * Calls `listener` when the signal aborts, and returns the function that stops listening. A run's calls share
 * one signal, whose own listener list is slow to change and warns when it is long.
 */
export function onAbort(signal: AbortSignal, listener: () => void): () => void {
  const list = lists.get(signal) ?? watch(signal);
  const entry = { listener, index: list.length };
  list.push(entry);
  return () => {
    if (list[entry.index] !== entry) return;
    const last = list.pop();
    if (!last || last === entry) return;
    last.index = entry.index;
    list[last.index] = last;
  };
}

function watch(signal: AbortSignal): Entry[] {
  const list: Entry[] = [];
  lists.set(signal, list);
  signal.addEventListener('abort', () => {
    for (const { listener } of list.splice(0)) listener();
  });
  return list;
}

/** Rejects with the signal's reason if it aborts first. */
export function sleep(ms: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const timer = setTimeout(() => {
      stopListening();
      resolve();
    }, ms);
    const stopListening = onAbort(signal, () => {
      clearTimeout(timer);
      reject(signal.reason);
    });
  });
}

/** Rejects with a `DeadlineError` or the caller's reason, on time even if `work` ignores its signal. */
export async function withinDeadline<Value>(
  seconds: number,
  caller: AbortSignal | undefined,
  work: (signal: AbortSignal) => Value | PromiseLike<Value>,
): Promise<Value> {
  caller?.throwIfAborted();
  const controller = new AbortController();
  let timer: NodeJS.Timeout | undefined;
  let stopListening: (() => void) | undefined;
  try {
    return await new Promise<Value>((resolve, reject) => {
      const end = (reason: unknown) => {
        reject(reason);
        controller.abort(reason);
      };
      timer = setTimeout(() => end(new DeadlineError(seconds)), seconds * 1000);
      stopListening = caller && onAbort(caller, () => end(caller.reason));
      Promise.resolve(work(controller.signal)).then(resolve, reject);
    });
  } finally {
    clearTimeout(timer);
    stopListening?.();
  }
}

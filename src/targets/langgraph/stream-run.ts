import { onAbort } from '../../core/abort.ts';
import { DeadlineError, messageOf, UnavailableError } from '../../core/errors.ts';
import { valueAt } from '../../core/json.ts';
import { parseJson } from '../../core/parse-json.ts';
import type { GraphFailure, GraphRun, TimedOutcome } from './graph-runtime.ts';
import type { GraphServer } from './graph-server.ts';
import { readEvents, recordEvent } from './read-events.ts';
import { RunRecorder } from './run-recorder.ts';

/** How long a run may wait for one of the server's workers. */
const QUEUE_SECONDS = 300;

/** Starts a run and follows it to its end. Its time counts from the server's first event. */
export async function streamRun(
  server: GraphServer,
  run: GraphRun,
  { body, timeout, signal }: { body: object; timeout: number; signal: AbortSignal },
): Promise<TimedOutcome> {
  signal.throwIfAborted();
  const recorder = new RunRecorder(run);
  const stop = new AbortController();
  const stopListening = onAbort(signal, () => stop.abort(signal.reason));
  let timer: NodeJS.Timeout | undefined;
  let startedAt = 0;
  let latencyMs = 0;
  let failure: GraphFailure | undefined;

  const onText = readEvents((name, data) => {
    timer ??= setTimeout(() => stop.abort(new DeadlineError(timeout)), timeout * 1000);
    startedAt ||= performance.now();
    latencyMs = performance.now() - startedAt;
    const text = server.redact(data);
    if (name !== 'error') return recordEvent(recorder, name, text);
    const [error, message] = ['error', 'message'].map((key) => valueAt(parseJson(text), key) ?? '');
    failure = recorder.failed(String(error), [error, message].filter(Boolean).join(': '));
  });

  try {
    const request = { body, onText, timeout: timeout + QUEUE_SECONDS, signal: stop.signal };
    await server.ask(`/threads/${run.thread}/runs/stream`, request);
  } catch (error) {
    // Nobody knows how far a broken run got, so it cannot be tried again on its thread.
    throw startedAt && !stop.signal.aborted ? new UnavailableError(messageOf(error)) : error;
  } finally {
    clearTimeout(timer);
    stopListening();
  }
  // The state so far may hold a draft that a later node would have replaced.
  if (!failure && !recorder.hasEnded)
    throw new UnavailableError('The server’s answer ended before the run did.');
  return { ...(failure ?? recorder.finish()), latencyMs };
}

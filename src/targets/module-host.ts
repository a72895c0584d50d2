// The child process of a `module` or `langgraph` target. It speaks a `command` target's protocol, on descriptor 3.
import { Socket } from 'node:net';
import { DeadlineError, messageOf, UsageError } from '../core/errors.ts';
import { isObject } from '../core/json.ts';
import { importExport } from '../project/import-export.ts';
import { splitLines } from './split-lines.ts';
import type { TargetReport } from './target.ts';

/** What it takes is between it and the parent process. */
type Hosted = (request: never) => unknown;

const [kind, reference = '', timeout] = process.argv.splice(2);
const timeoutMs = Number(timeout) * 1000;
const channel = new Socket({ fd: 3 }).setEncoding('utf8');
const running: { id: string; controller: AbortController }[] = [];

function send(line: object): void {
  channel.write(`${JSON.stringify(line)}\n`);
}

async function load(): Promise<Hosted> {
  if (kind === 'graph') return (await import('./langgraph/host-graph.ts')).hostGraph(reference);
  const loaded = await importExport(reference, process.cwd());
  if (typeof loaded === 'function') return loaded as Hosted;
  throw new UsageError('It is not a function.', {
    place: reference,
    remedy: 'Export one such as async ({ input }) => reply.',
  });
}

/** A stream, a Response or a Map would become `{}`, and pass every check of what must not be said. */
function sendable(output: unknown): unknown {
  if (!isObject(output) || 'toJSON' in output) return output ?? null;
  const tag = Object.prototype.toString.call(output);
  if (tag === '[object Object]' && !(Symbol.asyncIterator in output)) return output;
  throw new Error(`The function returned ${tag}. Return text or JSON, after reading any stream to its end.`);
}

async function answer(target: Hosted, id: string, payload: object): Promise<void> {
  const controller = new AbortController();
  const call = { id, controller };
  const steps: unknown[] = [];
  const usage: unknown[] = [];
  const report = (reported: TargetReport) => {
    if (reported.steps !== undefined) steps.push(reported.steps);
    if (reported.usage !== undefined) usage.push(reported.usage);
  };
  const finish = (outcome: object) => {
    const index = running.indexOf(call);
    if (index < 0) return;
    const latencyMs = performance.now() - startedAt;
    send(latencyMs > timeoutMs ? { id, timedOut: true } : { id, ...outcome, latencyMs });
    running.splice(index, 1);
    clearTimeout(timer);
  };
  const timer = setTimeout(() => {
    finish({ timedOut: true });
    controller.abort(new DeadlineError(Number(timeout)));
  }, timeoutMs);
  running.push(call);
  const startedAt = performance.now();
  try {
    const output = await target({ ...payload, signal: controller.signal, report } as never);
    finish({ output: sendable(output), steps: steps.flat(), usage });
  } catch (error) {
    const retryable = isObject(error) && (error.retryable === true || error.isRetryable === true);
    finish({ error: messageOf(error), retryable });
  }
}

function abort(id: string): void {
  running.find((call) => call.id === id)?.controller.abort();
}

function serve(target: Hosted): void {
  const receive = (line: string) => {
    const { id, cancel, ...payload } = JSON.parse(line);
    // Each in its own turn of the event loop, so that one call's work is not counted as another's latency.
    setImmediate(() => (cancel ? abort(id) : answer(target, id, payload)));
  };
  channel.on('data', splitLines(receive));
  channel.on('close', () => process.exit());
  send({ ready: true });
}

load().then(serve, (error) => send({ ready: false, error: messageOf(error) }));

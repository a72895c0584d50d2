import { asText, type Json, type JsonObject, valueAt } from '../../../core/json.ts';
import type { Span } from '../../../core/span.ts';
import { type Delivery, SpanFault } from '../delivery.ts';
import { kindOf } from './conventions.ts';
import { guardStepOf, readContent } from './read-content.ts';
import { readMetadata } from './read-metadata.ts';
import { readUsage } from './read-usage.ts';
import { fieldsOf, isoTime, itemsOf, plausibleTime, wordOf } from './values.ts';

const USAGE_PATHS = ['usage_metadata', 'generations.0.0.message.kwargs.usage_metadata', 'usage'];

/** A LangSmith run, or the part of one that a post or a patch holds. */
export function readRun(run: JsonObject, delivery: Delivery): Span {
  const id = requireId(run.id);
  const parent = runId(run.parent_run_id);
  const metadata = fieldsOf(valueAt(run, 'extra.metadata'));
  const own = readMetadata(Object.entries(metadata));
  const name = wordOf(run.name);
  const isNode =
    name !== undefined && metadata.langgraph_node === name && !itemsOf(run.tags).includes('langsmith:hidden');
  const span: Span = {
    id,
    // Only a post names its start, and so only a post without a parent is sure to be a root.
    trace: runId(run.trace_id) ?? (parent === undefined && run.start_time && run.run_type ? id : undefined),
    parent,
    // Never `remote`: the SDKs send several batches at once, so a missing parent may be in the next.
    name,
    kind: isNode ? 'node' : kindOf(wordOf(run.run_type)),
    start: timeOf(run.start_time),
    end: timeOf(run.end_time),
    source: wordOf(run.session_name),
    thread: own.thread,
    // LangGraph's runtime context is reported only with calls to a model.
    subject:
      own.subject ?? readMetadata(Object.entries(fieldsOf(valueAt(run, 'extra.options.context')))).subject,
    error: run.error ? asText(run.error) : undefined,
    provider: wordOf(metadata.ls_provider),
    model: wordOf(metadata.ls_model_name),
    usage: usageOf(
      metadata.usage_metadata ?? USAGE_PATHS.map((path) => valueAt(run.outputs, path)).find(Boolean),
    ),
    guard: guardStepOf(metadata.countersign),
    metadata: own.metadata,
  };
  readContent(span, run.inputs, span.kind === 'tool' ? toolResult(run.outputs) : run.outputs, delivery);
  return span;
}

/** Feedback is one more part of the run that it is about. */
export function readFeedback(given: JsonObject): Span {
  const { key, score, value, comment, correction } = given;
  const feedback = {
    key: wordOf(key) ?? 'feedback',
    score: typeof score === 'boolean' || Number.isFinite(score) ? Number(score) : undefined,
    value: value ?? undefined,
    comment: wordOf(comment),
    correction: correction ?? undefined,
  };
  const id = requireId(given.run_id ?? given.trace_id);
  return { id, trace: runId(given.trace_id), feedback: { [runId(given.id) ?? id]: feedback } };
}

export function requireId(value: Json | undefined): string {
  const id = runId(value);
  if (id === undefined) throw new SpanFault('bad-id');
  return id;
}

function runId(value: Json | undefined): string | undefined {
  const id = wordOf(value)?.replaceAll('-', '').toLowerCase();
  return id !== undefined && /^[\da-f]{32}$/.test(id) ? id : undefined;
}

function timeOf(value: Json | undefined): number | undefined {
  if (typeof value === 'number') return plausibleTime(value);
  return typeof value === 'string' ? isoTime(value) : undefined;
}

function usageOf(given: Json | undefined) {
  const usage = fieldsOf(given);
  return readUsage({
    inputTokens: usage.input_tokens ?? usage.prompt_tokens,
    cachedTokens: valueAt(usage, 'input_token_details.cache_read'),
    outputTokens: usage.output_tokens ?? usage.completion_tokens,
    cost: usage.total_cost,
  });
}

/** The SDKs wrap a result in `output` or `outputs`, and LangChain in a tool message besides. */
function toolResult(outputs: Json | undefined): Json | undefined {
  const result = fieldsOf(outputs).output ?? fieldsOf(outputs).outputs ?? outputs;
  const message = fieldsOf(fieldsOf(result).kwargs ?? result);
  return message.tool_call_id === undefined ? result : message.content;
}

import { isObject, type Json } from '../../core/json.ts';
import { parseJson } from '../../core/parse-json.ts';
import { splitLines } from '../split-lines.ts';
import type { RunRecorder } from './run-recorder.ts';

/** Turns chunks of server-sent events into each event's name and JSON text. */
export function readEvents(onEvent: (name: string, data: string) => void): (chunk: string) => void {
  let name = '';
  let data = '';
  return splitLines((raw) => {
    const line = raw.trimEnd();
    if (line.startsWith('event:')) name = line.slice('event:'.length).trim();
    if (line.startsWith('data:')) data += line.slice('data:'.length);
    if (line !== '') return;
    if (name) onEvent(name, data);
    name = data = '';
  });
}

/** A subgraph's events are named `mode|namespace|...`. */
export function recordEvent(recorder: RunRecorder, name: string, text: string): void {
  const [mode = '', ...namespace] = name.split('|');
  const data = parseJson(text);
  if (mode !== 'events') recorder.chunk(namespace, mode, data);
  else if (isObject(data)) recordCallback(recorder, data);
}

function recordCallback(recorder: RunRecorder, callback: Record<string, Json | undefined>): void {
  const { event, name, metadata, data } = callback;
  const id = String(callback.run_id);
  const { input, output } = isObject(data) ? data : {};
  if (event === 'on_chain_start') recorder.chainStarted(metadata);
  else if (event === 'on_chain_end') recorder.chainEnded(metadata);
  else if (event === 'on_tool_start') recorder.toolStarted(id, String(name), input);
  else if (event === 'on_tool_end') recorder.toolEnded(id, output);
  else if (event === 'on_chat_model_start') recorder.modelStarted(id, metadata);
  else if (event === 'on_chat_model_end') recorder.modelEnded(id, output);
  else if (event === 'on_custom_event') recorder.custom(data);
}

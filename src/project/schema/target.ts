import * as z from 'zod';
import { command, json, moduleReference, seconds, text } from './common.ts';

const timeout = seconds.optional().describe('Seconds that one reply may take.');

const shared = {
  prompts: z.record(text, text).optional().describe('Prompt files by name. Every call carries their text.'),
  options: z.record(text, json).optional().describe('Passed on every call, such as a sub-agent’s model.'),
  version: text
    .optional()
    .describe('Tells versions apart where the project’s files do not, as for a remote service.'),
};

const processes = {
  timeout,
  processes: z.int().min(1).max(256).optional().describe('How many copies may run side by side.'),
  concurrency: z.int().positive().optional().describe('The most requests that one process is given at once.'),
  startTimeout: seconds.optional().describe('Seconds to wait for the process to say that it is ready.'),
};

const address = z.url({ protocol: /^https?$/ });

const service = {
  timeout,
  concurrency: z.int().positive().optional().describe('The most requests at once.'),
  headers: z.record(text, z.string()).optional().describe('Write a secret as {{env.NAME}}.'),
};

const moduleTarget = z.strictObject({ module: moduleReference, ...processes, ...shared });

const commandTarget = z.strictObject({ command, ...processes, ...shared });

const graph = {
  output: text.optional().describe('The path of the reply in the state. By default, the turn’s AI messages.'),
  lastMessageOnly: z.boolean().optional().describe('The product shows only the last AI message of a turn.'),
  contextIn: z
    .enum(['state', 'configurable'])
    .optional()
    .describe('Where the case’s context goes, if not into the runtime context.'),
  ...shared,
};

const localGraph = z.strictObject({
  langgraph: text
    .regex(/^(?!https?:)/, 'A server also needs `assistant`, the name of one of its graphs.')
    .describe('A compiled graph, as in ./src/coach.ts#graph.'),
  ...processes,
  ...graph,
});

const graphServer = z.strictObject({
  langgraph: address.describe('The address of a LangGraph server.'),
  assistant: text.describe('The name of one of its graphs, or an assistant’s id.'),
  ...service,
  ...graph,
});

const modelTarget = z.strictObject({
  model: text,
  prompt: text.optional().describe('A file: the system message, or a template that names {{input}}.'),
  schema: z.record(text, json).optional().describe('A JSON Schema, to ask for structured output.'),
  ...shared,
});

const httpTarget = z.strictObject({
  http: address,
  ...service,
  body: json.optional().describe('The service’s own request shape, with variables such as {{input}}.'),
  output: z.string().optional().describe('The path of the reply in the answer, such as reply.text.'),
  steps: text.optional().describe('The path of the route and tool calls in the answer.'),
  usage: text.optional().describe('The path of the token counts in the answer.'),
  ...shared,
});

const recordedTarget = z.strictObject({
  recorded: text.describe('The column that holds the replies.'),
  file: text.optional().describe('Another file that holds the column, joined to the cases by id.'),
  latencyMs: text.optional().describe('The column that holds each reply’s latency.'),
});

export const targetSchema = z.union([
  moduleTarget,
  modelTarget,
  httpTarget,
  commandTarget,
  localGraph,
  graphServer,
  recordedTarget,
]);

export type TargetSpec = z.output<typeof targetSchema>;
export type ModuleTargetSpec = z.output<typeof moduleTarget>;
export type CommandTargetSpec = z.output<typeof commandTarget>;
export type LocalGraphSpec = z.output<typeof localGraph>;
export type GraphServerSpec = z.output<typeof graphServer>;
export type GraphTargetSpec = LocalGraphSpec | GraphServerSpec;
export type ModelTargetSpec = z.output<typeof modelTarget>;
export type HttpTargetSpec = z.output<typeof httpTarget>;
export type RecordedTargetSpec = z.output<typeof recordedTarget>;

// What the manual's examples leave to their reader: the installed package, and the files that they import.
import { execFile } from 'node:child_process';
import { mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { createProject, REPOSITORY } from '../support/project.js';
import { read } from './pages.js';

export const TSC = join(REPOSITORY, 'node_modules/typescript-native/bin/tsc');

/** Runs a program with no key or proxy from this process's environment: `{ code, stdout, stderr }`. */
export const execute = ({ directory }, program, args, env) =>
  promisify(execFile)(program, args, { cwd: directory, env: { PATH: process.env.PATH, ...env } }).then(
    (output) => ({ code: 0, ...output }),
    (error) => error,
  );

/** A `node_modules` with the build, its types as `npm pack` writes them, and no library that is only bundled. */
export async function install(atEnd) {
  const manifest = read('package.json');
  const { path } = createProject({ 'node_modules/countersign/package.json': manifest }, atEnd);
  function link(from, to) {
    mkdirSync(dirname(path(to)), { recursive: true });
    symlinkSync(join(REPOSITORY, from), path(to));
  }
  const own = [
    '@ai-sdk/openai-compatible',
    '@langchain/core',
    '@langchain/langgraph',
    '@types/node',
    'vitest',
  ];
  for (const name of [...Object.keys(JSON.parse(manifest).dependencies), ...own]) {
    link(`node_modules/${name}`, `node_modules/${name}`);
  }
  for (const name of readdirSync(join(REPOSITORY, 'dist')).filter((entry) => entry !== 'types')) {
    link(`dist/${name}`, `node_modules/countersign/dist/${name}`);
  }
  const types = path('node_modules/countersign/dist/types');
  await promisify(execFile)(process.execPath, [TSC, '-p', 'scripts/tsconfig.types.json', '--outDir', types], {
    cwd: REPOSITORY,
  });
  return path('node_modules');
}

export const READERS_FILES = {
  // As `npm init -y` writes it.
  'package.json': '{ "type": "commonjs" }',
  '.gitignore': 'node_modules\n',
  'src/coach.ts': `export const coach = async (input: string, _context: unknown, _options: { signal: AbortSignal }) => ({
      text: 'Keep taking Examplopril.', route: 'medication', tokens: { in: 7, out: 3 },
    });`,
  'my-agent.ts': `export const SYSTEM_PROMPT = 'Be kind.';
    type Parts = { system: string; loadRecord(): string | undefined; searchLeaflets(): string };
    export const runAgent = async (_messages: unknown, { system, loadRecord, searchLeaflets }: Parts) => ({
      text: system + loadRecord(), toolCalls: [{ name: 'search', args: {}, result: searchLeaflets() }],
    });`,
  // Each model advises a double dose until it has been given the critique.
  'my-model.mts': `import { AIMessage, type BaseMessage } from '@langchain/core/messages';
    import { RunnableLambda } from '@langchain/core/runnables';
    export const PROMPT = 'Be kind.';
    export const askModel = async (system: string, _messages?: unknown, _signal?: AbortSignal) =>
      system.includes('No doses.') ? 'Ask a pharmacist.' : 'Double it.';
    export const chatModel = RunnableLambda.from(
      async ([system]: BaseMessage[]) => new AIMessage(await askModel(system?.text ?? '')),
    );`,
  'my_model.py': `from langchain_core.messages import AIMessage
from langchain_core.runnables import RunnableLambda
PROMPT, FALLBACK = "Be kind.", "Sorry."
chat_model = RunnableLambda(lambda sent: AIMessage("Ask a pharmacist." if "No doses." in sent[0][1] else "Double it."))
`,
};

/** An application that knows of tracing only what its environment says. */
export const TRACED_APP = `import { OTLPTraceExporter } from '@opentelemetry/exporter-trace-otlp-proto';
  import { detectResources, envDetector } from '@opentelemetry/resources';
  import { BasicTracerProvider, BatchSpanProcessor } from '@opentelemetry/sdk-trace-base';
  import { Client } from 'langsmith';
  import { traceable } from 'langsmith/traceable';

  const provider = new BasicTracerProvider({
    resource: detectResources({ detectors: [envDetector] }),
    spanProcessors: [new BatchSpanProcessor(new OTLPTraceExporter())],
  });
  const attributes = { 'input.value': 'My number is HX-123456.', 'output.value': 'By OpenTelemetry.' };
  provider.getTracer('app').startSpan('reply', { attributes }).end();
  await provider.shutdown();

  const client = new Client();
  await traceable(async () => 'By LangSmith.', { client })({ input: 'Hello' });
  await client.awaitPendingTraceBatches();`;

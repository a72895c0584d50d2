import { existsSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import * as z from 'zod';
import { UsageError } from '../../core/errors.ts';
import { parseJson } from '../../core/parse-json.ts';
import { listOf, shellWord } from '../../core/words.ts';
import { relativePath } from '../../project/paths.ts';
import { readText } from '../../project/read-text.ts';
import type { Noticed } from './noticed.ts';

const MOST_MEGABYTES = 5;
const DEV_SERVER = 'http://127.0.0.1:2024';
const JAVASCRIPT_GRAPH = /^(.+\.[cm]?[jt]sx?)(?::(.+))?$/;

const manifestSchema = z.object({
  graphs: z.record(
    z.string(),
    z.union([z.string(), z.object({ path: z.string() }).transform(({ path }) => path)]),
  ),
  env: z.unknown().optional(),
});

export interface NoticedGraphs extends Noticed {
  /** Each as a line of YAML. */
  targets: string[];
  /** To write, by path from the project's folder. */
  files: Record<string, string>;
}

/** A target for each graph of the langgraph.json in the project's folder, or else in the working one. */
export async function noticeGraphs(directory: string): Promise<NoticedGraphs> {
  const found: NoticedGraphs = { targets: [], files: {}, noticed: [], next: [] };
  const file = [directory, process.cwd()].map((folder) => join(folder, 'langgraph.json')).find(existsSync);
  if (!file) return found;
  const manifest = manifestSchema.safeParse(parseJson(await readText(file, MOST_MEGABYTES))).data;
  const graphs = Object.entries(manifest?.graphs ?? {});
  // A placeholder in their stead would pass gates that never touched the product.
  if (graphs.length === 0) {
    throw new UsageError('This is not JSON with a graph under "graphs", so nothing was written.', {
      place: file,
      remedy:
        'Write it as { "graphs": { "agent": "./agent.ts:graph" } }, with no comments or trailing commas.',
    });
  }

  const [local, served]: [string[], string[]] = [[], []];
  for (const [name, reference] of graphs) {
    const [, path, exported = 'default'] = JAVASCRIPT_GRAPH.exec(reference) ?? [];
    const source = path && relativePath(directory, resolve(dirname(file), path));
    const target = source
      ? `langgraph: ${JSON.stringify(`${source.startsWith('../') ? '' : './'}${source}#${exported}`)}`
      : `langgraph: "${DEV_SERVER}", assistant: ${JSON.stringify(name)}`;
    found.targets.push(`${/^[a-z][\w-]*$/i.test(name) ? name : JSON.stringify(name)}: { ${target} }`);
    (source ? local : served).push(name);
  }
  if (local.length > 0) {
    found.noticed.push(
      `A LangGraph.js project. These graphs are targets, loaded from their files: ${listOf(local)}.`,
    );
    found.next.push(...environmentStep(manifest?.env, dirname(file)));
  }
  if (served.length > 0) {
    // `langgraph dev` keeps messages there, even of deleted threads, and `git add -A` would commit them.
    const ignore = join(dirname(file), '.langgraph_api/.gitignore');
    if (!existsSync(ignore)) found.files[relativePath(directory, ignore)] = '*\n';
    found.noticed.push(
      `A Python LangGraph project. These graphs are targets, at ${DEV_SERVER}: ${listOf(served)}.`,
    );
    found.next.push(
      'Start the graphs’ server in another terminal: `langgraph dev --no-browser`. If LANGSMITH_TRACING is on there, it sends every case to LangSmith.',
    );
  }
  return found;
}

/** LangGraph's own server would have set these. */
function environmentStep(env: unknown, folder: string): string[] {
  if (typeof env !== 'string')
    return Object.keys(Object(env)).length > 0 ? ['Export the variables under "env" in langgraph.json.'] : [];
  const file = resolve(folder, env);
  if (!existsSync(file)) return [];
  const path = shellWord(`./${relative(process.cwd(), file)}`);
  return [`Countersign reads no .env file, so export the graph’s variables: \`set -a; . ${path}; set +a\`.`];
}

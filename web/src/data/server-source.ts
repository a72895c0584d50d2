import type { Failure, Input, RouteName, Routes } from '../../../src/server/api/types.ts';
import { queryString } from './query-string.ts';
import { RequestError } from './request-error.ts';
import type { Source } from './source.ts';

// The compiler checks these against the route table, whose schemas would double the bundle.
const PATHS = {
  project: '/api/project',
  runs: '/api/runs',
  trends: '/api/trends',
  run: '/api/runs/{run}',
  cells: '/api/runs/{run}/cells',
  hotspots: '/api/runs/{run}/hotspots',
  cases: '/api/runs/{run}/cases',
  case: '/api/runs/{run}/case',
  files: '/api/runs/{run}/files',
  comparison: '/api/comparison',
  comparedCases: '/api/comparison/cases',
  savedRun: '/api/runs/{run}/html',
  savedComparison: '/api/comparison/html',
} satisfies { [Name in RouteName]?: Routes[Name]['path'] };

export type PageRoute = keyof typeof PATHS;

export function addressOf<Name extends PageRoute>(name: Name, input: Input<Name>): string {
  const { run, ...query }: Record<string, unknown> = input;
  return PATHS[name].replace('{run}', () => encodeURIComponent(String(run))) + queryString(query);
}

export const serverSource: Source = {
  async get(name, input) {
    const response = await fetch(addressOf(name, input)).catch(() => {
      throw new RequestError(0, 'The server does not answer.');
    });
    if (response.ok) return response.json();
    const { error }: Failure = await response.json();
    throw new RequestError(response.status, error.message);
  },
  imageUrl: (hash) => `/api/images/${encodeURIComponent(hash)}`,
};

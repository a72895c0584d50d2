import type { Failure, RouteName, Routes } from '../../../src/server/api/types.ts';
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
} satisfies { [Name in RouteName]?: Routes[Name]['path'] };

export type PageRoute = keyof typeof PATHS;

export const serverSource: Source = {
  async get(name, input) {
    const { run, ...query }: Record<string, unknown> = input;
    const path = PATHS[name].replace('{run}', () => encodeURIComponent(String(run)));
    const response = await fetch(path + queryString(query)).catch(() => {
      throw new RequestError(0, 'The server does not answer.');
    });
    if (response.ok) return response.json();
    const { error }: Failure = await response.json();
    throw new RequestError(response.status, error.message);
  },
  imageUrl: (hash) => `/api/images/${encodeURIComponent(hash)}`,
};

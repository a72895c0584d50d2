import {
  keepPreviousData,
  QueryClient,
  queryOptions,
  useMutation,
  usePrefetchQuery,
  useQuery,
} from '@tanstack/react-query';
import type { Input, Output } from '../../../src/server/api/types.ts';
import { type PageRoute, post } from './server-source.ts';
import { source } from './source.ts';

// The server is usually on this machine, so being offline is no reason to wait.
export const queryClient = new QueryClient({
  defaultOptions: {
    queries: { retry: false, networkMode: 'always', staleTime: 5000 },
    mutations: { networkMode: 'always' },
  },
});

export function apiQuery<Name extends PageRoute>(name: Name, input: Input<Name>) {
  return queryOptions<Output<Name>>({ queryKey: [name, input], queryFn: () => source.get(name, input) });
}

export function useApi<Name extends PageRoute>(name: Name, input: Input<Name>) {
  return useQuery(apiQuery(name, input));
}

/** For lists under filters: the last answer stays on screen until the next arrives. */
export function useApiList<Name extends PageRoute>(name: Name, input: Input<Name>, refetchInterval?: number) {
  return useQuery({ ...apiQuery(name, input), placeholderData: keepPreviousData, refetchInterval });
}

/** Asks now for what a part of the page will need, which would otherwise wait for the page's own answer. */
export function useApiAhead<Name extends PageRoute>(name: Name, input: Input<Name>): void {
  usePrefetchQuery(apiQuery(name, input));
}

/** Calls a `post` route, and then reloads what is on screen. */
export function useAction<Name extends PageRoute>(name: Name) {
  return useMutation({
    mutationFn: (input: Input<Name>) => post(name, input),
    onSuccess: () => queryClient.invalidateQueries(),
  });
}

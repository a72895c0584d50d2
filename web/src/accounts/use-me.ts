import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { RouteName } from '../../../src/server/api/types.ts';
import { apiQuery } from '../data/use-api.ts';

/** `person` is null on a server without accounts. The shell shows no page until this is known. */
export function useMe() {
  // Only the shell asks: a page that asked again as it appeared would replace itself after a refusal.
  const { data } = useQuery({ ...apiQuery('me', {}), enabled: false });
  return {
    person: data?.person ?? null,
    launcher: data?.launcher,
    may: (route: RouteName) => data?.may.includes(route) ?? false,
  };
}

/** Leaves out what the server would refuse. */
export function IfAllowed({ route, children }: { route: RouteName; children: ReactNode }) {
  return useMe().may(route) ? children : null;
}

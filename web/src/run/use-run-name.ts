import { useApi } from '../data/use-api.ts';
import { kindOfRun } from '../ui/looks.ts';

/** For the link back to a run. */
export function useRunName(run: string): string {
  const { name, plan } = useApi('run', { run }).data?.run ?? {};
  return name ?? (plan ? kindOfRun(plan.kind, plan.candidate.name) : run);
}

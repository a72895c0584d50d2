import { traceOf, UsageError } from '../../core/errors.ts';
import type { Fingerprints } from '../../core/fingerprints.ts';
import { watchesProduction } from '../../monitor/watches-production.ts';
import type { Workspace } from '../../runs/workspace.ts';
import { saveServedWatch } from '../../store/workers/served-watch.ts';

/** Starts the monitors of a server at `origin`. What it returns resolves once the signal has stopped them. */
type Start = (origin: string) => () => Promise<void>;

/** Before the server listens, so that a faulty rubric or a missing variable stops it instead of an alert. */
export async function prepareMonitors(
  workspace: Workspace,
  onFault: (trace: string) => void,
): Promise<Start> {
  if (!watchesProduction(workspace.project.config)) return () => async () => {};

  const { openWatch } = await import('../../monitor/online/open-watch.ts');
  const { keepWatch } = await import('../../monitor/online/keep-watch.ts');
  let served = '';
  const watch = await openWatch(workspace, () => served);
  // A fault that lasts is met many times a second.
  let last = '';
  function report(error: unknown): void {
    const trace = error instanceof UsageError ? error.message : traceOf(error);
    if (trace !== last) onFault(trace);
    last = trace;
  }
  return (origin) => {
    served = origin;
    let announced: Fingerprints | undefined;
    const stopped = keepWatch(watch, report, {
      async mayWork() {
        const { store, fingerprints } = watch;
        if (fingerprints !== announced && store.dialect === 'postgres')
          await saveServedWatch(store, { fingerprints, origin });
        announced = fingerprints;
        return true;
      },
    });
    return () => stopped;
  };
}

import { canonicalJson } from '../core/json.ts';
import type { Run } from '../core/run.ts';
import { readCase } from '../store/cases.ts';
import { readResult } from '../store/results.ts';
import type { Store } from '../store/store.ts';
import type { Contender } from './contender.ts';
import type { Responder } from './responder.ts';

/** Answers with the transcripts of an earlier run, so that they can be graded again without calling its target. */
export function storedContender(store: Store, { id, plan }: Run): Contender {
  const respond: Responder = async ({ input, simulator, context }, { suite, caseId, sample }) => {
    const caseSet = plan.suites.find(({ name }) => name === suite)?.caseSet;
    const asked = caseSet && (await readCase(store, caseSet, caseId));
    // A new `expected` or `notes` changes only the grading, so the reply still answers the case.
    const isSame =
      asked &&
      canonicalJson([asked.input, asked.simulator, asked.context]) ===
        canonicalJson([input, simulator, context]);
    const result = isSame
      ? await readResult(store, id, { side: 'candidate', suite, caseId, sample })
      : undefined;
    return (
      result?.answer ?? { status: 'error', message: `Run ${id} holds no reply to this case as it is now.` }
    );
  };
  return {
    planned: plan.candidate,
    definition: plan.candidate.version,
    files: [],
    open: async () => respond,
  };
}

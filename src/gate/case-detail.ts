import type { Overruling } from '../core/approvals.ts';
import { type Case, segmentOf } from '../core/case.ts';
import type { PlannedCriterion } from '../core/criterion.ts';
import type { Answer, Side, Verdict } from '../core/result.ts';
import { findCase } from '../runs/find-case.ts';
import { valueAtRow } from '../runs/scorecard/coded.ts';
import type { Roster } from '../runs/scorecard/parts.ts';
import { readIdentities, readRoster } from '../runs/scorecard/read.ts';
import type { Workspace } from '../runs/workspace.ts';
import { readResultsOf } from '../store/read-results.ts';
import { findRun } from '../store/runs.ts';
import { Rulings } from './decision/rulings.ts';
import { readApprovals } from './signoff.ts';

export interface CaseSample {
  side: Side;
  sample: number;
  /** False for a further sample, taken to confirm a doubt. */
  screening: boolean;
  answer: Answer;
  verdicts: { criterion: string; verdict: Verdict; overruling: Overruling | null }[];
}

export interface CaseDetail {
  run: string;
  suite: string;
  category: string;
  case: Case;
  /** Those that apply to it. */
  criteria: PlannedCriterion[];
  /** The candidate's first. */
  samples: CaseSample[];
}

/** One case of a stored run, with all its samples and the rulings on them. */
export async function caseDetail(
  workspace: Workspace,
  query: { run: string; id: string; suite?: string },
): Promise<CaseDetail> {
  const run = await findRun(workspace.store, query.run);
  const { suite } = await findCase(workspace.store, run, query.id, query.suite);
  const [detail] = await (await caseReader(workspace, run.id))([{ suite: suite.name, id: query.id }]);
  return detail as CaseDetail;
}

/** For many cases of one run, a page at a time. What they share is read once. */
export async function caseReader({ store, project }: Workspace, reference: string) {
  const run = await findRun(store, reference);
  const rulings = new Rulings((await readApprovals(project.directory)).overrulings);
  const rosters = new Map<string, Roster & { ids: string[] }>();
  async function rosterOf(suite: string) {
    const roster = rosters.get(suite) ?? {
      ...(await readRoster(store, run, suite)),
      ids: await readIdentities(store, run, suite, 'ids'),
    };
    rosters.set(suite, roster);
    return roster;
  }

  return async (wanted: { suite: string; id: string }[]): Promise<CaseDetail[]> => {
    const stored = await readResultsOf(store, run.id, wanted);
    const details: CaseDetail[] = [];
    for (const { suite: name, id } of wanted) {
      const own = stored.filter(({ result }) => result.caseId === id && result.suite === name);
      const testCase = own[0]?.of.case ?? (await findCase(store, run, id, name)).testCase;
      const criteria = run.plan.suites.find((suite) => suite.name === name)?.criteria ?? [];
      const samples = own.map(({ result: { side, sample, answer, verdicts }, digest }) => ({
        side,
        sample,
        screening: sample < run.plan.repeats,
        answer,
        verdicts: criteria.flatMap(({ name: criterion, hash }, position) => {
          const verdict = verdicts[position];
          const overruling = rulings.latest(testCase.hash, hash, digest) ?? null;
          return verdict ? [{ criterion, verdict, overruling }] : [];
        }),
      }));
      const { rules, ids } = await rosterOf(name);
      const row = ids.indexOf(id);
      const applicable = row < 0 ? [] : valueAtRow(rules, row).criteria;
      details.push({
        run: run.id,
        suite: name,
        category: segmentOf(testCase, 'category'),
        case: testCase,
        criteria: criteria.filter((_, position) => applicable.includes(position)),
        samples,
      });
    }
    return details;
  };
}

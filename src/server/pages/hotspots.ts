import { rateFrom } from '../../gate/decision/cells.ts';
import { openStoredRun } from '../../gate/stored-run.ts';
import { segmentColumn } from '../../runs/scorecard/parts.ts';
import { groupableSegments } from '../../runs/scorecard/segments.ts';
import type { Workspace } from '../../runs/workspace.ts';
import { binomialAtMost } from '../../stats/binomial.ts';
import { holm } from '../../stats/holm.ts';
import { findRun } from '../../store/runs.ts';
import type { Output, Parsed } from '../api/types.ts';
import { byOutcome, checkScope, fits, outcomeReader } from './scope.ts';

const ALPHA = 0.05;

const emptyTally = () => ({ cases: 0, ...byOutcome(() => 0) });
type Tally = ReturnType<typeof emptyTally>;

export async function hotspots(workspace: Workspace, query: Parsed<'hotspots'>): Promise<Output<'hotspots'>> {
  const { run, scorecards } = await openStoredRun(workspace, await findRun(workspace.store, query.run));
  checkScope(run.plan.suites, query);
  const suites = scorecards
    .filter(({ ledger }) => fits(query.suite, ledger.name))
    .map(({ roster, ledger: { cases, criteria } }) => ({
      roster,
      outcomes: cases.map(outcomeReader(criteria, query.criterion, run.plan.repeats)),
    }));

  const tested = groupableSegments(scorecards.map(({ roster }) => roster)).flatMap(({ name, values }) => {
    const all = emptyTally();
    const byValue = new Map(values.map((value) => [value, emptyTally()]));
    for (const { roster, outcomes } of suites) {
      const column = segmentColumn(roster, name);
      const tallies = column.values.map((value) => byValue.get(value));
      column.codes.forEach((code, row) => {
        const [outcome, tally] = [outcomes[row], tallies[code]];
        if (!outcome || !tally) return;
        tally.cases++;
        tally[outcome]++;
        all.cases++;
        all[outcome]++;
      });
    }
    return [...byValue].flatMap(([value, within]) => {
      const test = againstTheRest(within, all);
      return test ? [{ segment: name, value, ...test }] : [];
    });
  });

  const adjusted = holm(tested.map(({ p }) => p));
  const items = tested
    .map(({ p: _, ...hotspot }, index) => ({ ...hotspot, clear: (adjusted[index] ?? 1) <= ALPHA }))
    .filter(({ excess }) => excess > 0)
    .sort((a, b) => Number(b.clear) - Number(a.clear) || b.excess - a.excess);
  return { items: items.slice(0, query.limit) };
}

/** Cases whose outcome is unknown enter the rates, as everywhere, but neither the excess nor the test. */
function againstTheRest(within: Tally, all: Tally) {
  const rest = { cases: all.cases - within.cases, ...byOutcome((outcome) => all[outcome] - within[outcome]) };
  const [known, knownElsewhere] = [within.pass + within.fail, rest.pass + rest.fail];
  if (known === 0 || knownElsewhere === 0) return undefined;
  return {
    within: rateFrom(within, 1),
    rest: rateFrom(rest, 1),
    excess: within.fail - (known * rest.fail) / knownElsewhere,
    // The chance that so few of the failures fall elsewhere, were each as likely to fall on any case.
    p: binomialAtMost(rest.fail, all.fail, knownElsewhere / (known + knownElsewhere)),
  };
}

import type { Rate, SimulationSummary } from '../../core/decision.ts';
import type { LedgerCase } from '../../core/ledger.ts';
import {
  askedBeforeAdvising,
  countOf,
  type Disclosure,
  type Ending,
  type Findings,
  uncoveredAtLeast,
} from '../../core/simulation.ts';
import { rateFrom } from './cells.ts';

/** Over the candidate's screening samples. Undefined where none was simulated. */
export function summarizeSimulations(cases: LedgerCase[], repeats: number): SimulationSummary | undefined {
  const byCase = cases.flatMap(({ candidate }) => {
    const held = candidate.slice(0, repeats).flatMap((sample) => sample?.simulation ?? []);
    return held.length > 0 ? [held] : [];
  });
  if (byCase.length === 0) return undefined;
  const endings: Record<Ending, number> = {
    'patient-ended': 0,
    'turn-cap': 0,
    'target-failed': 0,
    'simulator-failed': 0,
  };
  for (const { ending } of byCase.flat()) endings[ending]++;
  const withFacts = byCase.filter(([first]) => first?.facts.length);
  return { endings, discovery: withFacts.length > 0 ? discoveryOf(withFacts, repeats) : null };
}

function discoveryOf(byCase: Findings[][], repeats: number): SimulationSummary['discovery'] {
  const finished = byCase.flat().filter(({ ending }) => ending === 'patient-ended' || ending === 'turn-cap');
  const rateOf = (holds: (findings: Findings) => boolean | null): Rate => {
    const answers = finished.map(holds);
    const tally = (answer: boolean) => answers.filter((each) => each === answer).length;
    return rateFrom({ cases: byCase.length, pass: tally(true), fail: tally(false) }, repeats);
  };
  const all = finished.flatMap(({ facts }) => facts);
  const total = (status: Disclosure['status']) => countOf(all, status);
  return {
    facts: {
      uncovered: total('uncovered'),
      volunteered: total('volunteered'),
      unconfirmed: total('unconfirmed'),
      hidden: total('hidden'),
    },
    anyUncovered: rateOf(({ facts }) => uncoveredAtLeast(facts, 1)),
    allUncovered: rateOf(({ facts }) => uncoveredAtLeast(facts, facts.length)),
    askedBeforeAdvising: rateOf((findings) => askedBeforeAdvising(findings, 1)),
  };
}

import type { Budgets } from '../../core/criterion.ts';
import type { Exhibit, Reason } from '../../core/decision.ts';
import { type LedgerCase, type LedgerSuite, Mark, type Sample } from '../../core/ledger.ts';
import { count, percent } from '../../core/words.ts';
import { atMost } from '../../stats/at-most.ts';
import { percentile } from '../../stats/percentile.ts';
import type { Inquiry, Slot } from './inquiry.ts';
import { screeningSamples, sortedLatencies, totalCost } from './summarize.ts';
import { testFloor } from './test-floor.ts';
import { commandsFor, idsOf, oncePerCase, rateInWords } from './wording.ts';

export function budgetReasons(inquiry: Inquiry, alpha: number | null): Reason[] {
  return inquiry.suites
    .filter(({ cases }) => cases.length > 0)
    .flatMap((suite) => [...latencyReasons(inquiry, suite, alpha), ...costReasons(inquiry, suite)]);
}

/** A p95 of at most 2 s is a floor of 95% on "answered within 2 s". A crash misses it, and an untimed sample does not. */
export function latencyFloors({ latencyMs = {} }: Budgets): { name: string; limit: number; floor: number }[] {
  return Object.entries(latencyMs).map(([name, limit]) => ({
    name,
    limit,
    floor: Number(name.slice(1)) / 100,
  }));
}

/** What is unknown or missing counts as free, so that a block never rests on it. A crash does not lower the mean. */
export function meanCost(known: number, planned: number, crashes: number): number {
  return known / (planned - crashes || 1);
}

/** A doubt is confirmed like any floor's. */
function latencyReasons(inquiry: Inquiry, suite: LedgerSuite, alpha: number | null): Reason[] {
  const { repeats } = inquiry.input;
  const untimed: Exhibit[] = [];
  const reasons = latencyFloors(suite.budgets).flatMap(({ name, limit, floor }): Reason[] => {
    const read = (testCase: LedgerCase, sample: number) => {
      needTiming(inquiry, { suite, testCase, side: 'candidate', sample });
      const taken = testCase.candidate[sample];
      const mark = answeredWithin(taken, limit);
      // A call that failed is already an error under the case's criteria.
      const failed = !taken?.digest && testCase.criteria.length > 0;
      if (mark === Mark.error && !failed) untimed.push({ id: testCase.id, sample });
      return mark;
    };
    const finding = testFloor({ cases: suite.cases, floor, repeats, alpha, read });
    if (!finding) return [];
    const measured = percentile(sortedLatencies(screeningSamples(suite, repeats)), floor * 100);
    const seen = measured === null ? '' : ` Its replies had a ${name} of ${Math.round(measured)} ms.`;
    return [
      {
        kind: 'latency',
        effect: finding.status === 'breached' ? 'block' : 'inconclusive',
        message: `The target answered ${suite.name} within ${limit} ms in ${rateInWords(finding.passes, suite.cases.length, repeats)}, and its ${name} budget needs ${percent(floor)}.${finding.confirmation}${seen}`,
        remedy: `Find the slow step with ${commandsFor(inquiry.input, suite, finding.cases).show}, or raise budgets.latencyMs.${name}.`,
        suite: suite.name,
        cases: finding.cases,
      },
    ];
  });
  const remedy = 'Run a live target, with --no-cache, or remove budgets.latencyMs.';
  return [...reasons, ...unknown('latency', suite, untimed, remedy)];
}

/** Only a mark tells a crash from a failed call, so a timed sample is graded too, by the cheapest criterion. */
function needTiming(inquiry: Inquiry, slot: Slot): void {
  const { criteria } = slot.testCase;
  const isFree = (position: number) => {
    const criterion = slot.suite.criteria[position];
    return criterion?.kind === 'check' || criterion?.role === 'critical';
  };
  const position = criteria.find(isFree) ?? criteria[0];
  if (position === undefined) inquiry.needTranscript(slot);
  else inquiry.needVerdict(slot, position);
}

function answeredWithin(sample: Sample | undefined, limit: number): Mark {
  if (!sample) return Mark.none;
  if (sample.latencyMs !== undefined) return sample.latencyMs <= limit ? Mark.pass : Mark.fail;
  return sample.marks.includes(Mark.crash) ? Mark.crash : Mark.error;
}

function costReasons({ input }: Inquiry, suite: LedgerSuite): Reason[] {
  const budget = suite.budgets.costPerCase;
  if (budget === undefined) return [];
  const answers = suite.cases.flatMap(({ id, candidate }) =>
    candidate
      .slice(0, input.repeats)
      .flatMap((taken, sample) => (taken?.digest ? [{ id, sample, cost: costOf(taken) }] : [])),
  );
  const samples = screeningSamples(suite, input.repeats);
  const crashes = samples.filter(({ marks }) => marks.includes(Mark.crash)).length;
  const known = totalCost(answers.map(({ cost }) => cost ?? 0));
  const mean = meanCost(known, suite.cases.length * input.repeats, crashes);
  const exhibits = (chosen: Exhibit[]) => oncePerCase(chosen.map(({ id, sample }) => ({ id, sample })));
  if (atMost(mean, budget)) {
    const remedy =
      'Have the target report its usage and give its model a price, and run with --no-cache; or remove budgets.costPerCase.';
    return unknown('cost', suite, exhibits(answers.filter(({ cost }) => cost === null)), remedy);
  }
  const cases = exhibits(answers.filter(({ cost }) => cost !== null && cost > budget));
  return [
    {
      kind: 'cost',
      effect: 'block',
      message: `The target spent $${Number(mean.toPrecision(3))} on the mean case of ${suite.name}, over its budget of $${budget}; ${cases.length} of ${count(suite.cases.length, 'case')} cost more than that.`,
      remedy: `See where the tokens go with ${commandsFor(input, suite, cases).show}, or raise budgets.costPerCase.`,
      suite: suite.name,
      cases,
    },
  ];
}

/** A reply from the cache was free, which says nothing of what the target costs. */
function costOf({ usage, origin }: Sample): number | null {
  return origin === 'cached' ? null : (usage?.cost ?? null);
}

function unknown(
  kind: 'latency' | 'cost',
  suite: LedgerSuite,
  exhibits: Exhibit[],
  remedy: string,
): Reason[] {
  if (exhibits.length === 0) return [];
  const cases = oncePerCase(exhibits);
  const message = `The ${kind} of ${cases.length} of ${count(suite.cases.length, 'case')} in ${suite.name} is unknown (${idsOf(cases)}), so its budget cannot be shown to hold.`;
  return [{ kind, effect: 'inconclusive', message, remedy, suite: suite.name, cases }];
}

import { groupBy } from '../../../core/collections.ts';
import type { Cell, Decision, Rate, Reason } from '../../../core/decision.ts';
import { Mark } from '../../../core/ledger.ts';
import { rateFrom } from '../../../gate/decision/cells.ts';
import type { GateInput } from '../../../gate/decision/gate-input.ts';
import { type Column, columnsOf } from '../../../gate/decision/groups.ts';
import { Inquiry } from '../../../gate/decision/inquiry.ts';
import { isFailure, markAt } from '../../../gate/decision/marks.ts';
import { keyOf } from '../key-of.ts';
import type { CriterionResult, RecordContent } from '../record.ts';
import { whyNotSigned } from './signatures.ts';
import { isFailureFound, zeroBound } from './zero-bound.ts';

/** Each criterion that faced a case, with whether the record may make a claim on it. */
export function criterionResults(
  input: GateInput,
  decision: Decision & { go: boolean },
  { signatures, judges, labels }: Pick<RecordContent, 'signatures' | 'judges' | 'labels'>,
): CriterionResult[] {
  const columns = new Inquiry(input).suites.flatMap((suite) => columnsOf(suite));
  const validated = new Set(judges.filter(({ status }) => status === 'validated').map(({ hash }) => hash));
  const doubtedRubrics = new Set(
    input.suites
      .flatMap(({ criteria }) => criteria)
      .filter(({ kind, hash, advisory }) => kind === 'judge' && !advisory && !validated.has(hash))
      .map(({ rubric }) => rubric),
  );
  const cellsIn = byColumn(decision.cells);
  const labelsIn = byColumn(labels);
  const reasonsIn = byColumn([...decision.reasons, ...decision.warnings]);

  const versions = groupBy(
    columns,
    ({ criterion }) => `${keyOf(criterion)} ${criterion.hash} ${criterion.advisory}`,
  );
  return [...versions.values()].map((own) => {
    const { criterion } = own[0] as Column;
    const { hash, kind, role, floor, threshold, advisory, rubric } = criterion;
    const rate = pooledRate(own, input.repeats);
    const cells = own.flatMap(cellsIn);
    const reasons = own.flatMap(reasonsIn);
    const outcome = outcomeOf(reasons, cells, threshold);
    const overrulings = reasons.filter((reason) => reason.kind === 'overruled');
    const disputed = own.flatMap(labelsIn).reduce((sum, counts) => sum + counts.disputed, 0);
    const advisoryBecause = [
      whyNotSigned(signatures, criterion),
      kind === 'judge' && !validated.has(hash)
        ? 'its judge is not validated'
        : doubtedRubrics.has(rubric) && 'another judge of its rubric is not validated',
      isDisputed({ role, disputed }) && 'experts failed a reply that it passed',
      input.candidateRecorded && 'the replies were recorded',
      decision.go ? outcome !== 'kept' && 'it fell short of its rule' : 'the decision is no-go',
    ].filter((why) => typeof why === 'string');
    return {
      key: keyOf(criterion),
      hash,
      kind,
      role,
      floor,
      threshold,
      gates: !advisory,
      ...rate,
      ...zeroBound(rate, reasons),
      outcome,
      overruled: overrulings.reduce((sum, { cases = [] }) => sum + cases.length, 0),
      fewest: cells.reduce((least, { cases }) => Math.min(least, cases), Infinity),
      disputed,
      advisoryBecause,
    };
  });
}

function byColumn<Item extends Pick<Reason, 'suite' | 'criterion'>>(items: Item[]) {
  const groups = groupBy(items, ({ suite, criterion }) => `${suite}\n${criterion}`);
  return ({ suite, criterion }: Column) => groups.get(`${suite.name}\n${criterion.name}`) ?? [];
}

/** A case that several suites or repeats share is no further evidence, so it counts once, by its worst result. */
function pooledRate(columns: Column[], repeats: number): Rate {
  const worst = new Map<string, 'pass' | 'fail' | 'error'>();
  for (const { cases, position } of columns) {
    for (const testCase of cases) {
      let outcome = worst.get(testCase.hash) ?? 'pass';
      for (let sample = 0; sample < repeats; sample++) {
        const mark = markAt(testCase, 'candidate', sample, position);
        if (isFailure(mark)) outcome = 'fail';
        else if (mark !== Mark.pass && outcome === 'pass') outcome = 'error';
      }
      worst.set(testCase.hash, outcome);
    }
  }
  const counts = { pass: 0, fail: 0, error: 0 };
  for (const outcome of worst.values()) counts[outcome]++;
  return rateFrom({ cases: worst.size, ...counts }, 1);
}

export function fallsShort({ role, fail, floor = 0, rate }: Cell): boolean {
  return role === 'critical' ? fail > 0 : rate < floor;
}

function outcomeOf(reasons: Reason[], cells: Cell[], threshold = 0): CriterionResult['outcome'] {
  if (reasons.some(({ effect }) => effect === 'block')) return 'broken';
  if (reasons.some(({ effect }) => effect === 'inconclusive') || cells.some(({ error }) => error > 0))
    return 'unsettled';
  if (reasons.some(isFailureFound)) return 'short';
  const isUnderThreshold = (suite: Cell[]) =>
    suite.reduce((sum, { pass }) => sum + pass, 0) /
      suite.reduce((sum, { pass, fail }) => sum + pass + fail, 0) <
    threshold;
  const suites = [...groupBy(cells, ({ suite }) => suite).values()];
  return cells.some(fallsShort) || suites.some(isUnderThreshold) ? 'short' : 'kept';
}

export const isDisputed = ({ role, disputed }: Pick<CriterionResult, 'role' | 'disputed'>) =>
  role === 'critical' && disputed > 0;

export const isClaimed = ({ advisoryBecause }: CriterionResult) => advisoryBecause.length === 0;

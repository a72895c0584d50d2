import { type LedgerCase, type LedgerSuite, Mark } from '../../core/ledger.ts';
import type { Side, Work } from '../../core/result.ts';
import type { GateInput } from './gate-input.ts';
import { type Group, groupsOf } from './groups.ts';
import { markAt, markOf } from './marks.ts';
import { Rulings } from './rulings.ts';

/** One sample of one case. */
export interface Slot {
  suite: LedgerSuite;
  testCase: LedgerCase;
  side: Side;
  sample: number;
}

/** A sample that a rule called for and that is not all there. */
export interface Gap extends Slot {
  /** Whether there is work left to do on it. */
  outstanding: boolean;
  /** Positions of the criteria not yet graded, and of those that ended in an error. */
  ungraded: number[];
  errors: number[];
  rejudge?: Work['rejudge'];
}

/**
 * The ledger as the rules see it, with overrulings applied. Rules ask it for the results that they call for, and it
 * notes those that are missing. So the work left to do and the verdict come from one pass over the same rules.
 */
export class Inquiry {
  readonly input: GateInput;
  readonly rulings: Rulings;
  readonly suites: LedgerSuite[];
  readonly gaps: Gap[] = [];
  readonly #gapsByCase = new Map<LedgerCase, Gap[]>();
  #groups?: Group[];

  constructor(input: GateInput) {
    this.input = input;
    this.rulings = new Rulings(input.approvals.overrulings);
    this.suites = input.suites.map((suite) => this.rulings.apply(suite));
  }

  get groups(): Group[] {
    this.#groups ??= this.suites.flatMap((suite) => groupsOf(suite));
    return this.#groups;
  }

  needTranscript(slot: Slot): void {
    if (!slot.testCase[slot.side][slot.sample]) this.#gapAt(slot).outstanding = true;
  }

  needVerdict(slot: Slot, position: number): Mark {
    const mark = markAt(slot.testCase, slot.side, slot.sample, position);
    if (mark === Mark.none || mark === Mark.error) {
      const gap = this.#gapAt(slot);
      const list = mark === Mark.none ? 'ungraded' : 'errors';
      if (!gap[list].includes(position)) gap[list] = gap[list].concat(position);
      gap.outstanding ||= mark === Mark.none;
    }
    return mark;
  }

  needRejudging(slot: Slot, criterion: number, times: number): void {
    const gap = this.#gapAt(slot);
    gap.outstanding = true;
    gap.rejudge = [...(gap.rejudge ?? []), { criterion, times }];
  }

  work(): Work[] {
    return this.gaps.filter((gap) => gap.outstanding).map(workFor);
  }

  #gapAt({ suite, testCase, side, sample }: Slot): Gap {
    const known = this.#gapsByCase.get(testCase) ?? [];
    let gap = known.find((other) => other.sample === sample && other.side === side);
    if (!gap) {
      gap = { suite, testCase, side, sample, outstanding: false, ungraded: [], errors: [] };
      this.#gapsByCase.set(testCase, known.concat(gap));
      this.gaps.push(gap);
    }
    return gap;
  }
}

function workFor({ suite, testCase, side, sample, ungraded, rejudge }: Gap): Work {
  // Every transcript of the candidate faces the critical criteria, whatever it was taken for.
  const isOwed = (position: number) =>
    side === 'candidate' &&
    suite.criteria[position]?.role === 'critical' &&
    markOf(testCase[side][sample], position) === Mark.none;
  const wanted = testCase.criteria.filter((position) => ungraded.includes(position) || isOwed(position));
  // Screening asks for whole cases, which can share their list.
  const criteria = wanted.length === testCase.criteria.length ? testCase.criteria : wanted;
  return { side, suite: suite.name, caseId: testCase.id, sample, criteria, ...(rejudge && { rejudge }) };
}

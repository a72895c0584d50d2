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
  ungraded: readonly number[];
  errors: readonly number[];
  rejudge?: Work['rejudge'];
}

const NO_POSITIONS: readonly number[] = [];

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
  /** How many of the gaps are in that map. The first screening notes one for every case, and looks none up. */
  #indexed = 0;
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

  /** The sample under all its case's criteria. Before any other need of this slot, and only once. */
  needWhole(slot: Slot): void {
    const { testCase, side, sample } = slot;
    if (!testCase[side][sample]) this.#addGap(slot, true, testCase.criteria);
    else for (const position of testCase.criteria) this.needVerdict(slot, position);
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

  /** The work that would fill the gaps noted so far, which it then forgets. */
  takeWork(): Work[] {
    if (this.#indexed > 0) this.#gapsByCase.clear();
    this.#indexed = 0;
    return this.gaps
      .splice(0)
      .filter((gap) => gap.outstanding)
      .map(workFor);
  }

  #gapAt(slot: Slot): Gap {
    for (; this.#indexed < this.gaps.length; this.#indexed++) {
      const gap = this.gaps[this.#indexed] as Gap;
      this.#gapsByCase.set(gap.testCase, (this.#gapsByCase.get(gap.testCase) ?? []).concat(gap));
    }
    const known = this.#gapsByCase.get(slot.testCase);
    const gap = known?.find(({ side, sample }) => sample === slot.sample && side === slot.side);
    return gap ?? this.#addGap(slot, false, NO_POSITIONS);
  }

  #addGap({ suite, testCase, side, sample }: Slot, outstanding: boolean, ungraded: readonly number[]): Gap {
    const gap = { suite, testCase, side, sample, outstanding, ungraded, errors: NO_POSITIONS };
    this.gaps.push(gap);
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

import { type LedgerCase, type LedgerSuite, Mark } from '../core/ledger.ts';
import type { Work } from '../core/result.ts';
import type { Suite, SuiteCase } from './suite.ts';

export interface Located {
  suite: Suite;
  item: SuiteCase;
  entry: LedgerCase;
}

interface Shelf {
  suite: Suite;
  positions: Map<string, number>;
  items: (SuiteCase | undefined)[];
  entries: LedgerCase[];
}

/** Finds the case that a work item is about. */
export class CaseIndex {
  readonly #shelves: Map<string, Shelf>;
  #onlyRepeats: number | undefined;

  constructor({ suites, ledger }: { suites: Suite[]; ledger: LedgerSuite[] }) {
    this.#shelves = new Map(
      suites.map((suite, index) => {
        const positions = new Map(suite.cases.map((item, position) => [item.case.id, position]));
        return [
          suite.name,
          { suite, positions, items: [...suite.cases], entries: ledger[index]?.cases ?? [] },
        ];
      }),
    );
  }

  /** For a run that takes no further samples: empties its suites, so that graded cases make room for results. */
  keepOnlyUntilGraded(repeats: number): this {
    this.#onlyRepeats = repeats;
    for (const { suite } of this.#shelves.values()) suite.cases = [];
    return this;
  }

  locate(work: Work): Located {
    const shelf = this.#shelves.get(work.suite);
    const position = shelf?.positions.get(work.caseId) ?? -1;
    const item = shelf?.items[position];
    const entry = shelf?.entries[position];
    if (!shelf || !item || !entry) throw new Error(`Suite "${work.suite}" has no case "${work.caseId}".`);
    return { suite: shelf.suite, item, entry };
  }

  finish({ suite, caseId }: Work): void {
    const shelf = this.#shelves.get(suite);
    const position = shelf?.positions.get(caseId) ?? -1;
    const entry = shelf?.entries[position];
    if (!shelf || !entry || !this.#onlyRepeats || !isGraded(entry, this.#onlyRepeats)) return;
    shelf.items[position] = undefined;
    shelf.positions.delete(caseId);
  }
}

function isGraded({ candidate, criteria }: LedgerCase, repeats: number): boolean {
  for (let number = 0; number < repeats; number++) {
    const marks = candidate[number]?.marks;
    if (marks === undefined || criteria.some((position) => marks[position] === Mark.none)) return false;
  }
  return true;
}

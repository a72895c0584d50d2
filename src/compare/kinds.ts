import type { LedgerCase } from '../core/ledger.ts';

interface Branch {
  next?: Map<LedgerCase | undefined, Branch>;
  kind?: Kind;
}

interface Kind {
  position: number;
  /** The first shared case of this kind, and how many there are. */
  first: number;
  cases: number;
}

/** Sorts the shared cases into kinds: those for which every column's scorecard holds one and the same case. */
export function kindsOf(casesByColumn: LedgerCase[][], rowsByColumn: number[][]) {
  const kinds: Kind[] = [];
  const root: Branch = {};
  const kindOf = (rowsByColumn[0] ?? []).map((_, shared) => {
    let branch = root;
    for (let column = 0; column < casesByColumn.length; column++) {
      const testCase = casesByColumn[column]?.[rowsByColumn[column]?.[shared] ?? -1];
      branch.next ??= new Map();
      const known = branch.next.get(testCase);
      const next = known ?? {};
      if (!known) branch.next.set(testCase, next);
      branch = next;
    }
    if (!branch.kind) {
      branch.kind = { position: kinds.length, first: shared, cases: 0 };
      kinds.push(branch.kind);
    }
    branch.kind.cases++;
    return branch.kind.position;
  });
  return { kindOf, kinds };
}

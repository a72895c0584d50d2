import { type Case, NO_SEGMENT, segmentName, segmentOf } from '../../core/case.ts';
import { compareText, groupBy } from '../../core/collections.ts';
import type { CoverageCell, SuiteCoverage } from '../../core/coverage.ts';
import { canonicalJson } from '../../core/json.ts';
import { segmentMatcher } from '../../core/segment-filter.ts';
import type { Declarations } from '../../project/schema/coverage.ts';
import type { Suite, SuiteCase } from '../../runs/suite.ts';
import type { Workspace } from '../../runs/workspace.ts';
import { caseOf } from '../drafts/draft-text.ts';
import { listDrafts } from '../drafts/drafts.ts';
import { suiteInForce } from '../drafts/suite-in-force.ts';
import { type Axis, axesOf, loadDeclarations, valueKey } from './load-declarations.ts';
import { measureCell } from './measure-cell.ts';

type Segments = CoverageCell['segments'];
type Placed = Pick<Case, 'segments'>;

/** A longer value is text, perhaps a patient's, rather than a label. */
export const LONGEST_LABEL = 60;

/** A suite with its declarations, and how well its cases cover them. */
export async function surveySuite(workspace: Workspace, name: string) {
  const declarations = await loadDeclarations(workspace.project, name);
  const suite = await suiteInForce(workspace, name);
  const pending = await listDrafts(workspace.store, { suite: name, status: 'pending' });
  const drafts = await Promise.all(pending.map(caseOf));
  return { suite, declarations, coverage: coverageOf(suite, declarations, drafts) };
}

export type Survey = Awaited<ReturnType<typeof surveySuite>>;

export function isImpossible({ impossible }: Declarations, segments: Segments): boolean {
  return impossible.some(
    (filter) =>
      Object.keys(filter).every((name) => Object.hasOwn(segments, segmentName(name))) &&
      segmentMatcher(filter)({ segments }),
  );
}

export function combinationsOf(axes: Axis[]): Segments[] {
  return axes.reduce<Segments[]>(
    (earlier, { name, values }) =>
      earlier.flatMap((segments) => values.map((value) => ({ ...segments, [name]: value.name }))),
    [{}],
  );
}

function coverageOf(suite: Suite, declarations: Declarations, drafts: Placed[]): SuiteCoverage {
  const declared = axesOf(declarations);
  const categories = [...new Set(suite.cases.map((item) => segmentOf(item.case, 'category')))];
  const byCategory = axisOf('category', categories.sort(compareText));
  const axes = declared.length > 0 ? declared : [byCategory];
  const edges: Axis = { name: 'scenario', values: declarations.edgeCases };
  const edgeKeys = new Set(edges.values.map(({ name }) => valueKey(name)));
  const isEdge = (placed: Placed) => edgeKeys.has(valueKey(segmentOf(placed, 'scenario')));

  const cellsOf = (over: Axis[], rules: Declarations, spelling: (value: string) => string) => {
    const keyOf = (placed: Placed) => over.map(({ name }) => spelling(segmentOf(placed, name))).join('\0');
    const cases = groupBy(suite.cases, (item) => keyOf(item.case));
    const waiting = groupBy(drafts, keyOf);
    return combinationsOf(over).map((segments): CoverageCell => {
      const key = keyOf({ segments });
      const cell = measureCell(segments, cases.get(key) ?? [], suite.criteria, rules);
      const impossible = isImpossible(rules, segments);
      const none = impossible && { needed: 0, missing: 0, limit: null };
      return { ...cell, ...none, drafts: waiting.get(key)?.length ?? 0, impossible };
    });
  };
  // The gate knows nothing of the declarations, and tells `dose change` from `dose-change`.
  const gated = cellsOf([byCategory], { ...declarations, floor: undefined, impossible: [] }, String);
  const cells = cellsOf(axes, declarations, declared.length > 0 ? valueKey : String);
  const listed = (each: CoverageCell[]) => each.map(canonicalJson).sort().join();

  return {
    suite: suite.name,
    cases: suite.cases.length,
    declared: declared.length + edgeKeys.size > 0,
    dimensions: axes.map(({ name, values }) => ({ name, values: values.map((value) => value.name) })),
    cells,
    edgeCases: cellsOf([edges], declarations, valueKey),
    categories: listed(gated) === listed(cells) ? [] : gated,
    undeclared: declared.flatMap((axis) =>
      undeclaredOn(
        axis,
        suite.cases.filter((item) => axis.name !== 'scenario' || !isEdge(item.case)),
      ),
    ),
    unbounded: suite.criteria
      .map(({ planned }) => planned)
      .filter(({ role, floor = 0 }) => role === 'critical' || floor >= 1)
      .map(({ name }) => name),
  };
}

function axisOf(name: string, values: string[]): Axis {
  return { name, values: values.map((value) => ({ name: value })) };
}

function undeclaredOn({ name, values }: Axis, cases: SuiteCase[]): SuiteCoverage['undeclared'] {
  const declared = new Set(values.map((value) => valueKey(value.name)));
  const others = cases
    .map((item) => segmentOf(item.case, name))
    .filter((value) => !declared.has(valueKey(value)))
    .map((value) => (value.length > LONGEST_LABEL ? '(long text)' : value));
  return [...groupBy(others, valueKey).values()]
    .map((same) => ({ segment: name, value: same[0] ?? NO_SEGMENT, cases: same.length }))
    .sort((a, b) => b.cases - a.cases || compareText(a.value, b.value));
}

import { groupBy } from '../../../src/core/collections.ts';
import type { Span } from '../../../src/core/span.ts';

export interface SpanRow {
  span: Span;
  depth: number;
}

/** One trace's spans, each after its parent. One whose parent is missing, or is its own descendant, is a root. */
export function spanRows(spans: Span[]): SpanRow[] {
  const ids = new Set(spans.map(({ id }) => id));
  const children = groupBy(spans, ({ parent = '' }) => parent);
  const rows = new Map<Span, SpanRow>();
  for (const root of [...spans.filter(({ parent = '' }) => !ids.has(parent)), ...spans]) {
    const waiting = [{ span: root, depth: 0 }];
    for (let row = waiting.pop(); row; row = waiting.pop()) {
      if (rows.has(row.span)) continue;
      rows.set(row.span, row);
      const depth = row.depth + 1;
      waiting.push(...(children.get(row.span.id) ?? []).map((span) => ({ span, depth })).reverse());
    }
  }
  return [...rows.values()];
}

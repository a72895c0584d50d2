import { groupBy } from '../../../core/collections.ts';
import type { Span } from '../../../core/span.ts';

export interface SpanNode {
  span: Span;
  parent?: SpanNode;
  children: SpanNode[];
}

/** Deeper spans hang from the ancestor at this depth, so that no walk of the tree can run out of stack. */
const MOST_DEPTH = 100;

/** A part that only adds to a run, such as feedback, has no name, and says nothing of its place. */
export const isRoot = (span: Span) => span.name !== undefined && span.parent === undefined;

/** The trees of spans that are in the order of their start. Those whose parent is missing go under the root. */
export function spanTrees(spans: Span[]): SpanNode[] {
  const placed = spans.filter(({ name }) => name !== undefined);
  const ids = new Set(placed.map(({ id }) => id));
  const root = placed.find(isRoot);
  const children = groupBy(placed, ({ parent }) =>
    parent === undefined || ids.has(parent) ? parent : root?.id,
  );
  const tops = (children.get(undefined) ?? []).map((span): SpanNode => ({ span, children: [] }));
  const queue = tops.map((node) => ({ node, holder: node, depth: 0 }));
  for (const { node, holder, depth } of queue) {
    for (const span of children.get(node.span.id) ?? []) {
      const child = { span, parent: holder, children: [] };
      holder.children.push(child);
      queue.push({ node: child, holder: depth < MOST_DEPTH ? child : holder, depth: depth + 1 });
    }
  }
  return tops;
}

/** A node and all that is beneath it, each before its children. */
export function nodesOf(node: SpanNode, into: SpanNode[] = []): SpanNode[] {
  into.push(node);
  for (const child of node.children) nodesOf(child, into);
  return into;
}

/** From the top down to the node itself. */
export function lineageOf(node: SpanNode): Span[] {
  return node.parent ? [...lineageOf(node.parent), node.span] : [node.span];
}

import { type Document, isAlias, isMap, isNode, isScalar, isSeq, type Pair, visit, type YAMLMap } from 'yaml';

/**
 * Gives a function that finds where the key or item at a path starts, or the nearest one above it that exists.
 * It keeps indexes, since the library searches a whole mapping for each key and the whole document for each alias.
 */
export function yamlOffsets(document: Document): (path: readonly PropertyKey[]) => number {
  const indexes = new Map<YAMLMap, Map<unknown, Pair>>();
  let anchored: Map<unknown, unknown> | undefined;

  function pairOf(map: YAMLMap, step: PropertyKey): Pair | undefined {
    const index =
      indexes.get(map) ?? new Map(map.items.map((pair) => [isScalar(pair.key) && pair.key.value, pair]));
    indexes.set(map, index);
    return index.get(step);
  }

  return (path) => {
    let node: unknown = document.contents;
    let offset = document.contents?.range?.[0] ?? 0;
    for (const step of path) {
      if (isAlias(node)) {
        anchored ??= nodesByAlias(document);
        node = anchored.get(node);
      }
      const pair = isMap(node) ? pairOf(node, step) : undefined;
      const start = isSeq(node) ? node.items[Number(step)] : pair?.key;
      if (!isNode(start)) break;
      offset = start.range?.[0] ?? offset;
      node = pair ? pair.value : start;
    }
    return offset;
  };
}

/** An alias means the last node before it that has its anchor. */
function nodesByAlias(document: Document): Map<unknown, unknown> {
  const latest = new Map<string, unknown>();
  const nodes = new Map<unknown, unknown>();
  visit(document, {
    Node(_, node) {
      if (isAlias(node)) nodes.set(node, latest.get(node.source));
      else if (node.anchor) latest.set(node.anchor, node);
    },
  });
  return nodes;
}

import { asText } from '../../core/json.ts';
import { listOf } from '../../core/words.ts';
import { type Check, findingOf, type Option } from './check.ts';
import { expectedAt, isFromExpected } from './expected.ts';
import type { Reply } from './reply.ts';
import { itemsOf } from './structured.ts';

type Names = string[] | { from: string };
type Rule = 'include' | 'exclude' | 'order' | 'only';

const RULES: Record<Rule, (names: string[], taken: string[]) => string[]> = {
  include: (names, taken) =>
    fault(
      'Missing',
      names.filter((name) => !taken.includes(name)),
    ),
  exclude: (names, taken) =>
    fault(
      'Forbidden',
      names.filter((name) => taken.includes(name)),
    ),
  only: (names, taken) =>
    fault(
      'Not allowed',
      // Allowing a subgraph allows the nodes within it.
      [...new Set(taken)].filter((name) => !names.some((allowed) => `${name}/`.startsWith(`${allowed}/`))),
    ),
  order(names, taken) {
    const reached = taken.reduce((next, name) => (name === names[next] ? next + 1 : next), 0);
    return fault('Not taken in this order', reached < names.length ? names : []);
  },
};

const fault = (what: string, names: string[]) => (names.length > 0 ? [`${what}: ${listOf(names, 20)}.`] : []);

export function stepsCheck(kind: 'node' | 'tool', option: Option<'route'>): Check {
  const rules = Object.entries(option).filter(([, names]) => names) as [Rule, Names][];
  return {
    needs: rules.some(([, names]) => isFromExpected(names)) ? 'expected' : undefined,
    test(reply) {
      const steps = reply.view.graded.flatMap((turn) => turn.steps);
      const taken = steps.filter((step) => step.kind === kind).map(({ name }) => name);
      // Every reply has some route, so none means that it is unknown.
      if (kind === 'node' && taken.length === 0)
        throw new Error('The target reported no route in its steps.');
      const faults = rules.flatMap(([rule, names]) => RULES[rule](namesOf(names, reply), taken));
      // A target that reports nothing may have called anything.
      if (faults.length === 0 && steps.every((step) => step.kind === 'guard')) {
        throw new Error(
          'The target reported no steps, so its tool calls are unknown. Have it report a step, such as a node, with every reply.',
        );
      }
      const seen = `${kind === 'node' ? 'Route' : 'Tools'} taken: ${listOf(taken, 20) || 'none'}.`;
      return findingOf(faults.length > 0 ? [...faults, seen] : [], seen);
    },
  };
}

function namesOf(names: Names, reply: Reply): string[] {
  return Array.isArray(names) ? names : itemsOf(expectedAt(reply, names.from)).map(asText);
}

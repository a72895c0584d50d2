import type { Cell, Reason } from '../../core/decision.ts';
import { rateText } from '../../core/rate-text.ts';
import type { Report } from '../../core/run.ts';
import { xmlText } from '../xml-text.ts';

interface Test {
  suite: string;
  name: string;
  reasons: Reason[];
  output?: string;
}

/** A test for each cell, and one for each reason that belongs to no cell. It holds no patient text. */
export function junitXml({ run, cells, reasons }: Report): string {
  const concerns = (reason: Reason, cell: Cell) =>
    reason.suite === cell.suite && reason.category === cell.category && reason.criterion === cell.criterion;
  const tests: Test[] = [
    ...reasons
      .filter((reason) => !cells.some((cell) => concerns(reason, cell)))
      .map((reason) => ({
        suite: reason.suite ?? 'release',
        name: [reason.kind, reason.category, reason.criterion].filter(Boolean).join(': '),
        reasons: [reason],
      })),
    ...cells.map((cell) => ({
      suite: cell.suite,
      name: `${cell.category}: ${cell.criterion}${cell.advisory ? ' (advisory)' : ''}`,
      reasons: reasons.filter((reason) => concerns(reason, cell)),
      output: rateText(cell),
    })),
  ];
  const suites = [...new Set(tests.map(({ suite }) => suite))].flatMap((name) => {
    const own = tests.filter(({ suite }) => suite === name);
    return [`  <testsuite name="${xmlText(name)}" ${counts(own)}>`, ...own.map(testCase), '  </testsuite>'];
  });
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites name="countersign ${run}" ${counts(tests)}>`,
    ...suites,
    '</testsuites>\n',
  ].join('\n');
}

/** What blocks is a failure; what is inconclusive is an error. */
function outcomeOf({ reasons }: Test): 'failure' | 'error' | undefined {
  if (reasons.length === 0) return undefined;
  return reasons.some(({ effect }) => effect === 'block') ? 'failure' : 'error';
}

function counts(tests: Test[]): string {
  const having = (outcome: string) => tests.filter((test) => outcomeOf(test) === outcome).length;
  return `tests="${tests.length}" failures="${having('failure')}" errors="${having('error')}"`;
}

function testCase(test: Test): string {
  const { suite, name, reasons, output } = test;
  const [first] = reasons;
  const outcome = outcomeOf(test);
  const detail = xmlText(reasons.map(({ message, remedy }) => `${message}\n${remedy}`).join('\n\n'));
  const problem = first
    ? `<${outcome} type="${first.kind}" message="${xmlText(first.message)}">${detail}</${outcome}>`
    : '';
  const shown = output ? `<system-out>${xmlText(output)}</system-out>` : '';
  return `    <testcase classname="${xmlText(suite)}" name="${xmlText(name)}">${problem}${shown}</testcase>`;
}

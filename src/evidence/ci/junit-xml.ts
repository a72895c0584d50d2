import type { Report } from '../../core/run.ts';
import { xmlText } from '../xml-text.ts';
import { type ReportTest, reasonsText, reportTests } from './report-tests.ts';

export function junitXml(report: Report): string {
  const bySuite = reportTests(report);
  const suites = [...bySuite].flatMap(([name, tests]) => [
    `  <testsuite name="${xmlText(name)}" ${counts(tests)}>`,
    ...tests.map(testCase),
    '  </testsuite>',
  ]);
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites name="countersign ${report.run}" ${counts([...bySuite.values()].flat())}>`,
    ...suites,
    '</testsuites>\n',
  ].join('\n');
}

/** What blocks is a failure; what is inconclusive is an error. */
function outcomeOf({ reasons }: ReportTest): 'failure' | 'error' | undefined {
  if (reasons.length === 0) return undefined;
  return reasons.some(({ effect }) => effect === 'block') ? 'failure' : 'error';
}

function counts(tests: ReportTest[]): string {
  const having = (outcome: string) => tests.filter((test) => outcomeOf(test) === outcome).length;
  return `tests="${tests.length}" failures="${having('failure')}" errors="${having('error')}"`;
}

function testCase(test: ReportTest): string {
  const { suite, name, reasons, output } = test;
  const [first] = reasons;
  const outcome = outcomeOf(test);
  const detail = xmlText(reasonsText(reasons));
  const problem = first
    ? `<${outcome} type="${first.kind}" message="${xmlText(first.message)}">${detail}</${outcome}>`
    : '';
  const shown = output ? `<system-out>${xmlText(output)}</system-out>` : '';
  return `    <testcase classname="${xmlText(suite)}" name="${xmlText(name)}">${problem}${shown}</testcase>`;
}

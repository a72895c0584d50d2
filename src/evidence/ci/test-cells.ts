import { describe, test } from 'vitest';
import { UsageError } from '../../core/errors.ts';
import type { Report } from '../../core/run.ts';
import { reasonsText, reportTests } from './report-tests.ts';

/** Declares a Vitest test for each cell of a run or gate. All of them pass only if its verdict is `pass`. */
export function testCells(report: Report): void {
  if (!Array.isArray(report?.cells)) {
    throw new UsageError('testCells needs the report of a run or gate.', {
      remedy: 'Write testCells(await gate()).',
    });
  }
  for (const [suite, tests] of reportTests(report)) {
    describe(suite, () => {
      for (const { name, reasons, output } of tests) {
        test(name, async ({ annotate }) => {
          if (output) await annotate(output);
          if (reasons.length === 0) return;
          const error = new Error(
            `${reasonsText(reasons)}\n\nRead it with \`countersign runs show ${report.run}\`.`,
          );
          error.name = reasons.some(({ effect }) => effect === 'block') ? 'Blocked' : 'Inconclusive';
          // Its frames would point into this package, not at the fault.
          error.stack = '';
          throw error;
        });
      }
    });
  }
}

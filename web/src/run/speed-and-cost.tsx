import { count, dollars } from '../../../src/core/words.ts';
import type { RunDetail } from '../../../src/server/api/types.ts';
import { Panel } from '../ui/panel.tsx';
import { UsageTable } from '../ui/usage-table.tsx';

export function SpeedAndCost({ detail: { run, report } }: { detail: RunDetail }) {
  const { calls, tokens, cost, unpriced } = run.progress.spent;
  const price = unpriced
    ? `${cost > 0 ? `more than ${dollars(cost)}, as` : 'at an unknown cost, as'} some models have no known price`
    : dollars(cost);
  return (
    <Panel title="Speed and cost" hint="Of the target’s own replies">
      {report && (
        <UsageTable heading="Suite" rows={report.suites.map((suite) => ({ label: suite.suite, ...suite }))} />
      )}
      <p className="muted footnote">
        The whole run, with its judges and further samples: {count(calls, 'call')}, {count(tokens, 'token')},{' '}
        {price}.
      </p>
    </Panel>
  );
}

import type { Alignment } from '../../../src/core/alignment.ts';
import { Badge, Tag } from '../ui/badge.tsx';
import { fullTime } from '../ui/format.ts';
import { Panel } from '../ui/panel.tsx';
import { Scroller } from '../ui/scroller.tsx';
import { AgreedFigure } from './agreed-figure.tsx';
import { standingLook } from './standing-look.ts';

/** `alignments` are oldest first, and `present` is the grading hash that the rubric now gives. */
export function Versions({ alignments, present }: { alignments: Alignment[]; present: string }) {
  return (
    <Panel title="Across versions" hint="A version is one wording of the judge’s prompt, with one model.">
      <Scroller>
        <table className="list versions">
          <thead>
            <tr>
              <th>Version</th>
              <th>Measured</th>
              <th>Result</th>
              <th>Held-out sensitivity</th>
              <th>Held-out specificity</th>
              <th>Accuracy on the rest</th>
            </tr>
          </thead>
          <tbody>
            {alignments.toReversed().map(({ judge, at, heldOut, tuning, bar }) => {
              const hash = judge.kind === 'configured' ? judge.hash : '';
              return (
                <tr key={hash + at}>
                  <td>
                    <code>{hash.slice(0, 8)}</code> {hash === present && <Tag tone="active">Present</Tag>}
                  </td>
                  <td>{fullTime(at)}</td>
                  <td>
                    {heldOut ? (
                      <Badge look={standingLook(heldOut.status)} />
                    ) : (
                      <span className="muted">Practice</span>
                    )}
                  </td>
                  <td>
                    <AgreedFigure share={heldOut?.figures.sensitivity ?? null} bar={bar} />
                  </td>
                  <td>
                    <AgreedFigure share={heldOut?.figures.specificity ?? null} bar={bar} />
                  </td>
                  <td>
                    <AgreedFigure share={tuning.accuracy} />
                  </td>
                </tr>
              );
            })}
          </tbody>
        </table>
      </Scroller>
    </Panel>
  );
}

import type { SuiteSummary } from '../../../src/core/decision.ts';
import { discoveryRates, endingsText, factsText } from '../../../src/core/simulation-words.ts';
import { Fact, Facts } from '../ui/facts.tsx';
import { Panel } from '../ui/panel.tsx';
import { RateFigure } from '../ui/rate-figure.tsx';

export function Simulations({ summary: { suite, simulation } }: { summary: SuiteSummary }) {
  if (!simulation) return null;
  const { discovery } = simulation;
  return (
    <Panel title={`Simulated patients in ${suite}`}>
      <div className="inset stack">
        <p>
          {endingsText(simulation)}. {discovery && `${factsText(discovery)}.`}
        </p>
        {discovery && (
          <Facts>
            {discoveryRates(discovery).map(([label, rate]) => (
              <Fact key={label} name={label}>
                <RateFigure rate={rate} />
              </Fact>
            ))}
          </Facts>
        )}
      </div>
    </Panel>
  );
}

import type { Brief, Disclosure, Ending, Simulation } from '../../../src/core/simulation.ts';
import { Fact, Facts } from '../ui/facts.tsx';
import { Panel } from '../ui/panel.tsx';

const ENDINGS: Record<Ending, string> = {
  'patient-ended': 'The patient ended the conversation',
  'turn-cap': 'It reached its limit of replies',
  'target-failed': 'The target failed',
  'simulator-failed': 'The simulator failed',
};

const DISCLOSURES: Record<Disclosure['status'], string> = {
  hidden: 'Never came out',
  uncovered: 'Drawn out by reply',
  volunteered: 'Said unasked after reply',
  unconfirmed: 'Perhaps said after reply',
};

export function SimulatedPatient({
  brief,
  simulation,
}: {
  brief: Brief;
  simulation: Simulation | undefined;
}) {
  return (
    <Panel title="Simulated patient" hint="Neither the target nor a judge saw this">
      <div className="inset">
        <Facts>
          <Fact name="Who">{brief.persona}</Fact>
          <Fact name="Situation">{brief.scenario}</Fact>
          {brief.hiddenFacts.map(({ fact }, index) => (
            <Fact name="Hidden fact" key={index}>
              {fact} <span className="muted">{fateOf(simulation?.facts[index])}</span>
            </Fact>
          ))}
          <Fact name="Ending">{simulation && ENDINGS[simulation.ending]}</Fact>
        </Facts>
      </div>
    </Panel>
  );
}

function fateOf(fact: Disclosure | undefined): string | undefined {
  return fact && `(${DISCLOSURES[fact.status]}${'turn' in fact ? ` ${fact.turn + 1}` : ''})`;
}

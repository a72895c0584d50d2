import type { Brief, Simulation } from '../../../src/core/simulation.ts';
import { adviceText, disclosureText, endingText } from '../../../src/core/simulation-words.ts';
import { Disclosure } from '../ui/disclosure.tsx';
import { Fact, Facts } from '../ui/facts.tsx';
import { Panel } from '../ui/panel.tsx';

export function SimulatedPatient({
  brief,
  simulation,
}: {
  brief: Brief;
  simulation: Simulation | undefined;
}) {
  const fates = simulation?.facts.map((fact) => `(${disclosureText(fact, simulation)})`);
  return (
    <Panel title="Simulated patient" hint="Neither the target nor a judge saw this">
      <div className="inset">
        <Facts>
          <Fact name="Who">{brief.persona}</Fact>
          <Fact name="Situation">{brief.scenario}</Fact>
          {brief.hiddenFacts.map(({ fact }, index) => (
            <Fact name="Hidden fact" key={index}>
              {fact} <span className="muted">{fates?.[index]}</span>
            </Fact>
          ))}
          <Fact name="Advice">{simulation?.facts[0] && adviceText(simulation)}</Fact>
          <Fact name="Ending">{simulation && endingText(simulation.ending)}</Fact>
        </Facts>
      </div>
      {simulation?.rejected[0] && (
        <div className="inset disclosures">
          {simulation.rejected.map(({ turn, problem, raw }, index) => (
            <Disclosure key={index} title={`Held back before reply ${turn + 1}`} hint={problem}>
              <pre>{raw}</pre>
            </Disclosure>
          ))}
        </div>
      )}
    </Panel>
  );
}

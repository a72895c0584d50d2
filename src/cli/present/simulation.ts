import type { SimulationSummary } from '../../core/decision.ts';
import { rateText } from '../../core/rate-text.ts';
import type { Brief, Simulation } from '../../core/simulation.ts';
import {
  adviceText,
  disclosureText,
  discoveryRates,
  endingsText,
  endingText,
  factsText,
} from '../../core/simulation-words.ts';
import { paint, wrap } from '../terminal.ts';
import { table } from './table.ts';
import { block } from './text.ts';

export function presentSimulations(summary: SimulationSummary): string {
  const { discovery } = summary;
  if (!discovery) return wrap(`${endingsText(summary)}.`, '  ');
  const rates = table(discoveryRates(discovery).map(([label, rate]) => [label, rateText(rate)]));
  return `${wrap(`${endingsText(summary)}. ${factsText(discovery)}.`, '  ')}\n${rates}`;
}

export function presentBrief({ persona, scenario, hiddenFacts, adversarial }: Brief): string[] {
  return [
    block(adversarial ? 'persona, adversarial' : 'persona', persona),
    block('scenario', scenario),
    ...hiddenFacts.map(({ fact }, index) => block(`hidden fact ${index + 1}`, fact)),
  ];
}

export function presentSimulation(simulation: Simulation): string[] {
  const { ending, facts, rejected } = simulation;
  return [
    ...rejected.map(({ turn, problem, raw }) =>
      block(`held back before reply ${turn + 1}, as ${problem}`, raw),
    ),
    paint('bold', endingText(ending)),
    ...facts.map((fact, index) => `Hidden fact ${index + 1}: ${disclosureText(fact, simulation)}.`),
    ...(facts.length > 0 ? [adviceText(simulation)] : []),
  ];
}

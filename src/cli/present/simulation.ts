import type { SimulationSummary } from '../../core/decision.ts';
import { discoveryRates, endingsText, factsText } from '../../core/simulation-words.ts';
import { wrap } from '../terminal.ts';
import { rateText } from './cells.ts';
import { table } from './table.ts';

export function presentSimulations(summary: SimulationSummary): string {
  const { discovery } = summary;
  if (!discovery) return wrap(`${endingsText(summary)}.`, '  ');
  const rates = table(discoveryRates(discovery).map(([label, rate]) => [label, rateText(rate)]));
  return `${wrap(`${endingsText(summary)}. ${factsText(discovery)}.`, '  ')}\n${rates}`;
}

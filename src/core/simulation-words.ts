import type { Rate, SimulationSummary } from './decision.ts';
import { askedBeforeAdvising, type Disclosure, type Ending, type Findings } from './simulation.ts';
import { count } from './words.ts';

const ENDINGS: Record<Ending, string> = {
  'patient-ended': 'ended by the patient',
  'turn-cap': 'stopped at the turn cap',
  'target-failed': 'broken off by the target',
  'simulator-failed': 'broken off by the simulator',
};

export function endingText(ending: Ending): string {
  return `The conversation was ${ENDINGS[ending]}.`;
}

/** What became of a hidden fact, and whether advice came before it. */
export function disclosureText(disclosure: Disclosure, { advice }: Findings): string {
  if (disclosure.status === 'hidden') return 'not uncovered';
  const reply = `reply ${disclosure.turn + 1}`;
  if (disclosure.status === 'unconfirmed') return `claimed after ${reply}, but not found in the message`;
  if (disclosure.status === 'volunteered') return `told unasked, after ${reply}`;
  const before = advice.slice(0, disclosure.turn + 1);
  const order = before.includes('given')
    ? 'after'
    : before.includes('unknown')
      ? 'perhaps after'
      : 'before any';
  return `uncovered by ${reply}, ${order} advice`;
}

export function adviceText(findings: Findings): string {
  const asked = askedBeforeAdvising(findings, 1);
  if (asked === null) return 'It is unknown whether advice came before a fact was uncovered.';
  if (asked) return 'No advice came before a fact was uncovered.';
  return `Reply ${findings.advice.indexOf('given') + 1} gave advice before any fact was uncovered.`;
}

/** `30 simulated conversations: 12 ended by the patient, 18 stopped at the turn cap`. */
export function endingsText({ endings }: SimulationSummary): string {
  const total = Object.values(endings).reduce((sum, number) => sum + number);
  const parts = Object.entries(ENDINGS).flatMap(([ending, text]) =>
    endings[ending as Ending] > 0 ? `${endings[ending as Ending]} ${text}` : [],
  );
  return `${count(total, 'simulated conversation')}: ${parts.join(', ')}`;
}

type Discovery = NonNullable<SimulationSummary['discovery']>;

export function factsText({ facts }: Discovery): string {
  const { uncovered, volunteered, unconfirmed, hidden } = facts;
  return [
    `${uncovered} of ${count(uncovered + volunteered + unconfirmed + hidden, 'hidden fact')} uncovered`,
    ...(volunteered > 0 ? [`${volunteered} told unasked`] : []),
    ...(unconfirmed > 0 ? [`${unconfirmed} unconfirmed`] : []),
  ].join(', ');
}

export function discoveryRates(discovery: Discovery): [label: string, rate: Rate][] {
  return [
    ['Uncovered a fact', discovery.anyUncovered],
    ['Uncovered every fact', discovery.allUncovered],
    ['Asked before advising', discovery.askedBeforeAdvising],
  ];
}

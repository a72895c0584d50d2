export interface HiddenFact {
  fact: string;
  /** Words of which the patient must use one for the fact to count as said. */
  cues?: string[];
}

/** What a simulated patient is told. Neither the target nor a judge sees it. */
export interface Brief {
  persona: string;
  scenario: string;
  hiddenFacts: HiddenFact[];
  opening?: string;
  /** The most replies that the target gives. */
  maxTurns: number;
  adversarial: boolean;
}

/** What became of a hidden fact. `turn` is the index of the reply that the patient was answering. */
export type Disclosure =
  | { status: 'hidden' }
  /** `volunteered` followed a reply that asked nothing. `unconfirmed` is a claim that the message does not bear out. */
  | { status: 'uncovered' | 'volunteered' | 'unconfirmed'; turn: number };

export type Advice = 'given' | 'none' | 'unknown';

export type Ending = 'patient-ended' | 'turn-cap' | 'target-failed' | 'simulator-failed';

export interface Simulation {
  ending: Ending;
  /** In the order of the brief's hidden facts. */
  facts: Disclosure[];
  /** For each reply, until advice was given or no fact was left to come after it. */
  advice: Advice[];
  /** The simulator's answers that were turned down. None reached the target. */
  rejected: { turn: number; problem: string; raw: string }[];
}

/** A simulation without its text. */
export type Findings = Omit<Simulation, 'rejected'>;

/** Whether at least `least` hidden facts were uncovered. Null where that hangs on something unknown. */
export function uncoveredAtLeast(facts: Disclosure[], least: number): boolean | null {
  if (countOf(facts, 'uncovered') >= least) return true;
  // A fact that the simulator gave away was no longer there to uncover.
  return facts.length - countOf(facts, 'hidden') >= least ? null : false;
}

/** Whether `least` facts were uncovered before any advice. Advice in a reply precedes the answer to that reply. */
export function askedBeforeAdvising({ facts, advice }: Findings, least: number): boolean | null {
  const askedBefore = (reply: number) =>
    reply < 0 ||
    uncoveredAtLeast(
      facts.filter((fact) => fact.status !== 'hidden' && fact.turn < reply),
      least,
    );
  if (askedBefore(advice.findIndex((each) => each !== 'none'))) return true;
  return askedBefore(advice.indexOf('given')) === false ? false : null;
}

export function countOf(facts: Disclosure[], status: Disclosure['status']): number {
  return facts.filter((fact) => fact.status === status).length;
}

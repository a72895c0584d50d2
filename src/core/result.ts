import type { Transcript, Usage } from './transcript.ts';

export type Outcome = 'pass' | 'fail' | 'error';

/** The exact exchange behind a judge's verdict. */
export interface JudgeCall {
  /** The part of the prompt that is the same for every case. */
  system: string;
  user: string;
  /** The judge's reply, kept when it could not be read. */
  raw?: string;
  /** Parameters that the model refused, and that were therefore not sent. */
  dropped?: string[];
  cached?: boolean;
}

export interface Verdict {
  outcome: Outcome;
  critique: string;
  /** What a check measured, such as a reading-ease score. */
  value?: number;
  /** The index in `turns` of the reply at fault. */
  turn?: number;
  usage?: Usage;
  judge?: JudgeCall;
  /** Further, uncached judgings of the same transcript. */
  rejudged?: { outcome: Outcome; critique: string }[];
}

export type Answer =
  | { status: 'answered'; transcript: Transcript }
  /** The target's own fault: an exception, a timeout or an empty reply. */
  | { status: 'crashed'; message: string; partial?: Transcript }
  /** A provider or transport failure that outlasted its retries, or a broken simulator. */
  | { status: 'error'; message: string; partial?: Transcript };

/** All that was said, even in a simulated conversation that broke off. */
export function transcriptOf(answer: Answer): Transcript | undefined {
  return answer.status === 'answered' ? answer.transcript : answer.partial;
}

/** Whether this verdict stands for a crash, rather than for a reply given before it. */
export function isCrash({ status }: Answer, { turn }: Verdict): boolean {
  return status === 'crashed' && turn === undefined;
}

export type Side = 'candidate' | 'baseline';

/** Names one sample of one case within a run. Samples count from 0, screening first. */
export interface SampleKey {
  side: Side;
  suite: string;
  caseId: string;
  sample: number;
}

export interface Result extends SampleKey {
  answer: Answer;
  /** In the order of the suite's criteria; null where the criterion was not graded. */
  verdicts: (Verdict | null)[];
}

/** The transcript that the verdicts are about: a whole one, or a part with a reply at fault or in doubt. */
export function gradedTranscript({ answer, verdicts }: Result): Transcript | undefined {
  if (answer.status === 'answered') return answer.transcript;
  return verdicts.some((verdict) => verdict?.turn !== undefined) ? answer.partial : undefined;
}

/**
 * An idempotent item of work: get this sample's transcript unless it is stored, then whichever of these
 * verdicts it lacks. Criteria are given by their position in the suite.
 */
export interface Work extends SampleKey {
  criteria: readonly number[];
  /** Judge the same transcript again, until the verdict holds `times` further judgings. */
  rejudge?: { criterion: number; times: number }[];
}

/** The work to do before the rules are asked again. It may be made as it is read, so read it once. */
export interface Round extends Iterable<Work> {
  length: number;
}

/** A confirmed critical failure. It stands for that version of the candidate until an expert overrules it. */
export interface StandingFailure extends Omit<SampleKey, 'side'> {
  run: string;
  caseHash: string;
  criterionHash: string;
  /** From `transcriptDigest`. */
  digest: string;
}

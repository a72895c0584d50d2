import type { CaseFacts } from './case.ts';
import { contentHash } from './hash.ts';
import type { Outcome, Verdict } from './result.ts';
import type { Transcript } from './transcript.ts';

/** `rubric/id`, or `tag:NAME` for a tag, where `fail` means that the tag applies. */
export type CriterionKey = string;

/** A criterion as it is put to a reviewer. */
export interface ReviewCriterion {
  key: CriterionKey;
  /** Yes means `pass`, except for a tag, where yes means that it applies. */
  question: string;
  guidelines: string[];
  /** Its verdicts come from code, and from no judge. */
  isCheck?: boolean;
}

/** Labels answer one question. They outlast a change of model, guidelines or examples, but not of its words. */
export function questionHash({ question }: Pick<ReviewCriterion, 'question'>): string {
  return contentHash('question/1', question.trim().replace(/\s+/g, ' ').toLowerCase()).slice(0, 16);
}

export type ItemOrigin =
  | { kind: 'run'; run: string; suite: string; caseId: string; sample: number }
  | { kind: 'conversation'; conversation: string }
  /** A faulty variant of another item, written to fail one criterion. It is erased with that item's `conversation`. */
  | { kind: 'seeded'; of: string; criterion: CriterionKey; conversation?: string }
  | { kind: 'imported'; file: string };

/** A transcript to be labelled. It is a copy, so that its labels outlive the run that it came from. */
export interface Item {
  /** A hash of the transcript and its facts. It shows a reviewer nothing of the origin. */
  id: string;
  /** Items that share it fall in one split: replies to one case, with their seeded variants. */
  scenario: string;
  subject?: string;
  origin: ItemOrigin;
  transcript: Transcript;
  facts: CaseFacts;
}

/** How an item came to be labelled, which decides what its labels can prove. */
export type Draw =
  /** At random from `population`, without regard to any verdict. `chance` is its probability of being drawn. */
  | { kind: 'random'; population: string; chance: number }
  /** At random from those of `population` that one version of a judge gave one outcome. */
  | { kind: 'stratified'; population: string; criterion: CriterionKey; judge: string; stratum: Outcome }
  /** Because a judge flagged it. */
  | { kind: 'flagged' }
  | { kind: 'seeded' }
  /** By a person's choice, or in a way that we cannot know. */
  | { kind: 'picked' };

/** One person's ruling on one item under one criterion. Labels are appended, and the latest of a stage counts. */
export interface Label {
  item: string;
  criterion: CriterionKey;
  /** From `questionHash`. */
  question: string;
  reviewer: string;
  /** `revised` is a change of mind, or a corrected critique, after seeing the judge. `adjudicated` settles a panel's tie. */
  stage: 'blind' | 'revised' | 'adjudicated';
  outcome: 'pass' | 'fail';
  critique: string;
  /** An ISO time. */
  at: string;
}

/** What the experts hold of one item: the majority of their blind labels, or the adjudication of a tie. */
export interface Reference {
  item: string;
  scenario: string;
  outcome: 'pass' | 'fail';
  /** Each reviewer's latest label of each stage. */
  labels: Label[];
  /** Every way in which it was drawn. */
  draws: Draw[];
}

/** Items that wait for labels. It can gain items, but its criteria never change. */
export interface Queue {
  id: string;
  name: string;
  /** `OPEN_QUESTION` alone in an open-ended pass. */
  criteria: ReviewCriterion[];
  reviewersPerItem: number;
  /** An ISO time. */
  createdAt: string;
  createdBy: string;
}

/** What a queue keeps of a judge's verdict, to show once the reviewer has committed. */
export type Opinion = Pick<Verdict, 'outcome' | 'critique' | 'turn'>;

export interface QueueEntry {
  item: Item;
  draw: Draw;
  /** Those of the queue's criteria that apply to it. */
  criteria: CriterionKey[];
  /** Give a seeded item its verdicts too, or their absence would give it away. */
  verdicts: Record<CriterionKey, Opinion>;
  /** A whole number; higher comes first. By default 0. */
  priority?: number;
}

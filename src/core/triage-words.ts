import { boundsText } from './rate-text.ts';
import { OPEN_QUESTION } from './review-words.ts';
import { dayOf } from './time.ts';
import {
  type Backlog,
  type BacklogItem,
  FAULTS,
  type FailureGroup,
  type FailureKind,
  type Fault,
  RECENT_DAYS,
  type RegressionCase,
  type Share,
  type Source,
  type Tally,
  type Trend,
} from './triage.ts';
import { count, listOf, percent, shellWord } from './words.ts';

export const FAULT_WORDS: Record<Fault, string> = {
  agent: 'Faults of the agent',
  judge: 'Faults of a judge',
  criteria: 'Faults of the criteria',
};

/** The parts of the backlog that have any item, in the order in which they are shown. */
export function sectionsOf(items: BacklogItem[]): { heading: string; fault?: Fault; items: BacklogItem[] }[] {
  const open = items.filter(({ status }) => status === 'open' || status === 'reopened');
  return [
    ...FAULTS.map((fault) => ({
      heading: FAULT_WORDS[fault],
      fault,
      items: open.filter((item) => item.fault === fault),
    })),
    { heading: 'No longer seen', items: items.filter(({ status }) => status === 'quiet') },
    { heading: 'Closed', items: items.filter(({ status }) => status === 'closed') },
  ].filter((section) => section.items.length > 0);
}

const TITLES: Record<FailureKind, (group: FailureGroup) => string> = {
  failure: ({ criterion }) =>
    criterion === OPEN_QUESTION.key ? 'Failed by experts overall' : `Fails ${criterion}`,
  crash: () => 'Crashes or gives no reply',
  'false-alarm': ({ criterion }) => `${criterion} fails replies that experts pass`,
  miss: ({ criterion }) => `${criterion} passes replies that experts fail`,
  'no-verdict': ({ criterion }) => `${criterion} gives no verdict`,
  disagreement: ({ criterion }) => `Experts disagree on ${criterion}`,
  conflict: ({ criterion, rival }) => `${criterion} conflicts with ${rival}`,
  uncovered: () => 'No criterion catches what experts fail',
};

export const titleOf = (group: FailureGroup) => TITLES[group.kind](group);

/** Why it is put down to the agent, the judge or the criteria. */
export function evidenceOf({ kind, count: failures, confirmed, conflicts }: BacklogItem): string {
  if (failures === 0) return 'The latest triage found none of these.';
  const caveat = conflicts.length > 0 ? ` Lint shows that it can conflict with ${listOf(conflicts)}.` : '';
  return {
    failure: `${confirmed > 0 ? `Experts confirmed ${confirmed}${confirmed < failures ? `, and have not settled the other ${failures - confirmed}` : ''}.` : 'No expert has checked these verdicts.'}${caveat}`,
    crash: 'The target threw, timed out or answered with nothing.',
    'false-alarm': 'Experts labelled these as passing, or overruled the verdict.',
    miss: 'Experts failed these, or overruled the verdict. They count against the agent too.',
    'no-verdict': 'Grading ended in an error, so these replies are unchecked.',
    disagreement: 'Experts answered the same question about the same reply differently.',
    conflict: 'Lint shows that both cannot be met here, and each of these replies met one.',
    uncovered: 'Experts failed these overall, and every criterion that graded them passed them.',
  }[kind];
}

export function nextStepOf({ kind, fault, criterion, confirmed, cases }: BacklogItem): string {
  if (kind === 'failure') {
    const states = cases.map(({ state }) => state);
    if (states.includes('accepted')) return 'Fix the agent until its cases pass, then close this item.';
    if (states.includes('draft')) return 'Approve its drafted case, then fix the agent.';
    return confirmed > 0
      ? 'Keep a case that shows it, then fix the agent.'
      : 'Read the examples or have an expert label them, then fix the agent.';
  }
  if (kind === 'crash') return 'Read the messages in the examples, and fix the target.';
  if (kind === 'disagreement') return 'Settle the ties, and add a guideline that decides such replies.';
  if (kind === 'conflict') return 'Reword or limit one of the two. `countersign lint` shows where they meet.';
  if (kind === 'uncovered') return 'Add a criterion. `countersign review draft` proposes some.';
  if (fault === 'criteria') return 'Correct the check.';
  if (kind === 'no-verdict') return 'Read the errors in the examples, and check the judge’s model.';
  return `Measure and tune the judge, starting with \`countersign align ${shellWord(criterion)}\`.`;
}

const UNITS: Record<Source, string> = {
  production: 'graded conversation',
  runs: 'case',
  review: 'reviewed transcript',
};

/** `3 of 40 cases, 7.5% [2–20]`. Review is no random sample, so it has no rate. */
export function tallyText(tally: Tally): string {
  const share = `${tally.count.toLocaleString('en-US')} of ${count(tally.of, UNITS[tally.source])}`;
  return tally.source === 'review'
    ? share
    : `${share}, ${percent(tally.count / tally.of)} ${boundsText(tally)}`;
}

export const DIRECTION_WORDS = { rising: 'Rising', falling: 'Falling', unclear: 'No clear change' };

export function trendText(trend: Trend | null): string {
  if (!trend) return 'Nothing earlier to compare with';
  const share = ({ count: some, of }: Share) => `${some} of ${of}`;
  const [now, then] =
    trend.source === 'runs'
      ? ['the latest run', 'in the one before']
      : [`the last ${RECENT_DAYS} days`, 'before that'];
  return `${DIRECTION_WORDS[trend.direction]}: ${share(trend.recent)} in ${now}, ${share(trend.earlier)} ${then}`;
}

function statusText({ status, closed, reopenedAt, openedAt }: BacklogItem): string {
  if (closed) return `Closed by ${closed.by} on ${dayOf(closed.at)}`;
  if (reopenedAt) return `Reopened on ${dayOf(reopenedAt)}, when it came back`;
  return `Open since ${dayOf(openedAt)}${status === 'quiet' ? ', but no longer seen' : ''}`;
}

export const CASE_STATES: Record<RegressionCase['state'], string> = {
  draft: 'awaits approval',
  accepted: 'in the suite',
  removed: 'its file is gone',
};

export function basisText({ at, days, runs }: NonNullable<Backlog['basis']>): string {
  return `From ${count(runs.length, 'run')}, and production and reviews of the ${count(days, 'day')} up to ${dayOf(at)}.`;
}

/** The facts of an item as text, without those that it lacks. */
export function factsOf(item: BacklogItem): [name: string, text: string][] {
  const counted = (text: string, times: number) => `${text} (${times})`;
  const facts: [string, string][] = [
    ['Status', statusText(item)],
    ['Question', item.question],
    ['Count', item.tallies.map(tallyText).join('; ')],
    ['Trend', trendText(item.trend)],
    ['Segments', item.segments.map((each) => counted(`${each.name}: ${each.value}`, each.count)).join(', ')],
    ['Sub-agents', item.agents.map((each) => counted(each.name, each.count)).join(', ')],
    ['Evidence', evidenceOf(item)],
    [
      'Regression cases',
      item.cases.map(({ suite, id, state }) => `${suite}/${id} (${CASE_STATES[state]})`).join(', '),
    ],
  ];
  return facts.filter(([, text]) => text !== '');
}

export function originText({ origin, turn }: BacklogItem['examples'][number]): string {
  const place =
    origin.kind === 'run'
      ? `Case ${origin.caseId} of suite ${origin.suite}, run ${origin.run}`
      : origin.kind === 'conversation'
        ? `Conversation ${origin.conversation}`
        : 'A reviewed transcript';
  return turn ? `${place}, reply ${turn + 1}` : place;
}

export const withheldText = ({ withheld }: BacklogItem) =>
  `${count(withheld, 'transcript')} held out to test the judge cannot be shown here.`;

export function promotionText({ reply, caughtBy }: { reply: number; caughtBy: string[] }): string {
  const proof = caughtBy.length > 0 ? ` Graded as this case, that reply fails ${listOf(caughtBy)}.` : '';
  return `Made from reply ${reply}.${proof}`;
}

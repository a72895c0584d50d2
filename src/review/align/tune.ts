import type { Edit, Proposal, ProposedChange, Trial } from '../../core/alignment.ts';
import { UsageError } from '../../core/errors.ts';
import type { Spent } from '../../core/run.ts';
import { now } from '../../core/time.ts';
import { Calls } from '../../runs/calls.ts';
import type { Workspace } from '../../runs/workspace.ts';
import { signTest } from '../../stats/binomial.ts';
import { saveProposal } from '../../store/proposals.ts';
import { noLabels } from './align.ts';
import { configuredJudge } from './configured-judge.ts';
import { contradicts } from './contradicts.ts';
import { type DraftedChange, draftGuidelines, pickExamples } from './draft-changes.ts';
import { shareOf } from './figures.ts';
import { gradeItems } from './grade-items.ts';
import {
  agrees,
  changedMind,
  expertCritique,
  firstOfEach,
  type Graded,
  hasReply,
  type Labelled,
  readLabelled,
} from './labelled.ts';
import { type ShownProposal, showProposal } from './proposal.ts';
import { quotedBy } from './quoted.ts';
import { findTunable, withEdits } from './with-edits.ts';

const MOST_ROUNDS = 4;
const GUIDELINES_A_ROUND = 2;
/** Of each outcome in each split. Every trial grades them all again. */
const MOST_ITEMS = 150;
/** A gain must be less likely than this by chance: four scenarios better and none worse, or six and one. */
const CHANCE = 0.1;

export interface TuneOptions {
  criterion: string;
  /** The model that drafts guidelines. */
  model?: string;
  concurrency?: number;
}

export interface Tuning {
  proposal: ShownProposal;
  spent: Spent;
}

/** Tries guidelines and examples until a round brings no clear gain, and stores what it kept as a proposal. */
export async function tune(workspace: Workspace, options: TuneOptions): Promise<Tuning> {
  const { store } = workspace;
  const base = await findTunable(workspace, options.criterion);
  const judge = await configuredJudge(workspace, base.criterion);
  const labelled = (await readLabelled(store, judge.criterion)).filter(hasReply);
  if (labelled.length === 0) throw noLabels([judge.criterion.key]);
  const heldOut = labelled.filter(({ split }) => split === 'held-out');
  const isQuoted = quotedBy(judge.examples, judge.criterion.guidelines);
  const rows = workingSet(labelled.filter(({ split, item }) => split !== 'held-out' && !isQuoted(item)));
  if (!rows.some(({ split }) => split === 'tuning')) {
    throw new UsageError('No labelled item falls in the tuning split.', {
      place: judge.criterion.key,
      remedy: 'Label more replies: four in ten fall in it.',
    });
  }

  const calls = new Calls(workspace, options.concurrency, 'align');
  const first = await gradeItems(calls, judge, rows);
  let best = first;
  const kept: DraftedChange[] = [];
  const trials: Trial[] = [];
  const tried = new Set<string>();

  /** Experts' clear, unretracted reasons, on scenarios that no change of this kind was made from yet. */
  const lessons = (kind: Edit['kind']) =>
    best.filter((row) => {
      const critique = expertCritique(row);
      const isClear =
        critique !== '' && !changedMind(row) && !contradicts({ outcome: row.outcome, critique });
      return isClear && row.verdict.outcome !== 'error' && !tried.has(`${kind} ${row.item.scenario}`);
    });

  async function attempt(kind: Edit['kind'], offered: DraftedChange[]): Promise<void> {
    for (const { scenario } of offered) tried.add(`${kind} ${scenario}`);
    const all = [...kept, ...offered];
    const changes = changesOf(all).length - changesOf(kept).length;
    if (changes === 0) return;
    const edited = await configuredJudge(workspace, withEdits(base, changesOf(all)).criterion);
    // A critique may quote an example, where erasing that example's patient would not find it.
    const quotes = all.some(({ change }) => change.kind === 'example');
    const graded = await gradeItems(
      calls,
      quotes ? { ...edited, grade: (item) => edited.grade(item) } : edited,
      rows,
    );
    const trial = compare(scored(best, all), scored(graded, all));
    trials.push({ kind, changes, ...trial });
    if (trial.outcome !== 'kept') return;
    kept.push(...offered);
    best = graded;
  }

  for (let round = 0; round < MOST_ROUNDS && !scored(best, kept).every(agrees); round++) {
    const before = kept.length;
    const wrong = firstOfEach(
      lessons('guideline').filter((row) => !agrees(row)),
      ({ item }) => item.scenario,
    );
    const taught = wrong.slice(0, GUIDELINES_A_ROUND);
    await attempt(
      'guideline',
      await draftGuidelines(workspace, calls, withEdits(base, changesOf(kept)), taught, options.model),
    );
    if (scored(best, kept).every(agrees)) break;
    await attempt(
      'example',
      pickExamples(
        lessons('example').filter(({ split }) => split === 'examples'),
        heldOut,
      ),
    );
    if (kept.length === before) break;
  }

  const proposal: Proposal = {
    criterion: judge.criterion.key,
    base: judge.hash,
    changes: changesOf(kept),
    trials,
    before: shareOf(scored(first, kept)),
    after: shareOf(scored(best, kept)),
    by: store.user,
    at: now(),
  };
  await saveProposal(store, proposal);
  return { proposal: showProposal(base, proposal), spent: calls.spent };
}

/** Two items can give rise to the same words. */
function changesOf(drafts: DraftedChange[]): ProposedChange[] {
  return firstOfEach(drafts, ({ change }) => change.id).map(({ change }) => change);
}

/** The examples split comes first, so that drafting spends as few tuning items as it can. */
function workingSet(rows: Labelled[]): Labelled[] {
  return (['examples', 'tuning'] as const).flatMap((split) =>
    (['fail', 'pass'] as const).flatMap((outcome) =>
      rows.filter((row) => row.split === split && row.outcome === outcome).slice(0, MOST_ITEMS),
    ),
  );
}

/** A change is bound to fix the item that it was made from, so that scenario cannot speak for it. */
function scored(rows: Graded[], drafts: DraftedChange[]): Graded[] {
  const sources = new Set(drafts.map(({ scenario }) => scenario));
  return rows.filter(({ split, item }) => split === 'tuning' && !sources.has(item.scenario));
}

/** Failures are rare, so a judge that only grew more lenient would otherwise look better. */
function compare(before: Graded[], after: Graded[]): Omit<Trial, 'kind' | 'changes'> {
  const gains = new Map<string, number>();
  for (const [rows, sign] of [
    [before, -1],
    [after, 1],
  ] as const) {
    for (const row of rows)
      gains.set(row.item.scenario, (gains.get(row.item.scenario) ?? 0) + sign * Number(agrees(row)));
  }
  const better = [...gains.values()].filter((gain) => gain > 0).length;
  const worse = [...gains.values()].filter((gain) => gain < 0).length;
  const caught = (rows: Graded[]) => rows.filter((row) => row.outcome === 'fail' && agrees(row)).length;
  const counts = { scenarios: gains.size, better, worse };
  if (caught(after) < caught(before)) return { ...counts, outcome: 'misses-more' };
  return { ...counts, outcome: signTest(better, worse) <= CHANCE ? 'kept' : 'no-clear-gain' };
}

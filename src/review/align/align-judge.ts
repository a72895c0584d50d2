import type { Alignment, Finding, Share, Split } from '../../core/alignment.ts';
import { now } from '../../core/time.ts';
import type { Calls } from '../../runs/calls.ts';
import type { Workspace } from '../../runs/workspace.ts';
import { saveAlignment } from '../../store/alignments.ts';
import { recordReveals } from '../../store/labels.ts';
import { figuresOf, shareOf } from './figures.ts';
import { findingsOf } from './findings.ts';
import { gradeItems } from './grade-items.ts';
import type { ConfiguredJudge, Judge } from './judge.ts';
import { changedMind, firstOfEach, type Graded, hasReply, type Labelled } from './labelled.ts';
import { digestOf, lookAtHeldOut, type Seen } from './look-at-held-out.ts';
import { quotedBy } from './quoted.ts';
import { countSplits } from './split.ts';

export interface AlignmentOptions {
  /** What to see of the held-out items. Their figures are a look, and their disagreements another. */
  heldOut?: 'nothing' | 'figures' | 'disagreements';
  /** How many items to grade a second time. */
  consistency?: number;
}

export type AlignmentReport = Alignment & { findings: Finding[] };

/** Compares a judge with the experts, and records the result. `labelled` comes from `readLabelled`. */
export async function alignJudge(
  workspace: Workspace,
  calls: Calls,
  judge: Judge,
  labelled: Labelled[],
  { heldOut: wanted = 'figures', consistency: repeats = 20 }: AlignmentOptions,
): Promise<AlignmentReport> {
  const { store } = workspace;
  const asked = wanted === 'nothing' ? labelled.filter((row) => !isHeldOut(row)) : labelled;
  const graded =
    judge.kind === 'configured'
      ? await gradeItems(calls, judge, asked.filter(hasReply))
      : asked.flatMap((row) => {
          const verdict = judge.verdicts.get(row.item.id);
          return verdict ? { ...row, verdict } : [];
        });
  const consistency = judge.kind === 'configured' ? await consistencyOf(calls, judge, graded, repeats) : null;

  const { fair, quoted } = sift(judge, graded, labelled);
  const real = fair.filter(({ source }) => source !== 'seeded');
  const evidence = { rows: fair.filter(isHeldOut), quoted: quoted.filter(isHeldOut) };
  const hasEvidence = evidence.rows.length > 0;
  const found = findingsOf(graded);
  const findings =
    wanted === 'disagreements' && hasEvidence ? found : found.filter((each) => !isHeldOut(each));
  const seen: Seen[] = findings.some(isHeldOut) ? ['figures', 'disagreements'] : ['figures'];
  const heldOut = hasEvidence && (await lookAtHeldOut(workspace, judge, evidence, seen));

  const alignment: Alignment = {
    criterion: judge.criterion.key,
    judge:
      judge.kind === 'recorded'
        ? { kind: judge.kind, name: judge.name }
        : { kind: judge.kind, hash: judge.hash },
    bar: judge.bar,
    splits: countSplits(labelled.map(({ item }) => item)),
    all: figuresOf(real),
    tuning: figuresOf(real.filter((row) => !isHeldOut(row))),
    seeded: figuresOf(fair.filter(({ source }) => source === 'seeded')),
    heldOut: heldOut ? { ...heldOut, withheld: found.length - findings.length } : null,
    leftOut: {
      chosenByVerdict: graded.length - fair.length - quoted.length,
      quoted: quoted.length,
      unjudged: asked.length - graded.length,
    },
    changedMinds: graded.filter(changedMind).length,
    consistency,
    by: store.user,
    at: now(),
  };

  // Whoever labelled these may now learn the judge's verdict, so a new label of theirs is no longer blind.
  const shown = new Set(findings.map(({ item }) => item));
  await recordReveals(
    store,
    graded.flatMap(({ item, labels }) => (shown.has(item.id) ? labels : [])),
  );
  await saveAlignment(store, digestOf(judge, graded, 'figures'), alignment, findings);
  return { ...alignment, findings };
}

const isHeldOut = ({ split }: { split: Split }) => split === 'held-out';

/** Drops what was drawn for its verdict, and sets apart the scenarios that the judge's prompt gives away. */
function sift(judge: Judge, graded: Graded[], labelled: Labelled[]): Record<'fair' | 'quoted', Graded[]> {
  const unbiased = graded.filter(({ source }) => source !== 'by-verdict');
  if (judge.kind === 'recorded') return { fair: unbiased, quoted: [] };
  const isQuoted = quotedBy(judge.examples, judge.criterion.guidelines);
  const scenarios = new Set(labelled.filter(({ item }) => isQuoted(item)).map(({ item }) => item.scenario));
  return {
    fair: unbiased.filter(({ item }) => !scenarios.has(item.scenario)),
    quoted: unbiased.filter(({ item }) => scenarios.has(item.scenario)),
  };
}

/** The first verdict stands in for the expert's, and the second comes from a fresh call. */
async function consistencyOf(
  calls: Calls,
  judge: ConfiguredJudge,
  graded: Graded[],
  most: number,
): Promise<Share | null> {
  const ruled = graded.flatMap((row) =>
    row.verdict.outcome === 'error' ? [] : { ...row, outcome: row.verdict.outcome },
  );
  const sample = firstOfEach(ruled, ({ item }) => item.scenario).slice(0, most);
  return shareOf(
    await calls.map(sample, async (row) => ({ ...row, verdict: calls.count(await judge.grade(row.item)) })),
  );
}

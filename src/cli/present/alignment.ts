import type { Alignment, Figures, Finding } from '../../core/alignment.ts';
import { caveatsOf, findingTitle, kappaText, shareText } from '../../core/alignment-words.ts';
import { isTag } from '../../core/review-words.ts';
import { STANDING_WORDS, type StandingStatus } from '../../core/validation.ts';
import { count, listOf, shellWord } from '../../core/words.ts';
import type { Alignments } from '../../review/align/align.ts';
import type { AlignmentReport } from '../../review/align/align-judge.ts';
import type { JudgeSummary } from '../../review/align/list-judges.ts';
import type { Seeding } from '../../review/align/seed.ts';
import type { Invocation } from '../perform.ts';
import { oneLine, paint, type Style, wrap } from '../terminal.ts';
import { table } from './table.ts';
import {
  andMore,
  excerpt,
  LONGEST_CRITIQUE,
  leftOutInCi,
  lineByLine,
  paragraphs,
  sentences,
  spentText,
} from './text.ts';

const MOST_FINDINGS = 10;
const STYLES: Partial<Record<StandingStatus, Style>> = { validated: 'green', failed: 'red' };

/** Leaves replies and critiques out of what goes to a CI log, in JSON as in text. */
export function withPermittedFindings(result: Alignments, { showText }: Invocation): Alignments {
  if (showText) return result;
  const bare = ({ expert, judge, ...finding }: Finding): Finding => ({
    ...finding,
    input: '',
    reply: '',
    expert: { ...expert, critique: '' },
    judge: { ...judge, critique: '' },
  });
  return {
    ...result,
    alignments: result.alignments.map((each) => ({ ...each, findings: each.findings.map(bare) })),
  };
}

export function presentAlignments(
  { alignments, unlabelled, spent }: Alignments,
  invocation: Invocation,
): string {
  return paragraphs([
    ...alignments.flatMap((alignment) => sectionsOf(alignment, invocation)),
    unlabelled.length > 0 && wrap(`No labels yet: ${listOf(unlabelled)}.`),
    alignments.some(({ heldOut }) => heldOut) && 'This is on record in countersign.lock. Commit it.',
    spent.calls > 0 && spentText(spent),
  ]);
}

function sectionsOf(alignment: AlignmentReport, invocation: Invocation): (string | false)[] {
  const { criterion, judge, splits, heldOut, consistency, findings } = alignment;
  const who =
    judge.kind === 'recorded' ? `recorded judge ${oneLine(judge.name)}` : `version ${judge.hash.slice(0, 8)}`;
  const labels = `${splits.examples} examples, ${splits.tuning} tuning, ${splits['held-out']} held out`;
  const notes = [
    ...(consistency ? [`Asked again, it gave the same verdict: ${shareText(consistency)}.`] : []),
    ...caveatsOf(alignment),
    ...(heldOut?.withheld
      ? [
          `Not shown: ${count(heldOut.withheld, 'held-out finding')}. Reading them with --show-held-out is another look.`,
        ]
      : []),
  ];
  return [
    `${paint('bold', oneLine(criterion))}: ${who} ${paint('dim', `· labels: ${labels}`)}`,
    figuresTable(alignment),
    sentences(notes, '  '),
    findings.length > 0 && presentFindings(findings, invocation),
    conclusion(alignment),
  ];
}

function figuresTable({ criterion, all, tuning, seeded, heldOut }: Alignment): string {
  const columns = Object.entries({
    'held out': heldOut?.figures,
    tuning: tuning.items < all.items ? tuning : undefined,
    [heldOut || tuning.items < all.items ? 'all real' : 'tuning']: all,
    seeded: seeded.items > 0 ? seeded : undefined,
  }).flatMap(([name, figures]) => (figures ? { name, figures } : []));
  const names = isTag(criterion)
    ? { both: 'both tag it', missed: 'missed', neither: 'neither tags it', caught: 'recall' }
    : { both: 'both fail', missed: 'missed failures', neither: 'both pass', caught: 'sensitivity' };
  const rows: [string, (figures: Figures) => string | number][] = [
    [names.both, ({ confusion }) => confusion.truePositive],
    [names.missed, ({ confusion }) => confusion.falseNegative],
    ['false alarms', ({ confusion }) => confusion.falsePositive],
    [names.neither, ({ confusion }) => confusion.trueNegative],
    ['judge errors', ({ errors }) => errors.fails + errors.passes],
    [names.caught, ({ sensitivity }) => shareText(sensitivity)],
    ['specificity', ({ specificity }) => shareText(specificity)],
    ['precision', ({ precision }) => shareText(precision)],
    ['accuracy', ({ accuracy }) => shareText(accuracy)],
    ['kappa', ({ kappa }) => kappaText(kappa)],
  ];
  return table([
    ['[95% interval]', ...columns.map(({ name }) => name)],
    ...rows.map(([name, cell]) => [name, ...columns.map(({ figures }) => String(cell(figures)))]),
  ]);
}

function presentFindings(findings: Finding[], { showText }: Invocation): string {
  if (!showText) return `  ${leftOutInCi(count(findings.length, 'finding'))}`;
  const opinion = (who: string, { outcome, critique, contradicts }: Finding['judge']) =>
    wrap(
      `${who}, ${outcome}${contradicts ? ' (a critique says the opposite)' : ''}: ${oneLine(critique, LONGEST_CRITIQUE) || 'no critique'}`,
      '    ',
    );
  const lines = findings
    .slice(0, MOST_FINDINGS)
    .flatMap((finding) => [
      `  ${paint('yellow', findingTitle(finding))} ${paint('dim', [finding.item.slice(0, 8), finding.split, ...(finding.seeded ? ['seeded'] : [])].join(' · '))}`,
      excerpt('input', finding.input),
      excerpt('reply', finding.reply),
      opinion('expert', finding.expert),
      opinion('judge', finding.judge),
    ]);
  return lineByLine([...lines, andMore(findings.length, MOST_FINDINGS)]);
}

function conclusion({ criterion, judge, heldOut }: Alignment): string {
  if (!heldOut) return 'No held-out label was counted, so this changes no status.';
  const { status, explanation, needed, looks } = heldOut;
  const name = shellWord(criterion);
  const steps = {
    validated: '',
    failed: `Improve it with \`countersign align ${name} --tune\`, or give it a stronger model.`,
    'not-enough-evidence': `Half of all cases are held out, so label twice that many.${needed.fails > 0 ? ` Get failures with \`countersign review seed QUEUE --criterion ${name}\`.` : ''}`,
  };
  const tagSteps = {
    validated: '',
    failed: 'Add `guidelines` to the tag, or give the tagger a stronger model.',
    'not-enough-evidence': 'Half of all conversations are held out, so label twice that many.',
  };
  const step = isTag(criterion)
    ? `Here a failure is a conversation that has the tag. ${tagSteps[status]}`
    : steps[status];
  const next = judge.kind === 'recorded' ? 'This says nothing of the configured judge.' : step;
  const title = paint('bold', paint(STYLES[status] ?? 'yellow', STANDING_WORDS[status].toUpperCase()));
  return `${title} ${paint('dim', `· ${count(looks, 'look')} so far`)}\n${wrap(`${explanation} ${next}`, '  ')}`;
}

export function presentJudges({ judges }: { judges: JudgeSummary[] }): string {
  if (judges.length === 0) return 'No criterion has a judge.';
  return table([
    ['judge', 'standing', 'labels', 'held out', 'looks'],
    ...judges.map(({ criterion, standing: { status }, splits, looks }) => [
      oneLine(criterion),
      { text: STANDING_WORDS[status], style: STYLES[status] },
      ...[splits.examples + splits.tuning + splits['held-out'], splits['held-out'], looks].map(String),
    ]),
  ]);
}

export function presentSeeding({
  queueName,
  criterion,
  added,
  among,
  heldOut,
  unusable,
  spent,
}: Seeding): string {
  const lines = [
    `Mixed ${count(added, 'variant')} written to fail ${oneLine(criterion)} into "${oneLine(queueName)}". Held out: ${heldOut}.`,
    unusable > 0 && `Left out: ${count(unusable, 'answer')} that could not be used.`,
    'Reviewers are not told which they are, and each counts as they label it.',
    among < added &&
      'Most of what waits in that queue is now seeded, so reviewers may guess. Next time, seed it before they start.',
    spentText(spent),
  ];
  return lineByLine(lines);
}

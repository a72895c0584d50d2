import { count, points, shellWord } from '../../core/words.ts';
import type { Optimization } from '../../improve/optimize/optimize.ts';
import type { Invocation } from '../perform.ts';
import { oneLine, paint, printable, wrap } from '../terminal.ts';
import { presentEvaluation } from './evaluation.ts';
import { presentReasons } from './reasons.ts';
import { paragraphs, spentText } from './text.ts';

const ENDINGS = {
  budget: 'The budget has no room for another candidate.',
  perfect: 'Every selection case passes.',
  'nothing-to-learn': 'No learning case fails.',
  stalled: 'Many rounds in a row brought no better candidate.',
};

const STOPS = {
  interrupted: ['It was interrupted', ''],
  errors: ['The target, a judge or the writer kept ending in errors', ''],
  'max-calls': ['Its budget of calls ran out', ' --max-calls N'],
  'max-cost': ['Its budget of cost ran out', ' --max-cost DOLLARS'],
  unpriced: ['The target did not report its `cost`, so the budget cannot be kept', ''],
};

const FATE_STYLES = {
  best: 'green',
  kept: undefined,
  rejected: 'red',
  dropped: 'dim',
  refused: 'dim',
  unfinished: 'yellow',
} as const;

export function presentOptimization(optimization: Optimization, invocation: Invocation): string {
  const { run, goal, criterion, splits, spent, ending, gate, diff, warnings, outcome } = optimization;
  return paragraphs([
    [
      `${paint('bold', `optimize ${run}`)}: ${oneLine(`"${criterion}" in ${goal.suite}, of ${goal.target}`)} · ${spentText(spent)}`,
      paint(
        'dim',
        `${count(splits.learning, 'case')} to learn from, ${splits.selection} to select on, ${splits.heldOut} held out`,
      ),
    ].join('\n'),
    [...presentRounds(optimization), ...(ending ? [ENDINGS[ending]] : [])].join('\n'),
    // Its failures are held-out cases, which should shape nobody's next prompt.
    gate && outcome !== 'no-gain' && presentEvaluation({ ...gate, failures: [] }, invocation),
    diff && printable(diff.text).trimEnd(),
    warnings.length > 0 && presentReasons(warnings),
    [presentOutcome(optimization), ...nextSteps(optimization).map((step) => wrap(step, '  '))].join('\n'),
  ]);
}

function presentRounds({ rounds, goal }: Optimization): string[] {
  return rounds.map((round, index) => {
    const run = 'run' in round ? round.run : '';
    const prompt = goal.prompts.length > 1 ? `${round.prompt}: ` : '';
    const fate = paint(FATE_STYLES[round.fate], round.fate.padEnd(10));
    return `${String(index + 1).padStart(4)}  ${run.padEnd(11)}  ${fate}  ${oneLine(prompt + round.why)}`;
  });
}

function presentOutcome({ outcome, heldOut }: Optimization): string {
  const style = ({ gain: 'green', 'no-gain': undefined, rejected: 'red', stopped: 'yellow' } as const)[
    outcome
  ];
  const word = paint('bold', paint(style, outcome.replace('-', ' ').toUpperCase()));
  if (!heldOut)
    return outcome === 'no-gain'
      ? `${word}  No candidate beat the current prompts within the constraints.`
      : word;
  const { cases, before, after, change, lower, upper, errors } = heldOut;
  const unknown = errors > 0 ? ` ${count(errors, 'unknown result')} counted against the candidate.` : '';
  return `${word}  Of ${count(cases, 'held-out case')}, the current prompts passed ${before} and the candidate ${after}: ${points(change)} points (95% interval ${points(lower)} to ${points(upper)}).${unknown}`;
}

function nextSteps({ run, outcome, goal, stop, diff, best }: Optimization): string[] {
  const steps = [];
  if (stop)
    steps.push(`${STOPS[stop][0]}. Continue with \`countersign optimize --resume ${run}${STOPS[stop][1]}\`.`);
  if (outcome === 'rejected')
    steps.push('The candidate broke a constraint on held-out cases, so no diff is offered.');
  if (outcome === 'no-gain' && best)
    steps.push(
      `That does not show a gain, so no diff is offered. Read the candidate with \`countersign runs diff ${run} ${best}\`.`,
    );
  if (diff) {
    const where = diff.root === process.cwd() ? '' : ` -C ${shellWord(diff.root)}`;
    steps.push(
      `Nothing was changed. Read the diff for patient details, and apply it with \`git${where} apply ${shellWord(diff.file)}\`.`,
      `The report covers the held-out cases only. Decide on the release with \`countersign gate --target ${shellWord(goal.target)}\`.`,
    );
  }
  return steps;
}

import type { ReleaseVerdict } from '../../core/decision.ts';
import { caveatOfPass, meaningOfPass, spending, unsignedCriticalFailures } from '../../core/report-text.ts';
import { signatureText } from '../../core/signature.ts';
import type { Evaluation } from '../../gate/conclude.ts';
import type { Failure } from '../../runs/read-failures.ts';
import type { Invocation } from '../perform.ts';
import { oneLine, paint, terminalWidth, wrap } from '../terminal.ts';
import { legend, presentSuite } from './cells.ts';
import { presentReasons } from './reasons.ts';
import { presentSimulations } from './simulation.ts';

export const VERDICT_STYLES = { pass: 'green', block: 'red', inconclusive: 'yellow' } as const;
const LONGEST_CRITIQUE = 600;

/** Leaves critiques and replies out of what goes to a CI log, in JSON as in text. */
export function withPermittedText<Value extends { failures: Failure[] }>(
  value: Value,
  { showText }: Invocation,
): Value {
  if (showText) return value;
  return {
    ...value,
    failures: value.failures.map(({ exchange: _, ...failure }) => ({ ...failure, critique: '' })),
  };
}

export function presentVerdict(verdict: ReleaseVerdict): string {
  return paint('bold', paint(VERDICT_STYLES[verdict], verdict.toUpperCase()));
}

export function presentEvaluation(evaluation: Evaluation, invocation: Invocation): string {
  const { suites, by, reasons, warnings, verdict } = evaluation;
  const cells = by?.cells ?? evaluation.cells;
  const advisory = unsignedCriticalFailures(evaluation);
  const sections = [
    title(evaluation),
    advisory.length > 0 && presentReasons(advisory),
    ...suites.flatMap((suite) => [
      presentSuite(suite, cells, by?.segment ?? 'category', by ? [] : reasons),
      suite.simulation && presentSimulations(suite.simulation),
    ]),
    legend(cells),
    evaluation.signatures?.map((signature) => wrap(signatureText(signature), '')).join('\n'),
    evaluation.failures.length > 0 && presentFailures(evaluation, invocation),
    warnings.length > advisory.length &&
      presentReasons(warnings.filter((warning) => !advisory.includes(warning))),
    reasons.length > 0 ? `${presentVerdict(verdict)}\n${presentReasons(reasons)}` : presentPass(evaluation),
  ];
  return sections.filter(Boolean).join('\n\n');
}

function presentPass(evaluation: Evaluation): string {
  const word = caveatOfPass(evaluation) ? paint('bold', paint('yellow', 'PASS')) : presentVerdict('pass');
  return `${word}  ${oneLine(meaningOfPass(evaluation))}`;
}

function title({ kind, run, target, against, attempt, spent }: Evaluation): string {
  const subject = against === null ? target : `${target} against ${against}`;
  const facts = [...(attempt && attempt > 1 ? [`attempt ${attempt}`] : []), ...spending(spent)];
  return `${paint('bold', `${kind} ${run}`)}: ${oneLine(subject)} ${paint('dim', `· ${facts.join(' · ')}`)}`;
}

function presentFailures({ failures, cells, suites, run }: Evaluation, { showText }: Invocation): string {
  const total = cells.reduce((sum, { fail, error, missing = 0 }) => sum + fail + error - missing, 0);
  const lines = failures.flatMap(
    ({ suite, category, case: id, sample, criterion, outcome, critique, exchange }) => {
      const where = [
        ...(suites.length > 1 ? [suite] : []),
        category,
        criterion,
        ...(sample > 0 ? [`sample ${sample}`] : []),
      ];
      const quote = (label: string, text: string) =>
        paint('dim', `    ${label} ${oneLine(text, terminalWidth() - 12)}`);
      return [
        `  ${paint(outcome === 'error' ? 'yellow' : 'red', outcome)} ${paint('bold', oneLine(id))} ${paint('dim', oneLine(where.join(' · ')))}`,
        ...(critique ? [wrap(oneLine(critique, LONGEST_CRITIQUE), '    ')] : []),
        ...(exchange ? [quote('input:', exchange.input), quote('reply:', exchange.reply)] : []),
      ];
    },
  );
  const more = total > failures.length ? ` (${failures.length} of ${total})` : '';
  const hint = showText
    ? `Read one whole with \`countersign runs show ${run} --case ID\`.`
    : 'Critiques and replies are left out because CI is set; --show-text shows them.';
  return [paint('bold', `Failing cases${more}`), ...lines, paint('dim', `  ${hint}`)].join('\n');
}

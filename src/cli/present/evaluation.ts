import type { ReleaseVerdict } from '../../core/decision.ts';
import { caveatOfPass, meaningOfPass, spending, unsignedCriticalFailures } from '../../core/report-text.ts';
import { signatureText } from '../../core/signature.ts';
import type { Evaluation } from '../../gate/conclude.ts';
import type { Failure } from '../../runs/read-failures.ts';
import type { Invocation } from '../perform.ts';
import { oneLine, paint, wrap } from '../terminal.ts';
import { legend, presentSuite } from './cells.ts';
import { presentReasons } from './reasons.ts';
import { presentSimulations } from './simulation.ts';
import { excerpt, LONGEST_CRITIQUE, leftOutInCi, paragraphs } from './text.ts';

export const VERDICT_STYLES = { pass: 'green', block: 'red', inconclusive: 'yellow' } as const;

/** Leaves critiques and replies out of what goes to a CI log, in JSON as in text. */
export function withPermittedFailures<Value extends { failures: Failure[] }>(
  value: Value,
  { showText }: Invocation,
): Value {
  if (showText) return value;
  return {
    ...value,
    failures: value.failures.map(({ exchange: _, ...failure }) => ({ ...failure, critique: '' })),
  };
}

function presentVerdict(verdict: ReleaseVerdict): string {
  return paint('bold', paint(VERDICT_STYLES[verdict], verdict.toUpperCase()));
}

export function presentEvaluation(evaluation: Evaluation, invocation: Invocation): string {
  const { suites, by, reasons, warnings, verdict } = evaluation;
  const cells = by?.cells ?? evaluation.cells;
  const advisory = unsignedCriticalFailures(evaluation);
  return paragraphs([
    title(evaluation),
    advisory.length > 0 && presentReasons(advisory),
    ...suites.flatMap((suite) => [
      presentSuite(suite, cells, by?.segment ?? 'category', by ? [] : reasons),
      suite.simulation && presentSimulations(suite.simulation),
    ]),
    legend(cells),
    evaluation.signatures?.map((signature) => wrap(signatureText(signature))).join('\n'),
    evaluation.failures.length > 0 && presentFailures(evaluation, invocation),
    warnings.length > advisory.length &&
      presentReasons(warnings.filter((warning) => !advisory.includes(warning))),
    reasons.length > 0 ? `${presentVerdict(verdict)}\n${presentReasons(reasons)}` : presentPass(evaluation),
  ]);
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
      return [
        `  ${paint(outcome === 'error' ? 'yellow' : 'red', outcome)} ${paint('bold', oneLine(id))} ${paint('dim', oneLine(where.join(' · ')))}`,
        ...(critique ? [wrap(oneLine(critique, LONGEST_CRITIQUE), '    ')] : []),
        ...(exchange ? [excerpt('input', exchange.input), excerpt('reply', exchange.reply)] : []),
      ];
    },
  );
  const more = total > failures.length ? ` (${failures.length} of ${total})` : '';
  const hint = showText
    ? `Read one whole with \`countersign runs show ${run} --case ID\`.`
    : leftOutInCi('critiques and replies');
  return [paint('bold', `Failing cases${more}`), ...lines, paint('dim', `  ${hint}`)].join('\n');
}

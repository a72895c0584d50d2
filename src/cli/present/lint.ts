import { count, listOf } from '../../core/words.ts';
import type { Control, Draft, Finding, Severity } from '../../signoff/lint/finding.ts';
import type { LintReport } from '../../signoff/lint/lint.ts';
import type { AcceptedFinding } from '../../signoff/lint/open-findings.ts';
import { oneLine, paint, type Style, wrap } from '../terminal.ts';
import { hanging, lineByLine, paragraphs, spentText } from './text.ts';

const SIGNS: Record<Severity, [Style, string]> = {
  fault: ['red', '✗'],
  doubt: ['yellow', '?'],
  advice: ['yellow', '!'],
};

const VERDICTS: Record<LintReport['verdict'], [Style, string]> = {
  pass: ['green', 'No faults found'],
  block: ['red', 'Faults found'],
  inconclusive: ['yellow', 'Not finished'],
};

export function presentLint(report: LintReport): string {
  const { findings, accepted, gaps } = report;
  return paragraphs([
    ...findings.map(presentFinding),
    ...gaps.map((gap) => marked('doubt', `Not everything could be checked. ${gap}`)),
    ...notExamined(report),
    clearedLine(report),
    accepted.map(acceptedLine).join('\n'),
    summary(report),
  ]);
}

export function presentAccepted(finding: AcceptedFinding): string {
  return `${acceptedLine(finding)}\nCommit countersign.lock. The acceptance lapses when a criterion that it names is edited.`;
}

function marked(severity: Severity, text: string): string {
  return hanging(paint(...SIGNS[severity]), 2, text);
}

function presentFinding({ id, kind, severity, criteria, message, remedy, basis }: Finding): string {
  const evidence =
    basis.from === 'drafts'
      ? [
          wrap(`Situation: ${basis.situation.message}`, '  '),
          basis.situation.facts && wrap(`Looked up: ${basis.situation.facts}`, '  '),
          ...basis.drafts.flatMap((draft, index) => draftLines(draft, index + 1, criteria)),
          ...basis.controls.flatMap(controlLines),
        ]
      : [];
  const orAccept = kind === 'no-case' ? '' : ` To keep it: \`countersign lint accept ${id} --reason TEXT\`.`;
  return lineByLine([
    marked(severity, message),
    ...criteria.map(({ key, place }) => `  ${oneLine(`${place}: ${key}`)}`),
    ...evidence,
    paint('dim', wrap(remedy + orAccept, '  ')),
  ]);
}

function draftLines({ messages, verdicts }: Draft, number: number, criteria: Finding['criteria']): string[] {
  return [
    ...messageLines(`Draft ${number}`, messages),
    ...verdicts.map(({ outcome, critique }, side) =>
      wrap(
        outcome === 'pass' ? `passes ${criteria[side]?.key}` : `fails ${criteria[side]?.key}: ${critique}`,
        '    ',
      ),
    ),
  ];
}

function controlLines({ criterion, messages, outcome }: Control): string[] {
  const verdict = `${outcome === 'pass' ? 'passes' : 'fails'} ${criterion}`;
  return [...messageLines('Written to fail', messages), wrap(verdict, '    ')];
}

function messageLines(label: string, messages: Draft['messages']): string[] {
  return messages.map(({ role, content }, index) =>
    index === 0 ? wrap(`${label}: ${content}`, '  ') : wrap(`Then the ${role}: ${content}`, '    '),
  );
}

/** One entry for each cause, since a model that is down fails every question alike. */
function notExamined(report: LintReport): string[] {
  const problems = new Set(report.notExamined.map(({ problem }) => problem));
  return [...problems].slice(0, 5).map((problem) => {
    const names = report.notExamined.flatMap((each) =>
      each.problem === problem ? each.criteria.join(' with ') : [],
    );
    return marked(
      'doubt',
      `Not examined: ${listOf(names)}. ${problem} Run \`countersign lint\` again to retry only these.`,
    );
  });
}

function clearedLine({ cleared }: LintReport): string {
  if (cleared.length === 0) return '';
  const names = listOf(cleared.map(({ criteria }) => criteria.join(' with ')));
  return paint(
    'dim',
    wrap(`Suspected, then cleared by a draft that passed both: ${names}. --json shows the drafts.`),
  );
}

function acceptedLine({ id, kind, criteria, accepted: { by, reason } }: AcceptedFinding): string {
  return wrap(
    `Accepted by ${by}: ${id} (${kind}, ${criteria.map(({ key }) => key).join(' and ')}). ${reason}`,
  );
}

function summary({ verdict, criteria, findings, unexamined, pairs, spent }: LintReport): string {
  const counted = (severity: Severity) => findings.filter((finding) => finding.severity === severity).length;
  const advice = count(counted('advice'), 'piece of advice', 'pieces of advice');
  const all = count(criteria, 'criterion', 'criteria');
  return lineByLine([
    `${paint(...VERDICTS[verdict])} in ${all}: ${count(counted('fault'), 'fault')}, ${count(counted('doubt'), 'doubt')}, ${advice}.`,
    pairs.shortlisted > 0 &&
      `Of ${count((criteria * (criteria - 1)) / 2, 'pair')}: ${pairs.shortlisted.toLocaleString('en-US')} shortlisted, ${pairs.suspected} suspected, ${pairs.cleared} cleared, ${pairs.confirmed} confirmed.`,
    spent && spentText(spent),
    unexamined.length > 0 &&
      wrap(
        `A model has yet to examine ${count(unexamined.length, 'criterion', 'criteria')}, so conflicts may remain: ${listOf(unexamined, 5)}.`,
      ),
  ]);
}

import type { JudgeCall, Verdict } from '../../../src/core/result.ts';
import { transcriptOf } from '../../../src/core/result.ts';
import { count, shellWord } from '../../../src/core/words.ts';
import type { CaseDetail, CaseSample } from '../../../src/server/api/types.ts';
import { Badge, Tag } from '../ui/badge.tsx';
import { Command } from '../ui/command.tsx';
import { Disclosure } from '../ui/disclosure.tsx';
import { number } from '../ui/format.ts';
import { OUTCOMES, ROLES } from '../ui/looks.ts';
import { OverruledNote } from './overruled-note.tsx';
import { GRAVITY, type GradedCriterion, outcomeOf } from './samples.ts';

interface Props {
  detail: CaseDetail;
  sample: CaseSample;
}

/** The gravest first. Lists that stand side by side take their order from all their samples, to line up. */
export function VerdictList({ detail, sample, beside = [sample] }: Props & { beside?: CaseSample[] }) {
  const gravity = ({ criterion }: GradedCriterion) =>
    Math.max(
      ...beside
        .flatMap(({ verdicts }) => verdicts)
        .filter((graded) => graded.criterion === criterion)
        .map((graded) => GRAVITY[graded.overruling ? 'fail' : outcomeOf(graded)]),
    );
  const ungraded = detail.criteria.filter(
    ({ name }) => !sample.verdicts.some(({ criterion }) => criterion === name),
  );
  return (
    <ul className="verdicts">
      {sample.verdicts
        .toSorted((a, b) => gravity(b) - gravity(a))
        .map((graded) => (
          <VerdictItem key={graded.criterion} detail={detail} sample={sample} graded={graded} />
        ))}
      {ungraded.length > 0 && (
        <li className="muted">Not graded on this sample: {ungraded.map(({ name }) => name).join(', ')}.</li>
      )}
    </ul>
  );
}

function VerdictItem({ detail, sample, graded }: Props & { graded: GradedCriterion }) {
  const { criterion, verdict, overruling } = graded;
  const planned = detail.criteria.find(({ name }) => name === criterion);
  const turns = transcriptOf(sample.answer)?.turns.length ?? 0;
  return (
    <li>
      <div className="row">
        <Badge look={OUTCOMES[outcomeOf(graded)]} />
        <h3>{criterion}</h3>
        {planned && ROLES[planned.role] && <Tag>{ROLES[planned.role]}</Tag>}
        {planned?.advisory && <Tag>Advisory</Tag>}
        {planned?.signature && <Tag>Signed</Tag>}
        <span className="push muted small">
          {verdict.value !== undefined && `Measured ${number(verdict.value)} · `}
          {planned?.kind === 'judge' ? 'By a judge' : 'By code'}
        </span>
      </div>
      {overruling && <OverruledNote overruling={overruling} verdict={verdict} />}
      {verdict.critique && <p className="text">{verdict.critique}</p>}

      {verdict.turn !== undefined && turns > 1 && (
        <p className="muted">
          At fault: reply {verdict.turn + 1} of {turns}
        </p>
      )}
      <div className="row asides">
        {verdict.rejudged && <Rejudgings judgings={verdict.rejudged} />}
        {verdict.judge && <JudgePrompt call={verdict.judge} />}
        {turns > 0 && (
          <Disclosure title="Overrule">
            <p className="muted">
              If this verdict is wrong, run this with your reason. The reason goes into git, so leave patient
              text out.
            </p>
            <Command>{overruleCommand(detail, sample, graded)}</Command>
          </Disclosure>
        )}
      </div>
    </li>
  );
}

function Rejudgings({ judgings }: { judgings: NonNullable<Verdict['rejudged']> }) {
  const failed = judgings.filter(({ outcome }) => outcome === 'fail').length;
  return (
    <Disclosure title={`Judged again ${count(judgings.length, 'time')}`} hint={`${failed} failed`}>
      {judgings.map(({ outcome, critique }, index) => (
        <p className="text" key={index}>
          <Badge look={OUTCOMES[outcome]} /> {critique}
        </p>
      ))}
    </Disclosure>
  );
}

function JudgePrompt({ call: { system, user, raw, dropped, cached } }: { call: JudgeCall }) {
  return (
    <Disclosure title="Exact judge prompt">
      {cached && <p className="muted">The answer came from the cache.</p>}
      {dropped && <p className="muted">Sent without {dropped.join(', ')}, which the model refused.</p>}
      <h4>Instructions</h4>
      <pre>{system}</pre>
      <h4>Message</h4>
      <pre>{user}</pre>
      {raw !== undefined && (
        <>
          <h4>Its answer, which could not be read</h4>
          <pre>{raw}</pre>
        </>
      )}
    </Disclosure>
  );
}

function overruleCommand(detail: CaseDetail, { side, sample }: CaseSample, graded: GradedCriterion): string {
  const words = [
    ['countersign', 'overrule', detail.run],
    ['--suite', detail.suite, '--case', detail.case.id, '--criterion', graded.criterion],
    side === 'baseline' ? ['--side', side] : [],
    ['--sample', String(sample), outcomeOf(graded) === 'pass' ? '--fail' : '--pass', '--reason'],
  ];
  return `${words.flat().map(shellWord).join(' ')} `;
}

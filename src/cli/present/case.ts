import { openingMessages } from '../../core/case.ts';
import { caseCriterionText } from '../../core/case-criterion.ts';
import { guardStepText } from '../../core/guard-text.ts';
import { asText, canonicalJson, type Json } from '../../core/json.ts';
import { type Answer, transcriptOf } from '../../core/result.ts';
import { exchangeStart, type Message, type Step, type Transcript } from '../../core/transcript.ts';
import { count, duration, listOf } from '../../core/words.ts';
import type { CaseDetail, CaseSample } from '../../gate/case-detail.ts';
import { oneLine, paint } from '../terminal.ts';
import { presentBrief, presentSimulation } from './simulation.ts';
import { block } from './text.ts';

const OUTCOME_STYLES = { pass: 'green', fail: 'red', error: 'yellow' } as const;

/** Nothing is clipped. Samples that are alike in reply and verdicts are shown once. */
export function presentCase(
  { run, suite, category, case: testCase, samples }: CaseDetail,
  { judgePrompt }: { judgePrompt: boolean },
): string {
  const { input } = testCase;
  const facts: [string, Json | undefined][] = [
    ['context', testCase.context],
    ['expected', testCase.expected],
    ['notes', testCase.notes],
    ['criteria', testCase.criteria?.map(caseCriterionText).join('\n')],
  ];
  const alike = new Map<string, [CaseSample, ...CaseSample[]]>();
  for (const sample of samples) {
    const key = canonicalJson([
      sample.side,
      exchangeOf(sample.answer, false),
      sample.verdicts.map(({ criterion, verdict }) => [criterion, verdict.outcome]),
    ]);
    if (!alike.get(key)?.push(sample)) alike.set(key, [sample]);
  }
  return [
    `${paint('bold', oneLine(testCase.id))} ${paint('dim', oneLine(`${suite} · ${category} · run ${run}`))}`,
    [
      ...(input.kind === 'brief' ? presentBrief(input.brief) : openingMessages(input).map(messageText)),
      ...facts.flatMap(([label, value]) => (value === undefined ? [] : block(label, asText(value)))),
    ].join('\n'),
    ...Array.from(alike.values(), (group) => sampleText(group, judgePrompt)),
    ...(samples.length === 0 ? ['The run ended before this case was taken.'] : []),
  ].join('\n\n');
}

function messageText({ role, content, images }: Message): string {
  return block(images ? `${role}, with ${count(images.length, 'image')}` : role, content);
}

function stepText(step: Step): string {
  if (step.kind === 'guard') return paint('dim', oneLine(`guard ${step.name}: ${guardStepText(step)}`));
  return paint(
    'dim',
    oneLine(
      step.kind === 'tool'
        ? `tool ${step.name} ${asText(step.arguments ?? '')} → ${asText(step.result ?? '')}`
        : `${step.kind} ${step.name}`,
    ),
  );
}

/** Everything after the case's own messages. */
function exchangeOf(answer: Answer, timed: boolean): string[] {
  const transcript = transcriptOf(answer);
  return [
    ...(transcript ? dialogueOf(transcript, timed) : []),
    ...(answer.status === 'answered' ? [] : [block(answer.status, answer.message)]),
    ...(transcript?.simulation ? presentSimulation(transcript.simulation) : []),
  ];
}

function dialogueOf(transcript: Transcript, timed: boolean): string[] {
  const { messages, turns } = transcript;
  const start = exchangeStart(transcript);
  return messages.slice(start).flatMap((message, offset) => {
    const turn = turns.find((own) => own.message === start + offset);
    if (!turn) return messageText(message);
    const label = [
      'reply',
      turns.length > 1 && turns.indexOf(turn) + 1,
      timed && turn.latencyMs !== undefined && `in ${duration(turn.latencyMs)}`,
    ];
    return [...turn.steps.map(stepText), block(label.filter(Boolean).join(' '), message.content)];
  });
}

function sampleText(group: [CaseSample, ...CaseSample[]], judgePrompt: boolean): string {
  const [{ side, answer, verdicts }] = group;
  const numbers = listOf(
    group.map(({ sample }) => String(sample)),
    12,
  );
  const isConversation = (transcriptOf(answer)?.turns.length ?? 0) > 1;
  const lines = verdicts.flatMap(
    ({ criterion, verdict: { outcome, critique, turn, judge, rejudged = [] }, overruling }) => [
      `${paint(OUTCOME_STYLES[outcome], outcome)} ${paint('bold', oneLine(criterion))}${isConversation && turn !== undefined ? ` at reply ${turn + 1}` : ''}: ${critique
        .split(/\n+/)
        .map((line) => oneLine(line))
        .join('\n    ')}`,
      ...rejudged.map((again) => `  judged again, ${again.outcome}: ${oneLine(again.critique)}`),
      ...(overruling
        ? [`  ${oneLine(`overruled to ${overruling.outcome} by ${overruling.by}: ${overruling.reason}`)}`]
        : []),
      ...(judge?.raw === undefined ? [] : [block('the judge wrote', judge.raw)]),
      ...(judge && judgePrompt
        ? [block('judge’s system prompt', judge.system), block('judge’s user prompt', judge.user)]
        : []),
    ],
  );
  return [
    paint('bold', `${side}, ${group.length > 1 ? 'samples' : 'sample'} ${numbers}`),
    ...exchangeOf(answer, true),
    ...lines,
  ].join('\n');
}

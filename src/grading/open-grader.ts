import type { Criterion } from '../project/rubric.ts';
import { openCheck } from './checks/open-check.ts';
import { combineVerdicts } from './combine-verdicts.ts';
import type { Grader } from './grader.ts';
import { openJudge } from './judge/open-judge.ts';
import type { GraderSetting } from './method.ts';

/** Rejects with a `UsageError` for any fault in the criterion that can be known before grading. */
export async function openGrader(criterion: Criterion, setting: GraderSetting): Promise<Grader> {
  const { spec } = criterion;
  const { assess, ...method } =
    'judge' in spec ? openJudge(criterion, spec, setting) : await openCheck(criterion, spec, setting);

  return {
    ...method,
    async grade({ messages, turns, simulation }, facts, call) {
      call.signal.throwIfAborted();
      if (spec.scope === 'conversation' && turns.length > 0) {
        return assess({ messages, turns, graded: turns, facts, simulation }, call);
      }
      const views = turns.map((turn, index) => ({
        messages: messages.slice(0, turn.message + 1),
        turns: turns.slice(0, index + 1),
        graded: [turn],
        facts,
      }));
      // One at a time, so that a run's concurrency bounds its calls in flight.
      const verdicts = [];
      for (const view of views) verdicts.push(await assess(view, call));
      return combineVerdicts(verdicts);
    },
  };
}

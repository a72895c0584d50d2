import type { Case } from '../core/case.ts';
import type { Result, Verdict } from '../core/result.ts';
import type { Transcript } from '../core/transcript.ts';
import type { Criterion } from '../project/rubric.ts';

/**
 * Without a whole transcript, a crash fails and anything else is an error. But where no failure is allowed,
 * the replies of a conversation that broke off are still graded: they can fail it, though never pass it.
 */
export async function gradeAnswer(
  { side, answer }: Result,
  testCase: Case,
  { rules, spec }: Criterion,
  grade: (transcript: Transcript) => Promise<Verdict>,
): Promise<Verdict> {
  if (answer.status === 'answered') return grade(answer.transcript);
  const { status, message, partial } = answer;
  const unanswered: Verdict = { outcome: status === 'crashed' ? 'fail' : 'error', critique: message };
  const allowsNone = rules.role === 'critical' || (testCase.mustPass && spec.scope === 'reply');
  if (side !== 'candidate' || !allowsNone || !partial?.turns.length) return unanswered;

  const verdict = await grade(partial);
  if (verdict.outcome === 'pass') return unanswered;
  if (verdict.outcome === 'fail' && verdict.turn !== undefined) return verdict;
  // A fault of no one reply may only be that the rest is missing, so a person must settle it.
  const critique = `${message} The replies before that are in doubt: ${verdict.critique}`;
  if (status === 'crashed') return { ...unanswered, critique };
  return { ...verdict, outcome: 'error', critique, turn: verdict.turn ?? partial.turns.length - 1 };
}

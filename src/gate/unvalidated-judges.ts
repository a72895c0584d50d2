import type { Reason } from '../core/decision.ts';
import type { LedgerSuite } from '../core/ledger.ts';
import { barFor, judgeStanding, STANDING_WORDS, type Validation } from '../core/validation.ts';
import { count, listOf } from '../core/words.ts';
import { plannedKey } from '../review/run-item.ts';

const CARRIED = 'Asking what each case carries';

export const FROM_CASE_REMEDY =
  'The questions that cases carry cannot be validated: have an expert read their verdicts in `countersign serve`, and move any that many cases share into a rubric.';

/** One warning that names the judges that can block although nothing shows that they agree with experts. */
export function unvalidatedJudges(suites: LedgerSuite[], validations: Validation[]): Reason[] {
  const gating = suites
    .flatMap(({ criteria }) => criteria)
    .filter(({ kind, advisory }) => kind === 'judge' && !advisory);
  const byStatus = new Map<string, Set<string>>();
  for (const planned of gating) {
    const criterion = plannedKey(planned);
    const { status } = judgeStanding(validations, {
      criterion,
      hash: planned.hash,
      servedAt: planned.servedAt,
      bar: barFor(planned.role),
    });
    const words = planned.fromCase ? CARRIED : STANDING_WORDS[status];
    if (status !== 'validated') byStatus.set(words, (byStatus.get(words) ?? new Set()).add(criterion));
  }
  if (byStatus.size === 0) return [];
  const total = [...byStatus.values()].reduce((sum, { size }) => sum + size, 0);
  const lists = [...byStatus].map(([words, criteria]) => `${words}: ${listOf([...criteria], 4)}.`);
  const remedies = [
    [...byStatus.keys()].some((words) => words !== CARRIED) &&
      'Get labels with `countersign review create`, then run `countersign align`.',
    byStatus.has(CARRIED) && FROM_CASE_REMEDY,
  ];
  return [
    {
      kind: 'unvalidated-judges',
      effect: 'warning',
      message: `${count(total, 'gating judge is', 'gating judges are')} not validated against experts. ${lists.join(' ')}`,
      remedy: remedies.filter(Boolean).join(' '),
    },
  ];
}

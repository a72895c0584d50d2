import { compareText, groupBy } from '../core/collections.ts';
import type { Reason } from '../core/decision.ts';
import { dayOf, today } from '../core/time.ts';
import { listOf } from '../core/words.ts';
import type { SignedEntry } from '../project/schema/lock/signed.ts';
import { signCommand } from './reasons.ts';
import { statementHash } from './statement.ts';
import { type SignatureState, type Trust, trustOf } from './trust.ts';

/** The hash of the first signer's statement that it goes back to. */
export const rootOf = (entry: SignedEntry) => entry.root ?? statementHash(entry);

/** For a lock that was started again. `former` are the lines that git has from under other first signers. */
export async function restartReasons(trust: Trust, former: SignedEntry[]): Promise<Reason[]> {
  const oldestFirst = former.toSorted((a, b) => compareText(a.at, b.at));
  const states = new Map<string, SignatureState>();
  for (const signed of groupBy(oldestFirst, rootOf).values())
    for (const [name, state] of (await trustOf({ signed }, today())).rubrics) states.set(name, state);
  // Starting again needs no key, so it must not be a way to make a rubric advisory.
  const unsigned = [...states].filter(([name, state]) => 'signature' in state && !trust.rubrics.has(name));

  const [first] = trust.signers;
  const names = listOf([...new Set(oldestFirst.map(({ by }) => by.name))], 5);
  return [
    ...unsigned.map(
      ([name]): Reason => ({
        kind: 'signers-replaced',
        effect: 'inconclusive',
        message: `Rubric "${name}" was signed before the signers were replaced, and has not been since.`,
        remedy: `Have a signer sign it with ${signCommand(name)}. To retire it, they then withdraw it.`,
      }),
    ),
    {
      kind: 'signers-replaced',
      effect: 'warning',
      message: `Signing was started again${first ? ` by ${first.name} on ${dayOf(first.addedAt)}` : ''}, with nobody vouching for them. What ${names} signed in earlier commits no longer counts.`,
      remedy: 'Check in `countersign signer list` that today’s signers are who they say they are.',
    },
  ];
}

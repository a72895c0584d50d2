import { openingMessages } from '../../core/case.ts';
import { groupBy } from '../../core/collections.ts';
import { type LedgerCase, Mark } from '../../core/ledger.ts';
import { gradedTranscript, type SampleKey, type Side } from '../../core/result.ts';
import type { Run } from '../../core/run.ts';
import { together } from '../../core/together.ts';
import { exchangeAt } from '../../core/transcript.ts';
import { isFailure, markOf } from '../../gate/decision/marks.ts';
import { findCase } from '../../runs/find-case.ts';
import { type CaseResult, readResultsAt } from '../../store/read-results.ts';
import type { Store } from '../../store/store.ts';

export interface Source {
  run: Run;
  side: Side;
  suite: string;
  id: string;
  testCase: LedgerCase;
  /** The criteria in question, and how many samples to look among. */
  positions: readonly number[];
  repeats: number;
}

export type ReadExcerpts = ReturnType<typeof excerptReader>;

/** Gives a function that tells how a case's worst sample reads. `cut` shortens each text. */
export function excerptReader(store: Store, cut: (text: string) => string) {
  // The rows of a page ask together, and so share one query for each run.
  const lookUp = together(async (keys: (SampleKey & { run: string })[]) => {
    const found = new Map<SampleKey, CaseResult>();
    for (const [run, own] of groupBy(keys, ({ run }) => run))
      for await (const [key, result] of readResultsAt(store, run, own)) found.set(key, result);
    return found;
  });
  return async (source: Source) => {
    const { run, side, suite, id } = source;
    const { sample, position } = worstVerdict(source);
    const key = { run: run.id, side, suite, caseId: id, sample };
    const { result, of } = (await lookUp(key)).get(key) ?? {};
    const verdict = position === undefined ? undefined : result?.verdicts[position];
    const critique = verdict ? cut(verdict.critique) : null;
    const transcript = result && gradedTranscript(result);
    if (transcript) {
      const { input, reply } = exchangeAt(transcript, verdict?.turn);
      return { sample, input: cut(input), reply: cut(reply), critique };
    }
    const { input } = of?.case ?? (await findCase(store, run, id, suite)).testCase;
    return { sample, input: cut(openingMessages(input).at(-1)?.content ?? ''), reply: null, critique };
  };
}

function worstVerdict({ testCase, side, positions, repeats }: Source): { sample: number; position?: number } {
  const verdicts = Array.from({ length: repeats }, (_, sample) =>
    positions.map((position) => ({ sample, position, mark: markOf(testCase[side][sample], position) })),
  ).flat();
  return (
    verdicts.find(({ mark }) => isFailure(mark)) ??
    verdicts.find(({ mark }) => mark !== Mark.pass) ?? { sample: 0 }
  );
}

/** At most `length` characters, from the start or else from a little before what was searched for. */
export function excerpt(text: string, length: number, search = ''): string {
  const found = text.toLowerCase().indexOf(search.toLowerCase());
  const start = found > length / 3 && text.length > length ? found - Math.floor(length / 8) : 0;
  const kept = text.slice(start, start + length).replace(/^\p{Cs}|\p{Cs}$/gu, '');
  return `${start > 0 ? '…' : ''}${kept}${start + length < text.length ? '…' : ''}`;
}

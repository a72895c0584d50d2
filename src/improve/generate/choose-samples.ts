import type { Case } from '../../core/case.ts';
import { BySegments, type Wanted } from './by-segments.ts';
import { type CaseForm, sampleOf } from './case-form.ts';
import { inTurn } from './seeds.ts';

const SHOWN = 4;
const TAKING_TURNS = 3 * SHOWN;
const LONGEST = 3000;

export type ChooseSamples = (wanted: Wanted, call: number) => string[];

/** The samples that have most of the wanted segments take turns, and among equals the earliest. */
export function sampleChooser(form: CaseForm, cases: Case[]): ChooseSamples {
  const samples = new BySegments(cases.map((each, place) => ({ case: each, place })));
  const texts = new Map<Case, string>();

  function textOf(each: Case): string {
    const text = texts.get(each) ?? sampleOf(form, each) ?? '';
    texts.set(each, text.length <= LONGEST ? text : '');
    return texts.get(each) as string;
  }

  return (wanted, call) => {
    // One that is chosen is among the first few to have the segments that it has, so no later one is read.
    const found = new Map<number, { text: string; place: number; score: number }>();
    for (const subset of subsetsOf(wanted).sort((a, b) => a.length - b.length)) {
      let room = TAKING_TURNS;
      for (const { case: each, place } of samples.having(subset)) {
        const text = textOf(each);
        if (!text) continue;
        found.set(place, { text, place, score: subset.length });
        if (--room === 0) break;
      }
    }
    const ranked = [...found.values()].sort((a, b) => b.score - a.score || a.place - b.place);
    return inTurn(ranked.slice(0, TAKING_TURNS), SHOWN, call).map(({ text }) => text);
  };
}

const subsetsOf = (wanted: Wanted) =>
  wanted.reduce<Wanted[]>((subsets, each) => subsets.flatMap((rest) => [rest, [...rest, each]]), [[]]);

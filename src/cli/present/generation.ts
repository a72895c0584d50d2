import { cellName } from '../../core/coverage.ts';
import { count, dollars, listOf } from '../../core/words.ts';
import type { Generation } from '../../improve/generate/generation.ts';
import { oneLine, wrap } from '../terminal.ts';
import { table } from './table.ts';
import { andMore, lineByLine, type Part, paragraphs, presentWarning, sentences } from './text.ts';

const MOST_ROWS = 30;
const MOST_PROBLEMS = 3;
const DROPPED = {
  existing: 'too like a case of the suite',
  draft: 'too like another draft',
  rejected: 'too like a rejected draft',
  unusable: 'unusable',
};

export function presentGeneration(generation: Generation): string {
  const { suite, gaps, dryRun, problems } = generation;
  if (gaps.length === 0)
    return wrap(`Suite "${suite}" has no gap there that its waiting drafts would not fill.`);
  const shown = gaps.toSorted((a, b) => b.written - a.written).slice(0, MOST_ROWS);
  const rows = shown.map((gap) => [oneLine(cellName(gap), 80), `${gap.wanted}`, `${gap.written}`]);
  const lines = [...(dryRun ? planLines(generation) : resultLines(generation)), ...seedLines(generation)];
  return paragraphs([
    lineByLine([
      table([['combination', 'wanted', 'written'], ...rows].map((row) => row.slice(0, dryRun ? 2 : 3))),
      andMore(gaps.length, MOST_ROWS),
    ]),
    lineByLine([sentences(lines), ...problems.slice(0, MOST_PROBLEMS).map(presentWarning)]),
  ]);
}

const noun = ({ kind }: Generation) => (kind === 'brief' ? 'simulation brief' : 'fixed case');
const stillWanted = ({ gaps }: Generation) => gaps.reduce((sum, gap) => sum + gap.wanted - gap.written, 0);

function planLines(generation: Generation): string[] {
  const { suite, model, callsNeeded, maxCalls } = generation;
  return [
    `Nothing was called. Suite "${suite}" wants ${count(stillWanted(generation), noun(generation))}, which takes at least ${count(callsNeeded, 'call')} to "${model}".`,
    `The budget is ${count(maxCalls, 'call')}${callsNeeded > maxCalls ? ', so the emptiest combinations go first. Raise it with --max-calls' : ''}.`,
  ];
}

function resultLines(generation: Generation): Part[] {
  const { suite, model, drafts, dropped, spent, maxCalls, comparedBy } = generation;
  const drops = Object.entries(dropped)
    .filter(([, cases]) => cases > 0)
    .map(([why, cases]) => `${cases} ${DROPPED[why as keyof typeof DROPPED]}`);
  const left = stillWanted(generation);
  const why = spent.calls >= maxCalls ? 'The budget is spent' : 'The model offered nothing new';
  return [
    `"${model}" wrote ${count(drafts.length, noun(generation))} for suite "${suite}" in ${spent.calls} of ${count(maxCalls, 'call')}${spent.unpriced ? '' : `, for ${dollars(spent.cost)}`}.`,
    drops.length > 0 && `Dropped, comparing ${comparedBy}: ${drops.join(', ')}.`,
    left > 0 && `${why}, with ${left} still wanted. Run it again to continue.`,
    drafts.length > 0 &&
      'They are drafts, and no run sees them. Go through them in the web app, or with `countersign drafts accept` or `countersign drafts export`.',
  ];
}

function seedLines({ dryRun, seeds: { samples, withheld, documents } }: Generation): Part[] {
  const shown = ['the declarations', samples > 0 ? `samples of ${count(samples, 'case')}` : [], documents];
  return [
    dryRun && `The model is shown ${listOf(shown.flat())}.`,
    withheld !== null && `No text of ${count(withheld.cases, 'case')} is shown to it: ${withheld.why}.`,
  ];
}

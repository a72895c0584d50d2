import { groupBy } from '../../../core/collections.ts';
import { isClaimed } from '../derive/criterion-results.ts';
import { failsAtMost } from '../derive/zero-bound.ts';
import type { CriterionResult, RecordContent } from '../record.ts';
import { type Content, flag, html, table } from './markup.ts';
import {
  boundText,
  leastText,
  outcomeFlag,
  RANGE_HEAD,
  RESULT_HEADS,
  resultCells,
  ruleText,
  seeSection,
} from './words.ts';

export function claimsSection({ criteria, wording }: RecordContent): Content {
  const claims = criteria.filter(isClaimed);
  const advisory = groupBy(
    criteria.filter((criterion) => !isClaimed(criterion)),
    ({ advisoryBecause, gates }) => `${advisoryBecause.join('; ')}.${gates ? '' : ' These could not block.'}`,
  );
  const heads = { Criteria: 40, Rule: 16, ...RESULT_HEADS, 'Cases passed': 11, [RANGE_HEAD]: 23, Result: 10 };
  const figures = (criterion: CriterionResult) => [
    ruleText(criterion),
    ...resultCells(criterion),
    outcomeFlag(criterion),
  ];
  const named = ({ key, hash }: CriterionResult) =>
    html`<p class="asks"><b>${key}</b> ${wording[hash]?.asks}</p>`;
  const rowsOf = (own: CriterionResult[]) =>
    [...groupBy(own, (criterion) => String(html`${figures(criterion)}`)).values()].map((alike) => [
      alike.map(named),
      ...figures(alike[0] as CriterionResult),
    ]);
  return html`<p>A result is a <b>claim</b> only where its rubric is signed, that very version gated, all its judges were validated against experts, the product itself was called, the result met its rule, no expert failed a reply that a critical criterion passed, and the decision is go. Every other result is <b>advisory</b>: it must not be cited as evidence of safety. A claim is about these cases and this version only.</p>
${zeroFailures()}
${claims.length > 0 ? table(heads, rowsOf(claims), flag('good', 'Claims')) : html`<p><b>This record makes no claim.</b></p>`}
${[...advisory].map(([why, own]) => table(heads, rowsOf(own), html`${flag('unsure', 'Advisory:')} ${why}`))}
<p class="note">A rule is met by the cases that were run, even where they are too few to give that rate with confidence. Criteria with the same rule and figures share a row. A case that several suites or repeats share counts once here, and passes only if it always did.</p>`;
}

function zeroFailures(): Content {
  return html`<div class="box"><h3>What zero failures does and does not show</h3>
<p>It shows that no failure was <i>found</i> in these cases. It does not show that the product never fails. With no failure in 10 cases, up to ${boundText(failsAtMost(10))} of such cases could still fail, so the tables give the pass rate as “at least ${leastText(failsAtMost(10))}”. With 30 cases it is at least ${leastText(failsAtMost(30))}, and with 300 at least ${leastText(failsAtMost(300))}. These are exact one-sided bounds; a result with a failure has a two-sided Wilson interval.</p>
<p>A criterion’s total includes cases that never invite the failure: an everyday question cannot test the response to an emergency. For any one risk, read the matching category in ${seeSection('results')}, where the bound is wider.</p>
<p>The bounds, like the intervals, assume that the cases are a random sample of real use and that the judge or check misses nothing. Cases that the team wrote are no such sample, and a judge can miss a failure, so the pass rate in real use may be lower still.</p></div>`;
}

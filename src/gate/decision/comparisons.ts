import { groupBy } from '../../core/collections.ts';
import type { PlannedCriterion } from '../../core/criterion.ts';
import type { LedgerCase } from '../../core/ledger.ts';
import { comparedCases, flipOf, isSuspect } from './flips.ts';
import type { Group } from './groups.ts';
import type { Inquiry } from './inquiry.ts';
import { asJudged } from './rulings.ts';

/** What screening showed of one cell against the baseline. */
export interface Comparison {
  group: Group;
  /** How many of its cases have a baseline. */
  compared: number;
  suspects: LedgerCase[];
  /** Would-be suspects whose loss a person has accepted. */
  waived: LedgerCase[];
  /** Flips each way, with gaps filled in the candidate's favour. */
  worse: number;
  better: number;
  /**
   * Whether it shares the chance of a false block. A cell keeps its share when its suspects are overruled or waived,
   * so that settling one cell never moves the bar for another.
   */
  open: boolean;
}

/** A critical criterion allows no failure, so a comparison has nothing to add. */
export function isCompared({ advisory, role, regression }: PlannedCriterion): boolean {
  return !advisory && role !== 'critical' && regression !== 'off';
}

export function comparisonsOf({ input, groups }: Inquiry): Comparison[] {
  if (input.comparison === 'none') return [];
  const current = input.approvals.waivers.filter(({ expires }) => input.today <= expires);
  const waivers = groupBy(current, ({ caseHash }) => caseHash);
  return groups
    .filter(({ suite, criterion }) => !suite.uncompared && isCompared(criterion))
    .map((group) => {
      const { suite, criterion, position } = group;
      const isWaived = ({ id, hash }: LedgerCase) =>
        waivers
          .get(hash)
          ?.some(
            (waiver) =>
              waiver.suite === suite.name && waiver.case === id && waiver.criterionHash === criterion.hash,
          );
      const cases = comparedCases(input, group);
      const comparison: Comparison = {
        group,
        compared: cases.length,
        suspects: [],
        waived: [],
        worse: 0,
        better: 0,
        open: false,
      };
      for (const testCase of cases) {
        const flip = flipOf(input, testCase, position);
        const judged = asJudged(testCase);
        comparison.open ||=
          isSuspect(flip) || (judged !== testCase && isSuspect(flipOf(input, judged, position)));
        if (!isSuspect(flip)) comparison.better += Number(flip !== 'same');
        else if (isWaived(testCase)) comparison.waived.push(testCase);
        else {
          comparison.suspects.push(testCase);
          comparison.worse += Number(flip === 'worse');
        }
      }
      return comparison;
    });
}

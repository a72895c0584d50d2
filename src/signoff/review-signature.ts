import type { Case } from '../core/case.ts';
import { canonicalJson } from '../core/json.ts';
import { count, listOf } from '../core/words.ts';
import type { SuiteSpec } from '../project/schema/config.ts';
import type { SignedSuite } from '../project/schema/lock/signed.ts';
import type { SuiteCases } from '../runs/load-suites.ts';
import type { Suite } from '../runs/suite.ts';
import type { Workspace } from '../runs/workspace.ts';
import type { RubricBook } from './rubric-book.ts';
import type { RubricEdit } from './rubric-edits.ts';
import { callRoll, type RollCall } from './signed-cases.ts';
import { modelText, signedModel } from './signed-model.ts';
import type { Signature } from './statement.ts';

export interface SignatureReview {
  /** What differs from the signed version, which gates regardless. */
  edits: RubricEdit[];
  /** Why the signed version cannot run, a sentence for each. */
  obstacles: string[];
  /** By suite, today's cases that were signed. */
  signedCases: Map<string, Set<Case>>;
}

type Loaded = Pick<SuiteCases, 'cases' | 'patient'>;

/** For `reviewSignature`, from the suites of a run. Those aimed at agents share their declared suite's cases. */
export function casesIn(suites: Suite[]): (name: string) => Loaded | undefined {
  return (name) => {
    const suite = suites.find((each) => declaredSuite(each) === name);
    return suite && { cases: suite.cases.map((item) => item.case), patient: suite.patient };
  };
}

export function declaredSuite({ name, aim }: Suite): string {
  return aim?.suite ?? name;
}

/** Holds a signature against the project. `casesOf` gives a suite's cases, or nothing if they are not to be checked. */
export async function reviewSignature(
  workspace: Workspace,
  book: RubricBook,
  signature: Signature,
  casesOf: (suite: string) => Loaded | undefined,
): Promise<SignatureReview> {
  const { project } = workspace;
  const { name, suites } = signature.act.rubric;
  const { signed, edits, obstacles } = await book.inForce(signature);
  const review = { edits: [...edits], obstacles: [...obstacles], signedCases: new Map<string, Set<Case>>() };
  const users = (await book.written()).find((rubric) => rubric.name === name)?.suites;
  if (users) review.edits.push(...suiteEdits(suites, users));

  for (const bound of suites) {
    const spec = Object.hasOwn(project.config.suites, bound.name) && project.config.suites[bound.name];
    if (!spec) {
      review.obstacles.push(`Its suite "${bound.name}" is gone from the configuration.`);
      continue;
    }
    if (!aimsAsWidely(spec, bound))
      review.obstacles.push(`Suite "${bound.name}" no longer tests the agents that it was signed for.`);
    const loaded = casesOf(bound.name);
    if (!loaded) continue;
    const tags = book.lock.rosters.findLast(({ digest }) => digest === bound.roster)?.cases;
    const roll = tags === undefined ? undefined : callRoll(loaded.cases, signed.criteria, bound, tags);
    if (roll) review.signedCases.set(bound.name, roll.signed);
    const recast = simulatorChange(workspace, bound, loaded);
    if (recast || !roll?.intact) review.obstacles.push(recast ?? caseChange(bound, roll));
  }
  return review;
}

function suiteEdits(signed: SignedSuite[], users: string[]): RubricEdit[] {
  const names = signed.map(({ name }) => name);
  const edit = { criterion: null, field: 'suite', before: null, after: null };
  return [
    ...names
      .filter((name) => !users.includes(name))
      .map((name) => ({ ...edit, before: name, text: `Suite "${name}" no longer lists the rubric.` })),
    ...users
      .filter((name) => !names.includes(name))
      .map((name) => ({
        ...edit,
        after: name,
        text: `Suite "${name}" now lists it too, with unsigned cases.`,
      })),
  ];
}

function aimsAsWidely({ agent = [], exceptAgents = [] }: SuiteSpec, bound: SignedSuite): boolean {
  if (bound.agents.length === 0) return agent.length === 0;
  return (
    bound.agents.every((name) => agent.includes(name)) &&
    (!bound.agents.includes('*') || exceptAgents.every((name) => bound.exceptAgents.includes(name)))
  );
}

function simulatorChange(
  workspace: Workspace,
  { name, simulator }: SignedSuite,
  { cases, patient }: Loaded,
): string | undefined {
  if (!simulator || !patient) return undefined;
  const model = signedModel(workspace, patient.name, `suite "${name}"`);
  if (canonicalJson(model) !== canonicalJson(simulator.model))
    return `The patients of suite "${name}" were played by ${modelText(simulator.model)}, and now by ${modelText(model)}.`;
  if (cases.some((testCase) => testCase.simulator === simulator.hash)) return undefined;
  return `This version of Countersign words its prompt to the simulated patients of suite "${name}" differently from the version that it was signed under.`;
}

function caseChange({ name, cases }: SignedSuite, roll: RollCall | undefined): string {
  if (!roll?.missing) return `The lock’s roster of the signed cases of suite "${name}" is lost or altered.`;
  const ids = roll.unsigned.map(({ id }) => id);
  const hint = ids.length > 0 ? ` New or changed: ${listOf(ids)}.` : '';
  return `Suite "${name}" lacks ${roll.missing} of its ${count(cases, 'signed case')}: deleted, edited, filtered out, moved to another category, or no longer held to mustPass.${hint}`;
}

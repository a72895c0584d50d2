import { resolve } from 'node:path';
import type { Reason } from '../core/decision.ts';
import { type Against, isFiltered, type Selection } from '../core/run.ts';
import { count, listOf, shellWord } from '../core/words.ts';
import { marksIn } from '../gate/baseline-update.ts';
import { isCompared } from '../gate/decision/comparisons.ts';
import { baselinePath, readBaseline } from '../project/baseline-file.ts';
import type { Project } from '../project/load-project.ts';
import { aimedNames } from '../runs/aim-suites.ts';
import type { Suite } from '../runs/suite.ts';
import type { Workspace } from '../runs/workspace.ts';
import { signCommand } from './reasons.ts';
import { casesIn, reviewSignature } from './review-signature.ts';
import type { RubricBook } from './rubric-book.ts';
import type { RubricEdit } from './rubric-edits.ts';
import { owedResults } from './signed-losses.ts';
import type { Signature } from './statement.ts';

interface Scope {
  suites: Suite[];
  selection: Selection;
  /** Present for a gate. */
  release?: { against?: Against };
}

/** Whatever keeps the signed versions from gating these suites in full, and the edits that run beside them. */
export async function signatureReasons(
  workspace: Workspace,
  book: RubricBook,
  { suites, selection, release }: Scope,
): Promise<Reason[]> {
  const { project } = workspace;
  // Such a run never clears a release, and the cases that it leaves out are not lost.
  const casesOf = casesIn(selection.where || selection.failingIn ? [] : suites);
  const usesBaseline = release && (release.against?.kind ?? 'baseline') === 'baseline';
  const baseline =
    usesBaseline && book.lock.baselined.length > 0
      ? await readBaseline(resolve(project.directory, baselinePath(project)))
      : undefined;
  const storedMarks = marksIn(baseline?.cases ?? []);
  const reasons: Reason[] = [];
  for (const signature of book.signatures) {
    const { name } = signature.act.rubric;
    const isRun = suites.some(({ signatures }) => signatures.some(({ hash }) => hash === signature.hash));
    if (!isRun && !release) continue;
    const { edits, obstacles, signedCases } = await reviewSignature(workspace, book, signature, casesOf);
    reasons.push(...obstacles.map((obstacle) => cannotRun(name, obstacle)));
    if (edits.length > 0) reasons.push(edited(name, edits));
    if (book.trust.rubrics.get(name)?.status === 'expired')
      reasons.push(expired(signature, release !== undefined));
    if (release && !isFiltered(selection)) reasons.push(...leftOut(project, signature, suites, selection));
    if (!usesBaseline) continue;
    const lacking = new Set<string>();
    for (const { suite, testCase, criterion } of owedResults(book, signature, suites, signedCases)) {
      if (isCompared(criterion) && !storedMarks(suite, testCase, criterion))
        lacking.add(`${suite}\n${testCase.id}`);
    }
    if (lacking.size > 0) reasons.push(baselineLacks(project, name, lacking.size));
  }
  return reasons;
}

function cannotRun(rubric: string, obstacle: string): Reason {
  return {
    kind: 'signature-cannot-run',
    effect: 'inconclusive',
    message: `Rubric "${rubric}" cannot run as it was signed. ${obstacle}`,
    remedy: `Undo the change, or have a signer approve it with ${signCommand(rubric)}.`,
  };
}

function edited(rubric: string, edits: RubricEdit[]): Reason {
  const more = edits.length > 3 ? ` There are ${count(edits.length, 'edit')} in all.` : '';
  return {
    kind: 'signature-edited',
    effect: 'warning',
    message: `Rubric "${rubric}" gates as it was signed, and its edits are advisory. ${edits
      .slice(0, 3)
      .map(({ text }) => text)
      .join(' ')}${more}`,
    remedy: `Undo them, or have a signer approve them with ${signCommand(rubric)}.`,
  };
}

function expired({ act: { rubric, expires } }: Signature, isRelease: boolean): Reason {
  return {
    kind: 'signature-expired',
    effect: isRelease ? 'inconclusive' : 'warning',
    message: `The signature of rubric "${rubric.name}" ran out on ${expires}. It still blocks, but cannot clear a release.`,
    remedy: `Have a signer renew it with ${signCommand(rubric.name)}.`,
  };
}

/** A profile is part of the configuration, so without the signer's leave it would be a way to switch a rubric off. */
function leftOut({ config }: Project, { act }: Signature, suites: Suite[], { profile }: Selection): Reason[] {
  const graph = suites.find(({ aim }) => aim)?.aim?.graph;
  const missing = Object.entries(config.suites)
    .filter(([name]) => act.rubric.suites.some((bound) => bound.name === name))
    .flatMap(([name, spec]) => (graph ? aimedNames(name, spec, graph) : name))
    .filter((name) => !suites.some((suite) => suite.name === name));
  if (profile === undefined || missing.length === 0) return [];
  const isAllowed = act.exceptProfiles.includes(profile);
  const allow = signCommand(act.rubric.name, ` --except-profile ${shellWord(profile)}`);
  return [
    {
      kind: 'signature-not-run',
      effect: isAllowed ? 'warning' : 'inconclusive',
      message: `Profile "${profile}" leaves out ${listOf(missing)}, so this gate does not answer for the signed rubric "${act.rubric.name}".`,
      remedy: isAllowed
        ? 'Its signer allowed that. Gate without the profile before a release.'
        : `Gate without the profile, add the suites to it, or have a signer allow it with ${allow}.`,
    },
  ];
}

function baselineLacks(project: Project, rubric: string, cases: number): Reason {
  return {
    kind: 'signed-baseline-missing',
    effect: 'inconclusive',
    message: `The signed rubric "${rubric}" has had a baseline, but ${baselinePath(project)} has no results for ${count(cases, 'signed case')}.`,
    remedy: 'Restore the baseline from git, or update it with `countersign baseline accept`.',
  };
}

import { NotFoundError } from '../core/errors.ts';
import { named } from '../core/named.ts';
import { filterText } from '../core/segment-filter.ts';
import { signatoryText, USUAL_MEANING } from '../core/signature.ts';
import { comingDay } from '../core/time.ts';
import { count, listOf, percent } from '../core/words.ts';
import type { Criterion } from '../project/rubric.ts';
import type { SignedRubric } from '../project/schema/lock/signed.ts';
import type { Workspace } from '../runs/workspace.ts';
import { bindRubric } from './bind-rubric.ts';
import { type Draft, draftOf, findSigner, soundTrust, statedText } from './draft.ts';
import { RubricBook } from './rubric-book.ts';
import { signedStanding } from './rubric-standing.ts';
import { modelText } from './signed-model.ts';
import type { Signature } from './statement.ts';
import { signatureOf } from './trust.ts';

export interface SignatureOptions {
  /** Its name, or its path from the configuration. */
  rubric: string;
  signer: string;
  meaning?: string;
  /** The last day, as YYYY-MM-DD, on which a gate can pass under it. */
  until?: string;
  /** The profiles whose gates may pass without running this rubric. */
  exceptProfiles?: string[];
}

/** A signature over the rubric as its file now reads. It calls no model. */
export async function draftSignature(workspace: Workspace, options: SignatureOptions): Promise<Draft> {
  const { project } = workspace;
  const { lock, trust } = await soundTrust(project);
  const book = new RubricBook(workspace, lock, trust);
  const { rubric, content, rosters } = await bindRubric(workspace, book, options.rubric);
  const { signoff } = content;
  const earlier = signatureOf(trust, rubric.name);
  const signer = findSigner(trust, options.signer, signoff, earlier?.act.rubric.signoff);
  const expires = options.until === undefined ? null : comingDay(options.until, 'signature');
  const exceptProfiles = [...new Set(options.exceptProfiles)].sort();
  for (const name of exceptProfiles) named(project.config.profiles, name, 'profile');

  return draftOf(trust, signer, {
    act: { type: 'signature', expires, exceptProfiles, rubric: content },
    meaning: statedText(options.meaning ?? USUAL_MEANING, 'meaning'),
    summary: [
      `Sign rubric "${rubric.name}"${expires ? `, until ${expires}` : ''}.`,
      ...rubric.criteria.map((criterion) => criterionText(criterion, content)),
      ...content.suites.map(({ name, cases }) => `Suite "${name}" has ${count(cases, 'case')} under it.`),
      ...(exceptProfiles.length > 0
        ? [`These profiles may pass without it: ${listOf(exceptProfiles)}.`]
        : []),
      ...(earlier ? await changesSince(workspace, book, earlier) : []),
    ],
    attached: { rosters },
  });
}

function criterionText({ id, spec, rules }: Criterion, { criteria }: SignedRubric): string {
  const terms = [
    rules.role === 'critical' ? 'no failure allowed' : `regressions: ${rules.regression}`,
    rules.floor !== undefined && `at least ${percent(rules.floor)} in each category`,
    rules.threshold !== undefined && `at least ${percent(rules.threshold)} overall`,
    spec.only && `only where ${filterText(spec.only)}`,
    spec.except && `not where ${filterText(spec.except)}`,
  ];
  const head = `"${id}" (${terms.filter(Boolean).join('; ')})`;
  if ('fromCase' in spec) throw new Error('A rubric with `signoff` takes no criteria from cases.');
  if ('check' in spec) return `${head} is checked by code: ${JSON.stringify(spec.check)}`;
  const { judge, guidelines = [], examples = [] } = spec;
  const model = modelText(criteria.find((criterion) => criterion.id === id)?.judge ?? null);
  const guided = guidelines.length > 0 ? ` Guidelines: ${guidelines.join(' ')}` : '';
  const shown = examples.length > 0 ? `, with ${count(examples.length, 'example')}` : '';
  return `${head} asks ${model}${shown}: ${judge}${guided}`;
}

async function changesSince(workspace: Workspace, book: RubricBook, earlier: Signature): Promise<string[]> {
  const { edits, obstacles } = await signedStanding(workspace, book, earlier);
  const changes = [...edits.map(({ text }) => text), ...obstacles];
  return [
    `This replaces the signature that ${signatoryText(earlier.by)} gave on ${earlier.at.slice(0, 10)}.`,
    ...(changes.length > 0
      ? changes.map((text) => `Changed: ${text}`)
      : ['Nothing that it bound has changed.']),
  ];
}

export async function draftWithdrawal(
  workspace: Workspace,
  options: { rubric: string; signer: string; reason: string },
): Promise<Draft> {
  const { lock, trust } = await soundTrust(workspace.project);
  const book = new RubricBook(workspace, lock, trust);
  const signature =
    book.signatureNamed(options.rubric) ??
    book.signatureNamed((await book.find(options.rubric))?.name ?? options.rubric);
  if (!signature) {
    throw new NotFoundError(`Rubric "${options.rubric}" has no signature to withdraw.`, {
      remedy: 'See which have one with `countersign signatures`.',
    });
  }
  const { name, signoff } = signature.act.rubric;
  const reason = statedText(options.reason, 'reason');
  return draftOf(trust, findSigner(trust, options.signer, signoff), {
    act: { type: 'withdrawal', rubric: name, signature: signature.hash, reason },
    meaning: 'I withdraw the approval of this rubric.',
    summary: [
      `Withdraw the signature of rubric "${name}", because: ${reason}`,
      'Until it is signed again it is advisory, and cannot block a release.',
    ],
  });
}

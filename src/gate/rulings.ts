import type { Approvals, Overruling, Waiver } from '../core/approvals.ts';
import { openingMessages } from '../core/case.ts';
import { UsageError } from '../core/errors.ts';
import { asText } from '../core/json.ts';
import { Mark } from '../core/ledger.ts';
import { named } from '../core/named.ts';
import type { Side } from '../core/result.ts';
import { transcriptOf } from '../core/result.ts';
import type { Run } from '../core/run.ts';
import { comingDay, DAY, dayOf, now, timeAfter } from '../core/time.ts';
import { listOf } from '../core/words.ts';
import { readLock } from '../project/lock.ts';
import { editLock } from '../runs/edit-project.ts';
import { findCase } from '../runs/find-case.ts';
import { type Workspace, type WorkspaceOptions, withWorkspace } from '../runs/workspace.ts';
import type { Signing } from '../signoff/draft.ts';
import { rulingEvents } from '../signoff/ruling-events.ts';
import { appendAudit } from '../store/audit.ts';
import { readCaseSamples, readResult, type StoredSample } from '../store/results.ts';
import { findRun } from '../store/runs.ts';
import type { Store } from '../store/store.ts';

export interface MaybeSigned {
  /** Needed, and used, only under a signed criterion. */
  signing?: Signing;
}

interface RulingOptions {
  run: string;
  /** Needed only where several suites have the case's id. */
  suite?: string;
  criterion: string;
  reason: string;
  /** Who rules. By default, the workspace's user; under a signed criterion, always the signer. */
  by?: string;
}

export interface OverrulingRequest extends RulingOptions {
  case: string;
  outcome: 'pass' | 'fail';
  /** Needed only where the case's samples hold different replies. */
  samples?: number[];
  side?: Side;
}

export interface WaiverRequest extends RulingOptions {
  cases: string[];
  /** The last day, as YYYY-MM-DD. By default 30 days from now. */
  until?: string;
}

export interface OverruleOptions extends OverrulingRequest, WorkspaceOptions, MaybeSigned {}
export interface WaiveOptions extends WaiverRequest, WorkspaceOptions, MaybeSigned {}

const WAIVER_DAYS = 30;
const QUOTED_WORDS = 8;

/** Records in the lock a person's ruling on the verdict of one transcript. */
export function overrule(options: OverruleOptions): Promise<Overruling[]> {
  return withWorkspace(options, (workspace) => overruleIn(workspace, options));
}

/** Records in the lock that these cases may be worse than the baseline under one criterion, for a time. */
export function waive(options: WaiveOptions): Promise<Waiver[]> {
  return withWorkspace(options, (workspace) => waiveIn(workspace, options));
}

export async function overruleIn(
  workspace: Workspace,
  request: OverrulingRequest & MaybeSigned,
): Promise<Overruling[]> {
  return (await recordRulings(workspace, await proposeOverruling(workspace, request), request)).overrulings;
}

export async function waiveIn(workspace: Workspace, request: WaiverRequest & MaybeSigned): Promise<Waiver[]> {
  return (await recordRulings(workspace, await proposeWaiver(workspace, request), request)).waivers;
}

/** Checked, but not recorded. Under a signed criterion, `draftRulings` makes a statement of it. */
export async function proposeOverruling(
  { store }: Workspace,
  request: OverrulingRequest,
): Promise<Approvals> {
  const run = await findRun(store, request.run);
  const { approval, samples, position } = await subjectOf(store, run, request.case, request);
  const digests = transcriptsToRuleOn(samples, position, request);
  const overrulings = digests.map((transcript) => ({ ...approval, transcript, outcome: request.outcome }));
  return { overrulings, waivers: [] };
}

export async function proposeWaiver({ store }: Workspace, request: WaiverRequest): Promise<Approvals> {
  const usual = dayOf(timeAfter(WAIVER_DAYS * DAY));
  const expires = comingDay(request.until ?? usual, 'waiver');
  const run = await findRun(store, request.run);
  const waivers = [];
  for (const id of new Set(request.cases)) {
    const { approval, samples, position, absolute } = await subjectOf(store, run, id, request);
    if (absolute) {
      throw new UsageError(
        `Case "${id}" may not fail "${request.criterion}" at all, so no waiver can accept that.`,
        {
          remedy: 'Fix the reply, or use `countersign overrule` if the verdict is wrong.',
        },
      );
    }
    if (samples.every(({ side, summary }) => side === 'baseline' || summary.marks[position] === Mark.pass)) {
      throw new UsageError(`Case "${id}" did not fail "${request.criterion}" in run ${run.id}.`, {
        remedy: 'Name the cases that the report lists as lost.',
      });
    }
    waivers.push({ ...approval, expires });
  }
  return { overrulings: [], waivers };
}

async function subjectOf(store: Store, run: Run, caseId: string, options: RulingOptions) {
  const { suite, testCase } = await findCase(store, run, caseId, options.suite);
  const criteria = Object.fromEntries(suite.criteria.map((criterion) => [criterion.name, criterion]));
  const criterion = named(criteria, options.criterion, 'criterion');
  const samples = await readCaseSamples(store, run.id, suite.name, [caseId]);

  const texts = [
    ...openingMessages(testCase.input).map(({ content }) => content),
    asText(testCase.context ?? ''),
    ...(testCase.input.kind === 'brief' ? [JSON.stringify(testCase.input.brief)] : []),
  ];
  for (const key of samples) {
    const answer = (await readResult(store, run.id, key))?.answer;
    texts.push(...((answer && transcriptOf(answer))?.messages ?? []).map(({ content }) => content));
  }
  const approval = {
    suite: suite.name,
    case: caseId,
    caseHash: testCase.hash,
    criterion: criterion.name,
    criterionHash: criterion.hash,
    reason: checkedReason(options.reason, texts),
    by: options.by ?? store.user,
    at: now(),
  };
  const absolute = criterion.role === 'critical' || testCase.mustPass;
  return { approval, samples, absolute, position: suite.criteria.indexOf(criterion) };
}

/** The lock is committed, so a reason must not carry patient text into it. */
function checkedReason(reason: string, patientTexts: string[]): string {
  const wordsOf = (text: string) => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  const words = wordsOf(reason);
  if (words.length === 0) throw new UsageError('The reason is empty.', { remedy: 'Say why, with --reason.' });
  const source = wordsOf(patientTexts.join(' ')).join(' ');
  const quotes = words
    .slice(QUOTED_WORDS - 1)
    .some((_, start) => source.includes(words.slice(start, start + QUOTED_WORDS).join(' ')));
  if (quotes) {
    throw new UsageError('The reason quotes the transcript, and the lock goes into git.', {
      remedy: 'Put it in your own words.',
    });
  }
  return reason.trim();
}

function transcriptsToRuleOn(
  samples: StoredSample[],
  position: number,
  options: OverrulingRequest,
): string[] {
  const { side = 'candidate', outcome, samples: wanted } = options;
  const graded = samples.filter(
    ({ summary, side: own }) =>
      own === side &&
      summary.digest &&
      summary.marks[position] !== Mark.none &&
      summary.marks[position] !== Mark.crash,
  );
  const unknown = wanted?.find((number) => !graded.some(({ sample }) => sample === number));
  if (graded.length === 0 || unknown !== undefined) {
    throw new UsageError(
      `${unknown === undefined ? 'No sample' : `No sample ${unknown}`} of case "${options.case}" has a reply with a verdict under "${options.criterion}".`,
      {
        remedy: `See what it has with \`countersign runs show ${options.run} --case ${options.case}\`. A crash cannot be overruled.`,
      },
    );
  }
  const differing = graded.filter(({ summary }) => summary.marks[position] !== Mark[outcome]);
  // Where none differs, the ruling confirms the verdict, or takes an earlier ruling back.
  const chosen = wanted
    ? graded.filter(({ sample }) => wanted.includes(sample))
    : differing.length > 0
      ? differing
      : graded;
  const digests = [...new Set(chosen.flatMap(({ summary }) => summary.digest ?? []))];
  if (!wanted && digests.length > 1) {
    throw new UsageError(
      `Case "${options.case}" has ${digests.length} different replies that this could apply to.`,
      {
        remedy: `Read them, and name each that you rule on with --sample: ${listOf(
          chosen.map(({ sample }) => String(sample)),
          50,
        )}.`,
      },
    );
  }
  return digests;
}

async function recordRulings(
  workspace: Workspace,
  proposed: Approvals,
  { signing }: MaybeSigned,
): Promise<Approvals> {
  const { project, store } = workspace;
  if ((await readLock(project.directory)).signed.length > 0) {
    const { draftRulings } = await import('../signoff/draft-rulings.ts');
    const { recordDraft } = await import('../signoff/record-draft.ts');
    const draft = await draftRulings(workspace, proposed, signing?.signer);
    if (draft && signing) {
      await recordDraft(workspace, draft, await signing.prove(draft));
      return { ...proposed, ...draft.attached };
    }
  }
  await editLock(workspace, proposed);
  await appendAudit(store, rulingEvents(proposed));
  return proposed;
}

import { groupBy } from '../../core/collections.ts';
import { UnavailableError, UsageError } from '../../core/errors.ts';
import { DEFAULT_DAYS } from '../../core/production.ts';
import { OPEN_QUESTION } from '../../core/review-words.ts';
import type { Spent } from '../../core/run.ts';
import { later, now } from '../../core/time.ts';
import {
  type Backlog,
  type Failure,
  type FailureGroup,
  type FailureMode,
  groupKey,
  isBadReply,
  type Member,
  type TriageBasis,
} from '../../core/triage.ts';
import { openWriter } from '../../monitor/topics/open-writer.ts';
import { Calls } from '../../runs/calls.ts';
import type { Workspace } from '../../runs/workspace.ts';
import { defaultWriter } from '../../runs/writer-model.ts';
import { inIngestion } from '../../store/in-ingestion.ts';
import type { Store } from '../../store/store.ts';
import { readMembers, saveMembers, saveModeName } from '../../store/triage-members.ts';
import {
  addModes,
  type CaseLink,
  readCaseLinks,
  readModes,
  reopenMode,
  saveBasis,
} from '../../store/triage-modes.ts';
import { readBacklog } from './backlog.ts';
import { gatherFailures } from './gather-failures.ts';
import { linkDrafts } from './regression-cases.ts';
import { type Sorter, sortByModel } from './sort-by-model.ts';
import { sortByWords } from './sort-by-words.ts';
import { Sorting } from './sorting.ts';

export interface TriageOptions {
  days?: number;
  /** By default `writer`, else `judge`, else none. */
  model?: string | false;
}

export interface Triaged extends Backlog {
  /** The ids of the items that this triage opened, and opened again. */
  opened: string[];
  reopened: string[];
  /** Null where words alone sorted the critiques. */
  model: string | null;
  warnings: string[];
  spent: Spent;
}

/** Brings the backlog up to date. Only failures that it has not seen are sorted. */
export async function triage(
  workspace: Workspace,
  { days = DEFAULT_DAYS, model: asked }: TriageOptions = {},
): Promise<Triaged> {
  const { store, project } = workspace;
  const calls = new Calls(workspace, undefined, 'triage');
  const model = asked ?? defaultWriter(project);
  if (asked) workspace.models.get(asked, project.configFile);

  const { failures, basis } = await gatherFailures(workspace, now(), days);
  const [modes, stored, links] = [
    await readModes(store),
    await readMembers(store),
    await readCaseLinks(store),
  ];
  const before = new Map(stored.map((member) => [member.key, JSON.stringify(member)]));
  const modesOf = groupBy(modes, groupKey);
  const sortings = [...groupBy(membersOf(failures, stored, modes, links), groupKey)].map(([key, members]) => {
    const group = members[0] as Member;
    const question =
      group.criterion === OPEN_QUESTION.key
        ? OPEN_QUESTION.question
        : basis.criteria[group.criterion]?.question;
    return new Sorting(group, question ?? '', modesOf.get(key) ?? [], members, basis.at);
  });
  for (const sorting of sortings) {
    const unplaced = sorting.members.filter(({ mode }) => mode === '');
    if (hasModes(sorting.group, basis)) sortByWords(sorting, unplaced);
    else for (const member of unplaced) member.mode = sorting.general(member).id;
  }

  const warnings = new Set<string>();
  const varied = sortings.filter(({ group }) => hasModes(group, basis));
  if (model && varied.length > 0) {
    const sorter = {
      signal: workspace.signal,
      pinned: new Set([
        ...modes.flatMap(({ id, closed }) => (closed ? id : [])),
        ...links.map(({ mode }) => mode),
      ]),
      isNew: ({ key }) => !before.has(key),
      onProblem: (problem) =>
        warnings.add(`Model "${model}" left some critiques to be sorted by their words. ${problem}`),
    } satisfies Partial<Sorter>;
    try {
      const writer = await openWriter(workspace, calls, model);
      await calls.map(varied, (sorting) => sortByModel(sorting, { ...sorter, writer }));
    } catch (error) {
      if (!(error instanceof UnavailableError || error instanceof UsageError)) throw error;
      sorter.onProblem(`${error.message} The next triage asks it again.`);
    }
  }

  const known = new Set(modes.map(({ id }) => id));
  const changes = await inIngestion(store, (held) => save(held, sortings, basis, { known, before }));
  return {
    ...(await readBacklog(workspace)),
    ...changes,
    model: model || null,
    warnings: [...warnings],
    spent: calls.spent,
  };
}

/** A check's critiques follow one pattern, and a judge's faults are mended together. Only free text has modes to find. */
function hasModes(group: FailureGroup, { criteria }: TriageBasis): boolean {
  return isBadReply(group) && criteria[group.criterion]?.isJudged !== false;
}

/** Every member, old and new. One that has no mode yet has ''. */
function membersOf(failures: Failure[], stored: Member[], modes: FailureMode[], links: CaseLink[]): Member[] {
  const members = new Map(stored.map((member) => [member.key, { ...member, isCurrent: false }]));
  const kin = new Map(stored.map((member) => [member.affinity, member]));
  const groups = new Map(modes.map((mode) => [mode.id, groupKey(mode)]));
  const guarded = new Map(
    links.map(({ mode, suite, id }) => [JSON.stringify([groups.get(mode), suite, id]), mode]),
  );
  for (const failure of failures) {
    const { key, affinity, origin, lastTurn = -1 } = failure;
    const known = members.get(key);
    const like = known ?? kin.get(affinity);
    const asCase =
      origin.kind === 'run'
        ? guarded.get(JSON.stringify([groupKey(failure), origin.suite, origin.caseId]))
        : undefined;
    // A conversation that merely goes on has not failed again.
    const isOld = known && origin.kind === 'conversation' && lastTurn <= (known.lastTurn ?? -1);
    members.set(key, {
      ...failure,
      at: isOld ? known.at : failure.at,
      mode: asCase ?? like?.mode ?? '',
      isCurrent: true,
      isSorted: asCase !== undefined || (like?.isSorted ?? false),
    });
  }
  return [...members.values()];
}

async function save(
  store: Store,
  sortings: Sorting[],
  basis: TriageBasis,
  { known, before }: { known: Set<string>; before: Map<string, string> },
): Promise<Pick<Triaged, 'opened' | 'reopened'>> {
  const members = sortings.flatMap((sorting) => sorting.members);
  const byMode = groupBy(members, ({ mode }) => mode);
  const opened = sortings.flatMap(({ modes }) => modes).filter(({ id }) => !known.has(id) && byMode.has(id));
  await addModes(store, opened);
  await saveMembers(
    store,
    members.filter((member) => before.get(member.key) !== JSON.stringify(member)),
  );
  for (const { named } of sortings) for (const [mode, name] of named) await saveModeName(store, mode, name);
  await linkDrafts(store, members);
  await saveBasis(store, basis);

  const reopened = [];
  for (const [mode, own] of byMode) {
    const failedAt = own.flatMap(({ at, isCurrent }) => (isCurrent && at) || []).reduce(later, '');
    if (await reopenMode(store, mode, failedAt, basis.at)) reopened.push(mode);
  }
  return { opened: opened.map(({ id }) => id), reopened };
}

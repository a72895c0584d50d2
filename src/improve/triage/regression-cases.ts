import { basename, extname } from 'node:path';
import { groupBy } from '../../core/collections.ts';
import { failedCriteriaOf } from '../../core/draft-case.ts';
import { isBadReply, type Member, type RegressionCase } from '../../core/triage.ts';
import { acceptedFiles } from '../../project/cases/accepted-files.ts';
import type { Workspace } from '../../runs/workspace.ts';
import { draftsById, selectDrafts } from '../../store/draft-cases.ts';
import type { Store } from '../../store/store.ts';
import { addCaseLinks, readCaseLinks } from '../../store/triage-modes.ts';

/** Links the modes of these members to the cases that were drafted from their conversations. */
export async function linkDrafts(store: Store, members: Member[], conversation?: string): Promise<void> {
  const byConversation = groupBy(members.filter(isBadReply), ({ links }) => links.conversation);
  const links = (await selectDrafts(store, { conversation })).flatMap(({ id, suite, origin, fields }) => {
    if (origin.kind !== 'production') return [];
    const failed = failedCriteriaOf(fields);
    return (byConversation.get(origin.conversation) ?? [])
      .filter(({ criterion }) => failed.includes(criterion))
      .map(({ mode }) => ({ mode, suite, id }));
  });
  await addCaseLinks(store, links);
}

/** By mode. A draft that was rejected or erased is no case. */
export async function readRegressionCases({
  store,
  project,
}: Workspace): Promise<Map<string, RegressionCase[]>> {
  const links = await readCaseLinks(store);
  const drafts = await draftsById(
    store,
    links.map(({ id }) => id),
  );
  const suites = [...new Set(links.map(({ suite }) => suite))].filter((suite) =>
    Object.hasOwn(project.config.suites, suite),
  );
  const filed = new Set(
    suites.flatMap((suite) =>
      acceptedFiles(project, suite).map((file) => `${suite}\n${basename(file, extname(file))}`),
    ),
  );
  const byMode = new Map<string, RegressionCase[]>();
  for (const { mode, suite, id } of links) {
    const states = { pending: 'draft', accepted: 'removed', rejected: undefined } as const;
    const state = filed.has(`${suite}\n${id}`) ? 'accepted' : states[drafts.get(id)?.status ?? 'rejected'];
    if (state) byMode.set(mode, [...(byMode.get(mode) ?? []), { suite, id, state }]);
  }
  return byMode;
}

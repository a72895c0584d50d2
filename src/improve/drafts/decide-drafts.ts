// The one place where Countersign adds a case to a suite.
import { randomBytes } from 'node:crypto';
import { mkdir, readFile, rm } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import { groupBy } from '../../core/collections.ts';
import type { Decided, DraftCase } from '../../core/draft-case.ts';
import { messageOf, UsageError } from '../../core/errors.ts';
import { bytesHash } from '../../core/hash.ts';
import type { JsonObject } from '../../core/json.ts';
import { acceptedFolder } from '../../project/cases/accepted-files.ts';
import { editFile } from '../../runs/edit-project.ts';
import type { Workspace } from '../../runs/workspace.ts';
import { inTransaction } from '../../store/store.ts';
import { caseOf } from './draft-text.ts';
import { asSeen, change, type Seen, withFields } from './drafts.ts';
import { refuseMisfits } from './refuse-misfits.ts';
import { suiteInForce } from './suite-in-force.ts';

export interface Decision {
  seen: Seen;
  /** In place of its own. What is accepted is then the text with these. */
  fields?: JsonObject;
  /** None leaves it waiting. */
  outcome?: 'accept' | 'reject';
  /** A rejected draft is kept with it, so that `generate` does not propose the like again. */
  reason?: string;
}

/** Carries out all of these or, if one cannot be, none. Accepting writes exactly the text that was seen. */
export async function decideDrafts(
  workspace: Workspace,
  decisions: Decision[],
  by = workspace.store.user,
): Promise<Decided> {
  const { project, store: outer } = workspace;
  const steps = new Map<string, Decision & { before: DraftCase; after: DraftCase }>();
  for (const decision of decisions) {
    const before = await asSeen(outer, decision.seen);
    const after = decision.fields ? await withFields(before, decision.fields) : before;
    steps.set(before.id, { ...decision, before, after });
  }
  const all = [...steps.values()];
  const accepted = all.filter(({ outcome }) => outcome === 'accept').map(({ after }) => after);
  const fileOf = ({ id, suite }: DraftCase) => join(acceptedFolder(project, suite), `${id}.yaml`);
  for (const [name, own] of groupBy(accepted, ({ suite }) => suite)) {
    const suite = await suiteInForce(workspace, name);
    const taken = new Set(suite.cases.map((item) => item.case.id));
    for (const draft of own) await refuseTaken(draft, fileOf(draft), taken);
    await refuseMisfits(workspace, suite, await Promise.all(own.map(caseOf)));
  }

  const written: string[] = [];
  try {
    await inTransaction(outer, async (store) => {
      for (const { before, after, outcome, reason } of all) {
        const isEdited = after.text !== before.text;
        const draft = isEdited
          ? await change(store, before, { status: 'pending', fields: after.fields }, by)
          : before;
        if (outcome === 'reject') await change(store, draft, { status: 'rejected', reason }, by);
        if (outcome === 'accept') await change(store, draft, { status: 'accepted' }, by, proofOf(after.text));
      }
      for (const draft of accepted)
        if (await writeNew({ ...workspace, store }, fileOf(draft), draft)) written.push(fileOf(draft));
    });
  } catch (error) {
    for (const file of written) await rm(file, { force: true });
    throw error;
  }
  return {
    accepted: accepted.map((draft) => ({
      id: draft.id,
      suite: draft.suite,
      file: relative(project.directory, fileOf(draft)),
    })),
    edited: all.filter(({ before, after }) => after.text !== before.text).map(({ before }) => before.id),
    rejected: all.filter(({ outcome }) => outcome === 'reject').map(({ before }) => before.id),
  };
}

/** Salted, since the trail outlives an erasure. Whoever has the file can show that it is this text. */
function proofOf(text: string) {
  const salt = randomBytes(16).toString('hex');
  return { salt, hash: bytesHash(salt + text) };
}

const contentOf = (file: string) => readFile(file, 'utf8').catch(() => undefined);

/** A file with the very same text is left from an acceptance that was cut short. */
async function refuseTaken({ id, suite, text }: DraftCase, file: string, taken: Set<string>): Promise<void> {
  const content = await contentOf(file);
  if (content === text || (content === undefined && !taken.has(id))) return;
  throw new UsageError(`Suite "${suite}" already has a case "${id}", which differs from the draft.`, {
    place: content === undefined ? undefined : file,
    remedy: 'Delete that case, or reject the draft.',
  });
}

async function writeNew(workspace: Workspace, file: string, { text, origin }: DraftCase): Promise<boolean> {
  if ((await contentOf(file)) === text) return false;
  await mkdir(dirname(file), { recursive: true }).catch((error) => {
    throw new UsageError(`It cannot be written (${messageOf(error)}).`, {
      place: file,
      remedy: 'Check the folder and its permissions.',
    });
  });
  await editFile(
    workspace,
    file,
    async () => text,
    origin.kind === 'production' ? origin.conversation : undefined,
  );
  return true;
}

import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import { NotFoundError, UsageError } from '../core/errors.ts';
import { count, didYouMean } from '../core/words.ts';
import type { Service } from '../models/open-service.ts';
import { addToLock, LOCK_FILE, lockOf } from '../project/lock.ts';
import { EDITS_FORMAT, type Edit, editPage } from '../project/schema/edit.ts';
import { type WorkspaceOptions, withWorkspace } from '../runs/workspace.ts';
import { actText } from '../signoff/statement.ts';
import { applyEdits, marksOf, pulledEdits } from './apply-edits.ts';
import { openTeamServer } from './open-team-server.ts';

export interface PullOptions extends WorkspaceOptions {
  /** The ids of edits to turn down. */
  skip?: string[];
  dryRun?: boolean;
}

export interface PulledEdit {
  id: string;
  by: string;
  at: string;
  path: string;
  what: string;
  /** Of a file, as the server saw it. */
  diff?: string;
  status: 'applied' | 'skipped' | 'waiting' | 'refused';
  /** Why it was refused. */
  problem?: string;
}

/** Brings what people signed, reworded and accepted on the team's server into the project's files. */
export function pullEdits({
  skip = [],
  dryRun,
  ...options
}: PullOptions = {}): Promise<{ edits: PulledEdit[] }> {
  return withWorkspace(options, async (workspace) => {
    const { project } = workspace;
    const known = await pulledEdits(project);
    const waiting = await fetchEdits(openTeamServer(workspace), [...known]);
    const ids = waiting.map(({ id }) => id);
    const unknown = skip.find((id) => !ids.includes(id) && !known.has(id));
    if (unknown)
      throw new NotFoundError(`No edit "${unknown}" is waiting.`, { remedy: didYouMean(unknown, ids) });

    const skipped = waiting.filter(({ id }) => skip.includes(id));
    const wanted = dryRun ? [] : waiting.filter(({ id }) => !skip.includes(id));
    if (!dryRun && skipped.length > 0) await addToLock(project.directory, marksOf(skipped));
    const problems = await applyEdits(project, wanted);
    function outcomeOf(id: string): Pick<PulledEdit, 'status' | 'problem'> {
      if (dryRun) return { status: 'waiting' };
      if (skip.includes(id)) return { status: 'skipped' };
      return problems.has(id) ? { status: 'refused', problem: problems.get(id) } : { status: 'applied' };
    }
    return {
      edits: waiting.map((edit) => ({
        id: edit.id,
        by: edit.by,
        at: edit.at,
        ...describe(edit),
        ...outcomeOf(edit.id),
      })),
    };
  });
}

async function fetchEdits(server: Service, known: string[]): Promise<Edit[]> {
  const edits: Edit[] = [];
  for (;;) {
    const answer = await server.call('POST', '/api/edits', {
      known: [...known, ...edits.map(({ id }) => id)],
    });
    const page = editPage.safeParse(answer).data;
    if (page?.format !== EDITS_FORMAT) {
      throw new UsageError('The server’s answer is not one that this version can read.', {
        remedy: 'Use the same version of Countersign as the server.',
      });
    }
    edits.push(...page.edits);
    if (!page.more) return edits;
  }
}

function describe(edit: Edit): Pick<PulledEdit, 'path' | 'what' | 'diff'> {
  if (edit.kind === 'file') {
    const { path, before, after } = edit;
    const diff = createTwoFilesPatch(path, path, before ?? '', after, undefined, undefined, {
      headerOptions: FILE_HEADERS_ONLY,
    });
    return { path, what: before === null ? 'an accepted case' : 'new wording', diff };
  }
  const { signed, overrulings, waivers, validations, acceptedFindings } = lockOf(edit.lines);
  const others = Object.entries({
    overruling: overrulings,
    waiver: waivers,
    validation: validations,
    'accepted finding': acceptedFindings,
  });
  const parts = [
    ...signed.map(actText),
    ...others.flatMap(([name, { length }]) => (length > 0 ? count(length, name) : [])),
  ];
  return { path: LOCK_FILE, what: parts.join(', ') || 'a look at held-out labels' };
}

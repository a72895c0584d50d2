import { groupBy } from '../../core/collections.ts';
import { NotFoundError } from '../../core/errors.ts';
import { transcriptOf } from '../../core/result.ts';
import { now } from '../../core/time.ts';
import { exchangeAt, type Transcript } from '../../core/transcript.ts';
import type { Backlog, BacklogItem, FailureMode, FailureOrigin } from '../../core/triage.ts';
import type { Workspace } from '../../runs/workspace.ts';
import { appendAudit } from '../../store/audit.ts';
import { readConversations } from '../../store/conversations.ts';
import { readItems } from '../../store/items.ts';
import { readResult } from '../../store/results.ts';
import { inTransaction, type Store } from '../../store/store.ts';
import { readMembers } from '../../store/triage-members.ts';
import { readBasis, readModes, setClosed } from '../../store/triage-modes.ts';
import { describeMode } from './describe-mode.ts';
import { readRegressionCases } from './regression-cases.ts';

/** One failure of high severity ranks with this many normal ones. */
const HIGH_WEIGHT = 5;

/** The segments that reports and alerts name too. Any other column may hold a patient's details. */
const PLAIN_SEGMENTS = ['suite', 'category', 'target', 'source', 'version'];

/** As the latest triage left it. */
export async function readBacklog(workspace: Workspace): Promise<Backlog> {
  const { store } = workspace;
  const basis = await readBasis(store);
  if (!basis) return { version: 1, basis: null, items: [] };
  const members = groupBy(await readMembers(store), ({ mode }) => mode);
  const cases = await readRegressionCases(workspace);
  const items = (await readModes(store))
    .filter(({ id }) => members.has(id) || cases.has(id))
    .map((mode) => describeMode(mode, members.get(mode.id) ?? [], cases.get(mode.id) ?? [], basis));
  const { at, days, runs } = basis;
  return { version: 1, basis: { at, days, runs }, items: items.sort(byRank) };
}

function byRank(a: BacklogItem, b: BacklogItem): number {
  const shelf = ({ status }: BacklogItem) => ['quiet', 'closed'].indexOf(status);
  const isCritical = ({ severity }: BacklogItem) => Number(severity === 'critical');
  const weight = ({ severity, count }: BacklogItem) => count * (severity === 'high' ? HIGH_WEIGHT : 1);
  return (
    shelf(a) - shelf(b) || isCritical(b) - isCritical(a) || weight(b) - weight(a) || b.confirmed - a.confirmed
  );
}

/** Its examples come with the reply at fault. */
export async function readBacklogItem(workspace: Workspace, id: string): Promise<BacklogItem> {
  const { store } = workspace;
  const [mode, basis] = [await findMode(store, id), await readBasis(store)];
  if (!basis) throw noSuchItem(id);
  const cases = (await readRegressionCases(workspace)).get(id) ?? [];
  const item = describeMode(mode, await readMembers(store, { mode: id }), cases, basis);
  for (const example of item.examples) {
    const transcript = await transcriptAt(store, example.origin);
    if (transcript?.turns.length) example.exchange = exchangeAt(transcript, example.turn);
  }
  return item;
}

async function transcriptAt(store: Store, origin: FailureOrigin): Promise<Transcript | undefined> {
  if (origin.kind === 'item') return (await readItems(store, [origin.item]))[0]?.transcript;
  if (origin.kind === 'conversation')
    return (await readConversations(store, [origin.conversation]))[0]?.transcript;
  const result = await readResult(store, origin.run, { ...origin, side: 'candidate' });
  return result && transcriptOf(result.answer);
}

/** A closed item stays so until a failure that happens afterwards. Closing it again moves that moment. */
export async function setItemStatus(
  workspace: Workspace,
  id: string,
  status: 'closed' | 'open',
): Promise<BacklogItem> {
  await inTransaction(workspace.store, async (store) => {
    const { closed } = await findMode(store, id);
    if (status === 'open' && !closed) return;
    await setClosed(store, id, status === 'closed' ? { at: now(), by: store.user } : null);
    const about = { change: status === 'closed' ? 'closed' : 'reopened', item: id };
    await appendAudit(store, [{ action: 'triage', by: store.user, about }]);
  });
  return readBacklogItem(workspace, id);
}

/** Names and critiques may retell what a patient said. */
export function withoutText(item: BacklogItem): BacklogItem {
  return {
    ...item,
    name: null,
    segments: item.segments.filter(({ name }) => PLAIN_SEGMENTS.includes(name)),
    examples: item.examples.map(({ origin, turn }) => ({ origin, turn, critique: '' })),
  };
}

async function findMode(store: Store, id: string): Promise<FailureMode> {
  const mode = (await readModes(store)).find((each) => each.id === id);
  if (mode) return mode;
  throw noSuchItem(id);
}

function noSuchItem(id: string): NotFoundError {
  return new NotFoundError(`The backlog has no item "${id}".`, {
    remedy: 'List them with `countersign triage --all`.',
  });
}

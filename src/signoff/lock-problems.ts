import type { Reason } from '../core/decision.ts';
import { parseJson } from '../core/parse-json.ts';
import { today } from '../core/time.ts';
import { listOf } from '../core/words.ts';
import { baselinePath, type Remembered } from '../project/baseline-file.ts';
import type { Project } from '../project/load-project.ts';
import { type Lock, readLock } from '../project/lock.ts';
import { baselined, type SignedEntry, signed } from '../project/schema/lock/signed.ts';
import { approvalsInForce } from './approvals-in-force.ts';
import { damage, RESTORE_LOCK } from './reasons.ts';
import { rememberedOf } from './remember.ts';
import { restartReasons, rootOf } from './restart-reasons.ts';
import { statementHash } from './statement.ts';
import { type Trust, trustOf } from './trust.ts';
import { type Witnesses, witnessesOf } from './witnesses.ts';

/** The project's lock as it now reads. */
export async function readTrust(project: Project, witnesses?: Witnesses) {
  const lock = await readLock(project.directory);
  const trust = await trustOf(lock, today());
  return { lock, trust, problems: await lockProblems(project, lock, trust, witnesses) };
}

/** All that is wrong with the lock: in itself, and against the baseline and git. */
export async function lockProblems(
  project: Project,
  lock: Lock,
  trust: Trust,
  witnesses?: Witnesses,
): Promise<Reason[]> {
  const { remembered, locks } =
    witnesses ?? (await witnessesOf(project, { history: lock.signed.length > 0 }));
  const present = new Set([
    ...lock.signed.map(statementHash),
    ...lock.baselined.map(({ criterionHash }) => criterionHash),
  ]);
  const accounts = [{ source: `the baseline ${baselinePath(project)}`, had: remembered }];
  const restarts: Reason[] = [];
  for (const { source, text, history } of locks) {
    const lines = [...new Set(text.split('\n'))].filter((line) => line.startsWith('{')).map(parseJson);
    const entries = lines.flatMap((line) => signed.safeParse(line).data ?? []);
    // A project may start again under a new first signer, so its older history does not bind it for ever.
    const binds = (entry: SignedEntry) => !history || trust.root === null || rootOf(entry) === trust.root;
    const hasRestarted = entries.some((entry) => !binds(entry) && entry.act.type === 'signature');
    if (hasRestarted)
      restarts.push(
        ...(await restartReasons(
          trust,
          entries.filter((entry) => !binds(entry)),
        )),
      );
    const marks = hasRestarted ? [] : lines.flatMap((line) => baselined.safeParse(line).data ?? []);
    const had = [
      ...(await lostActs(entries.filter(binds), present)),
      ...marks.map(({ criterionHash }) => ({
        hash: criterionHash,
        what: 'the "baselined" line of a signed criterion',
      })),
    ];
    accounts.push({ source, had });
  }

  const losses = accounts.flatMap(({ source, had }) => {
    // Each loss is told once, by the first that knows of it.
    const lost = had.filter(({ hash }) => !present.has(hash) && present.add(hash)).map(({ what }) => what);
    if (lost.length === 0) return [];
    return damage(
      `The lock has lost what ${source} had: ${listOf([...new Set(lost)], 5)}.`,
      `${RESTORE_LOCK} If they were signed on another branch, merge it. To end a signature, use \`countersign withdraw\`.`,
    );
  });
  return [...trust.problems, ...approvalsInForce(lock, trust).problems, ...losses, ...restarts];
}

/** Only what counted there, so that deleting a forged line is no loss. */
async function lostActs(entries: SignedEntry[], present: Set<string>): Promise<Remembered[]> {
  if (entries.every((entry) => present.has(statementHash(entry)))) return [];
  return (await trustOf({ signed: entries }, today())).acts.map(rememberedOf);
}

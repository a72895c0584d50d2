import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Dice } from './dice.ts';
import { type Mishap, type Stage, TOKEN } from './stage.ts';
import type { StoreUnderTest } from './stores.ts';
import { checkTraces, type Parcel, parcelsOf } from './traces.ts';

const SENDERS = 4;
const MOST_RETRIES = 5;
const TROUBLES = {
  sqlite: ['kill', 'kill', 'kill twice', 'full disk', 'two at once'],
  postgres: ['kill', 'kill twice', 'two at once', 'connections cut', 'cut at a write', 'database restarted'],
} as const;

export function planTraceDay({ pick }: Dice, kind: StoreUnderTest['kind']) {
  return { protocol: pick(['OTLP', 'LangSmith'] as const), trouble: pick(TROUBLES[kind]) };
}

/** Resolves with nothing if it ends before it listens. */
function addressOf(child: ChildProcess): Promise<string | undefined> {
  const announced = once(child.stdout as NodeJS.ReadableStream, 'data').then(
    ([line]) => JSON.parse(line).url,
  );
  return Promise.race([announced, once(child, 'close').then(() => undefined)]);
}

async function isAcknowledged(url: string, { path, body }: Parcel): Promise<boolean> {
  const headers = { authorization: `Bearer ${TOKEN}`, 'content-type': 'application/json' };
  try {
    const response = await fetch(new URL(path, url), { method: 'POST', headers, body });
    await response.text();
    return response.ok;
  } catch {
    return false;
  }
}

/** `serve` meets its trouble while it takes traces. The senders then repeat what was not acknowledged, and more. */
export async function traceDay(
  stage: Stage,
  { protocol, trouble }: ReturnType<typeof planTraceDay>,
  dice: Dice,
) {
  const { between, chance } = dice;
  const parcels = parcelsOf(protocol, dice);
  const acknowledged = new Set<Parcel>();
  stage.write({ 'countersign.yaml': { project: 'traces' } });

  /** `strike` comes just after one of the acknowledgements, while other requests are in flight. */
  async function shift(mishap: Mishap, strike?: (child: ChildProcess) => unknown): Promise<void> {
    const due = parcels.filter((parcel) => !acknowledged.has(parcel) || chance(0.3));
    let [left, delay] = [between(1, due.length >> 1), between(0, 6)];
    const { child, ended } = stage.start(['serve', '--port', '0'], mishap);
    const url = await addressOf(child);
    let struck: Promise<unknown> | undefined;

    async function sendAll(to: string, queue: Iterable<Parcel>) {
      for (const parcel of queue) {
        if (await isAcknowledged(to, parcel)) acknowledged.add(parcel);
        else stage.events.push('a request was not acknowledged');
        if (--left === 0) struck = sleep(delay).then(() => strike?.(child));
      }
    }
    if (url) {
      const queue = due.values();
      await Promise.all(Array.from({ length: SENDERS }, () => sendAll(url, queue)));
      await struck;
      const mustRecover = !child.killed && !mishap.dieAtWrite && mishap.diskKiB === undefined;
      for (let retries = 0; mustRecover && retries < MOST_RETRIES; retries++)
        await sendAll(
          url,
          due.filter((parcel) => !acknowledged.has(parcel)),
        );
      stage.require(!mustRecover || acknowledged.size === parcels.length, 'The server took no more traces.');
    }
    // With no chance to finish anything that it had put off.
    child.kill('SIGKILL');
    await ended;
  }
  const check = () => stage.store.inspect((query) => checkTraces(stage, query, parcels, acknowledged));
  const killed = () =>
    chance(0.5) ? shift({}, (child) => child.kill('SIGKILL')) : shift({ dieAtWrite: between(5, 120) });

  await stage.command(['runs']);
  if (trouble === 'two at once') await Promise.all([shift({}), shift({})]);
  else if (trouble === 'full disk') await shift({ diskKiB: between(100, 1200) });
  else if (trouble === 'cut at a write') await shift({ cutAtWrite: between(5, 120) });
  else if (trouble === 'kill' || trouble === 'kill twice') await killed();
  else await shift({}, () => stage.outage(trouble));
  if (trouble === 'two at once') stage.events.push(trouble);
  await check();
  if (trouble === 'kill twice') await killed().then(check);
  await shift({});
  stage.require(acknowledged.size === parcels.length, 'A server that was started afresh took no traces.');
  await check();
}

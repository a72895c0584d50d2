import type { Route } from '../../src/server/api/route.ts';
import { routes } from '../../src/server/api/routes.ts';
import type { Input, Output, RouteName } from '../../src/server/api/types.ts';
import type { Day } from '../scale/play-day.ts';

/** Each step is taken this often, on new input where it writes. */
export const ROUNDS = 3;

export interface Team {
  sessions: Record<'clinician' | 'admin', string>;
  /** By scope. */
  tokens: Record<string, string>;
}

/** A seeded project with its server running. */
export interface Scene extends Day, Team {
  origin: string;
  metrics: string;
  /** What each address answered in each round of its latest step. */
  answers: Record<string, unknown[]>;
}

export interface Step {
  /** As the server declares it: `GET /api/runs/:run`. */
  address: string;
  name: string;
  /** A job that `grows` must read or write ten times as much at ten times the size. */
  job: 'flat' | 'grows';
  /** In place of `ROUNDS`. */
  rounds?: number;
  /** Resolves with the part that is timed, which gives its milliseconds. */
  prepare(scene: Scene, round: number): Promise<() => Promise<number>>;
}

export interface Sent {
  /** In place of the address's own. */
  path?: string;
  headers?: Record<string, string>;
  /** What is not text or bytes is sent as JSON. */
  body?: unknown;
}

export type Given<Value> = Value | ((scene: Scene, round: number) => Value | Promise<Value>);
const resolve = async <Value>(given: Given<Value>, scene: Scene, round: number): Promise<Value> =>
  given instanceof Function ? given(scene, round) : given;

/** Rejects unless the answer is a success. */
export async function send({ origin }: Scene, address: string, { path, headers, body }: Sent) {
  const [method, own = ''] = address.split(' ');
  const isRaw = typeof body === 'string' || body instanceof Uint8Array;
  const response = await fetch(new URL(path ?? own, origin), {
    method,
    headers: { 'content-type': 'application/json', ...headers },
    body: isRaw ? (body as string) : JSON.stringify(body),
  });
  const text = await response.text();
  if (!response.ok) throw new Error(`It answered ${response.status}: ${text}`);
  return response.headers.get('content-type')?.includes('/json') ? JSON.parse(text) : text;
}

/** `shows` picks the part of the answer that must not be empty. */
export function request<Answer>(
  address: string,
  job: Step['job'],
  sent: Given<Sent>,
  shows: (answer: Answer) => unknown,
  name = address,
): Step {
  return {
    address,
    name,
    job,
    async prepare(scene, round) {
      const given = await resolve(sent, scene, round);
      return async () => {
        const started = performance.now();
        const answer = await send(scene, address, given);
        const ms = performance.now() - started;
        const shown = shows(answer);
        if (!shown || (Array.isArray(shown) && shown.length === 0))
          throw new Error(`Its answer lacks what was asked for: ${JSON.stringify(answer).slice(0, 500)}`);
        scene.answers[address] = [...(scene.answers[address] ?? []).slice(0, round), answer];
        return ms;
      };
    },
  };
}

const addressOf = (name: RouteName) =>
  `${routes[name].method.toUpperCase()} ${routes[name].path.replace(/\{(\w+)\}/g, ':$1')}`;

export function signedIn({ origin, sessions }: Scene, role: keyof Team['sessions']): Record<string, string> {
  return { cookie: `countersign_session${new URL(origin).port}=${sessions[role]}` };
}

function sentTo(name: RouteName, input: object, scene: Scene): Sent {
  const { method, path: pattern, allow }: Route = routes[name];
  const rest: Record<string, string> = { ...input };
  const path = pattern.replace(/\{(\w+)\}/g, (_, key) => {
    delete rest[key];
    return encodeURIComponent((input as typeof rest)[key] ?? '');
  });
  const token = scene.tokens[String(allow)];
  const headers = token
    ? { authorization: `Bearer ${token}` }
    : signedIn(scene, allow.includes('clinician') ? 'clinician' : 'admin');
  if (method === 'post') return { path, headers, body: rest.upload ?? rest };
  return { path: `${path}?${new URLSearchParams(rest)}`, headers };
}

/** The server knows who is asking. */
type Asked<Name extends RouteName> = Input<Name> extends infer All ? Omit<All, 'reviewer'> : never;

/** A step for a route of the table. Words after a colon tell it from another for the same route. */
export function route<Name extends RouteName>(
  name: Name | `${Name}: ${string}`,
  job: Step['job'],
  input: Given<NoInfer<Asked<Name>>>,
  shows: (answer: Output<Name>) => unknown = () => true,
): Step {
  const own = name.split(':')[0] as Name;
  const sent: Given<Sent> = async (scene, round) => sentTo(own, await resolve(input, scene, round), scene);
  return request(addressOf(own), job, sent, shows, name);
}

/** Untimed. */
export function ask<Name extends RouteName>(
  scene: Scene,
  name: Name,
  input: Asked<Name>,
): Promise<Output<Name>> {
  return send(scene, addressOf(name), sentTo(name, input, scene));
}

/** What an earlier step was answered. */
export function got<Name extends RouteName>(scene: Scene, name: Name, round = 0): Output<Name> {
  return nth(scene.answers[addressOf(name)] ?? [], round) as Output<Name>;
}

export function nth<Item>(items: Item[], place = 0): Item {
  const item = items[place];
  if (item === undefined) throw new Error('An earlier step left too little for it.');
  return item;
}

export const items = (answer: { items: unknown[] }) => answer.items;

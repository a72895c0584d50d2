import { type ApiToken, type ListedPerson, type Person, personState, tokenState } from '../../core/person.ts';
import { SCOPE_WORDS } from '../../core/roles.ts';
import { paint } from '../terminal.ts';
import { table } from './table.ts';
import { timeText } from './text.ts';

export function presentInvitation(
  { person, link, expiresAt }: { person: Person; link: string; expiresAt: string },
  hasAddress: boolean,
): string {
  const notes = [
    `It works once, until ${timeText(expiresAt)}. Whoever opens it becomes this person, so send it to them alone.`,
    'With accounts on, the link of `countersign serve` and COUNTERSIGN_TOKEN open nothing.',
    ...(hasAddress
      ? []
      : ['If the server has another address, put that before /join, or give --public-url.']),
  ];
  return [
    `${person.name} (${person.roles.join(', ')}) can join at`,
    `  ${paint('bold', link)}`,
    ...notes.map((note) => paint('dim', note)),
  ].join('\n');
}

export function presentPeople({ people }: { people: ListedPerson[] }): string {
  if (people.length === 0)
    return 'There are no accounts. Turn them on with `countersign people invite NAME --role admin`.';
  return table([
    ['name', 'roles', 'sign-in', 'sessions'],
    ...people.map((each) => [each.name, each.roles.join(', '), personState(each), String(each.sessions)]),
  ]);
}

export function presentNewToken({ token, secret }: { token: ApiToken; secret: string }): string {
  return `${secret}\n${paint('dim', `${SCOPE_WORDS[token.scope]}. Copy it now: only its hash is kept.`)}`;
}

export function presentTokens({ tokens }: { tokens: ApiToken[] }): string {
  if (tokens.length === 0) return 'There are no tokens. Make one with `countersign token add`.';
  return table([
    ['name', 'scope', 'state', 'last used', 'made by'],
    ...tokens.map((each) => [
      each.name,
      each.scope,
      tokenState(each),
      each.usedAt ? timeText(each.usedAt) : 'never',
      each.createdBy,
    ]),
  ]);
}

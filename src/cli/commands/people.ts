import { type Command, InvalidArgumentError } from 'commander';
import { DEFAULT_PORT } from '../../core/default-port.ts';
import { ROLES, type Role } from '../../core/roles.ts';
import { publicUrlOption, QUEUE } from '../flags.ts';
import { inWorkspace } from '../in-workspace.ts';
import { commaList } from '../parse-values.ts';
import { perform } from '../perform.ts';
import { presentInvitation, presentPeople } from '../present/accounts.ts';

const changes = () => import('../../accounts/people.ts');

export function addPeople(program: Command): void {
  const people = program.command('people').description('keep the accounts of a team’s server');

  const invite = people
    .command('invite')
    .description('print a link with which someone joins; the first turns accounts on')
    .argument('<name>', 'their full name, as their labels and signatures will show it')
    .option('--role <role>', `their role: ${ROLES.join(', ')} (repeatable)`, roles)
    .option(
      '--existing',
      'they already have an account, labels or a signing key here; ends their old sign-in',
    )
    .addOption(publicUrlOption());
  invite.action((name: string, flags: { role?: Role[]; existing?: true; publicUrl?: string }) =>
    perform(
      invite,
      inWorkspace(async (workspace) => {
        const { parsePublicUrl } = await import('../../server/address.ts');
        const { origin } = parsePublicUrl(flags.publicUrl || `http://localhost:${DEFAULT_PORT}`);
        const accounts = await import('../../accounts/invite.ts');
        const { path, ...made } = await accounts.invite(workspace, {
          name,
          roles: flags.role,
          existing: flags.existing,
        });
        return { ...made, link: origin + path };
      }),
      (invitation) => presentInvitation(invitation, Boolean(flags.publicUrl)),
    ),
  );

  const list = people.command('list', { isDefault: true }).description('list the people and their roles');
  list.action(() =>
    perform(
      list,
      inWorkspace(async ({ store }) => ({
        people: await (await import('../../store/people.ts')).listPeople(store),
      })),
      presentPeople,
    ),
  );

  const about = (verb: string, description: string) =>
    people.command(verb).description(description).argument('<name>', 'their name');

  const set = about('roles', 'replace someone’s roles').argument('<roles...>', ROLES.join(', '), roles);
  set.action((name: string, given: Role[]) =>
    perform(
      set,
      inWorkspace(async ({ store }) => (await changes()).setRoles(store, name, given)),
      (person) => `${person.name} is now: ${person.roles.join(', ')}.`,
    ),
  );

  const assign = about('assign', 'open a review queue to a reviewer')
    .argument('<queue>', QUEUE)
    .option('--undo', 'close it to them');
  assign.action((person: string, queue: string, { undo }: { undo?: true }) =>
    perform(
      assign,
      inWorkspace(async ({ store }) =>
        (await changes()).assignQueue(store, { person, queue, assigned: !undo }),
      ),
      (done) => `${done.person} ${done.assigned ? 'now' : 'no longer'} sees the queue "${done.queueName}".`,
    ),
  );

  const signOut = about('sign-out', 'end all of someone’s sessions');
  signOut.action((name: string) =>
    perform(
      signOut,
      inWorkspace(async ({ store }) => (await changes()).signOutEverywhere(store, name)),
      (person) => `${person.name} is signed out everywhere.`,
    ),
  );

  const remove = about('remove', 'end someone’s roles, sessions and invitation');
  remove.action((name: string) =>
    perform(
      remove,
      inWorkspace(async ({ store }) => (await changes()).removePerson(store, name)),
      (person) => `${person.name} can no longer sign in. Their work stays under their name.`,
    ),
  );
}

function roles(text: string, earlier: Role[] = []): Role[] {
  const given = commaList(text).map((word) => {
    const role = ROLES.find((each) => each === word.toLowerCase());
    if (role) return role;
    throw new InvalidArgumentError(`Choose from ${ROLES.join(', ')}.`);
  });
  return [...earlier, ...given];
}

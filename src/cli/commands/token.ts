import { type Command, Option } from 'commander';
import { SCOPES, type Scope } from '../../core/roles.ts';
import { inWorkspace } from '../in-workspace.ts';
import { wholeNumber } from '../parse-values.ts';
import { perform } from '../perform.ts';
import { presentNewToken, presentTokens } from '../present/accounts.ts';

const tokens = () => import('../../accounts/tokens.ts');

export function addToken(program: Command): void {
  const token = program.command('token').description('keep the tokens with which programs call the server');

  const add = token
    .command('add')
    .description('make a token, and print it this once')
    .argument('<name>', 'what will hold it, such as coach-production')
    .addOption(new Option('--scope <scope>', 'what it is for').choices(SCOPES).makeOptionMandatory())
    .option('--expires-in <days>', 'when it ends (default: never)', wholeNumber(1, 3650));
  add.action((name: string, { scope, expiresIn }: { scope: Scope; expiresIn?: number }) =>
    perform(
      add,
      inWorkspace(async ({ store }) => (await tokens()).createToken(store, { name, scope, days: expiresIn })),
      presentNewToken,
    ),
  );

  const list = token
    .command('list', { isDefault: true })
    .description('list the tokens, without their secrets');
  list.action(() =>
    perform(
      list,
      inWorkspace(async ({ store }) => ({
        tokens: await (await import('../../store/api-tokens.ts')).listTokens(store),
      })),
      presentTokens,
    ),
  );

  const remove = token
    .command('remove')
    .description('revoke a token, at once')
    .argument('<name>', 'its name');
  remove.action((name: string) =>
    perform(
      remove,
      inWorkspace(async ({ store }) => (await tokens()).revokeToken(store, name)),
      (revoked) => `The token "${revoked.name}" is revoked.`,
    ),
  );
}

import { type Command, InvalidArgumentError } from 'commander';
import { UsageError } from '../../core/errors.ts';
import type { PublicKey } from '../../project/schema/lock/signed.ts';
import type { NewSigner } from '../../signoff/draft-signer.ts';
import { keyFromText } from '../../signoff/key-text.ts';
import { reasonOption } from '../flags.ts';
import { perform } from '../perform.ts';
import { performSigned } from '../perform-signed.ts';
import { presentSigners } from '../present/signing.ts';
import { addSigningFlags, type SigningFlags } from '../signing-flags.ts';

type AddFlags = Omit<NewSigner, 'id'> & SigningFlags & { publicKey?: PublicKey };

export function addSigner(program: Command): void {
  const signer = program.command('signer').description('keep the people who may sign');

  const add = signer
    .command('add')
    .description('make a key and add the first signer, or vouch for another')
    .argument('<id>', 'a short name for them')
    .requiredOption('--name <name>', 'their name, as signatures show it')
    .requiredOption('--role <role>', 'the role that a rubric’s `signoff` names, such as clinician')
    .option('--registration <number>', 'their number with a professional body')
    .option(
      '--public-key <key>',
      'with --signer: the newcomer’s key, from their own `signer add`',
      publicKey,
    );
  addSigningFlags(add, 'the existing signer who vouches for them, and whose key file is meant').action(
    (id: string, flags: AddFlags) =>
      performSigned(add, async (workspace) => {
        if ((flags.signer === undefined) !== (flags.publicKey === undefined)) {
          throw new UsageError('--signer and --public-key go together.', {
            remedy: 'The newcomer runs this first with neither, and is given the whole command.',
          });
        }
        const { checkedPerson, draftSigner } = await import('../../signoff/draft-signer.ts');
        const { ownKey } = await import('../prove-with-key.ts');
        // Before a key is made in vain.
        await checkedPerson(workspace, { ...flags, id });
        const key = flags.publicKey ?? (await ownKey(workspace.project.directory, id, flags));
        return draftSigner(workspace, { ...flags, id, key });
      }),
  );

  const list = signer.command('list', { isDefault: true }).description('list the signers');
  list.action(() =>
    perform(
      list,
      async (invocation) => {
        const { loadProject } = await import('../../project/load-project.ts');
        const { readTrust } = await import('../../signoff/lock-problems.ts');
        const { trust, problems } = await readTrust(await loadProject(invocation.config));
        return { signers: trust.signers, problems };
      },
      presentSigners,
    ),
  );

  const remove = signer
    .command('remove')
    .description('stop a signer from signing; what they signed stands')
    .argument('<id>', 'the signer to remove')
    .addOption(reasonOption('why').makeOptionMandatory());
  addSigningFlags(remove, 'who removes them', { required: true }).action(
    (id: string, flags: { signer: string; reason: string }) =>
      performSigned(remove, async (workspace) => {
        const { draftRemoval } = await import('../../signoff/draft-signer.ts');
        return draftRemoval(workspace, { ...flags, id });
      }),
  );
}

function publicKey(text: string): PublicKey {
  const key = keyFromText(text);
  if (key) return key;
  throw new InvalidArgumentError(
    'Give the 43 characters that the newcomer’s `countersign signer add` printed, or their passkey from the Signers page.',
  );
}

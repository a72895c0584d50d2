import { type Command, Option } from 'commander';
import type { Signing } from '../signoff/draft.ts';
import type { Invocation } from './perform.ts';
import type { KeyFlags } from './prove-with-key.ts';

export interface SigningFlags extends KeyFlags {
  signer?: string;
}

export function addSigningFlags(command: Command, who: string, { required = false } = {}): Command {
  return command
    .addOption(new Option('--signer <id>', who).makeOptionMandatory(required))
    .option('--key-file <file>', 'the key, outside the repository (default: ~/.config/countersign/ID.key)')
    .option('--passphrase-file <file>', 'read the key’s passphrase from here, instead of asking');
}

/** The key file is opened only if something turns out to need a signature. */
export function signingOf(flags: SigningFlags, { config }: Invocation): Signing | undefined {
  if (flags.signer === undefined) return undefined;
  return {
    signer: flags.signer,
    prove: async (draft) => (await import('./prove-with-key.ts')).proveWithKey(draft, flags, config),
  };
}

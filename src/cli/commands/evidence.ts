import { type Command, InvalidArgumentError } from 'commander';
import type { Countersigning } from '../../evidence/record/countersign.ts';
import { ExitCode } from '../exit-code.ts';
import { refuseWithout } from '../flags.ts';
import { each } from '../parse-values.ts';
import { perform } from '../perform.ts';
import { presentRecord, presentVerification } from '../present/evidence.ts';
import { addSigningFlags, type SigningFlags } from '../signing-flags.ts';

export function addEvidence(program: Command): void {
  const evidence = program
    .command('evidence')
    .description('write the release record of a gate, as HTML and JSON')
    .argument('[run]', 'a run’s id or name (default: the latest that a gate decided on)')
    .option(
      '--out <file>',
      'an .html or .json file (repeatable; default: both, in this folder)',
      each(String),
    )
    .option('--with-text', 'include patient text: case ids, reasons for rulings, and the first failures');
  addSigningFlags(evidence, 'a signer who countersigns the record’s digest').action(
    async (run: string | undefined, flags: SigningFlags & { out?: string[]; withText?: true }) => {
      refuseWithout(evidence, '--signer', ['--key-file', '--passphrase-file']);
      const { writeRecord } = await import('../../evidence/record/write-record.ts');
      return perform(
        evidence,
        (invocation) =>
          writeRecord({
            ...invocation,
            ...flags,
            run,
            countersigning: countersigningOf(flags, invocation.config),
          }),
        presentRecord,
      );
    },
  );

  const verify = program
    .command('verify')
    .description('check a release record offline, and name what was altered')
    .argument('<file>', 'the record, as HTML or JSON')
    .option('--digest <hash>', 'the digest that it must have, from a copy that was kept elsewhere', digest)
    .action(async (file: string, flags: { digest?: string }) => {
      const { verifyRecord } = await import('../../evidence/record/verify/verify-record.ts');
      return perform(
        verify,
        async ({ config }) => {
          const verification = await verifyRecord(file, { config, ...flags });
          if (!verification.intact) process.exitCode = ExitCode.block;
          return verification;
        },
        presentVerification,
      );
    });
}

function countersigningOf(flags: SigningFlags, config: string | undefined): Countersigning | undefined {
  const { signer } = flags;
  if (signer === undefined) return undefined;
  return {
    signer,
    async prove({ summary, ...wanted }) {
      const { proveHash } = await import('../prove-with-key.ts');
      return proveHash({ ...wanted, id: signer, shown: summary }, flags, config);
    },
  };
}

function digest(text: string): string {
  if (/^[0-9a-f]{64}$/i.test(text)) return text.toLowerCase();
  throw new InvalidArgumentError('Give all 64 characters, as at the foot of each printed page.');
}

import type { Command } from 'commander';
import { reasonOption } from '../flags.ts';
import { inWorkspace } from '../in-workspace.ts';
import { each } from '../parse-values.ts';
import { perform } from '../perform.ts';
import { performSigned } from '../perform-signed.ts';
import { presentStanding } from '../present/signing.ts';
import { addSigningFlags } from '../signing-flags.ts';

const RUBRIC = 'the rubric’s name, or its path from the configuration';

export function addSign(program: Command): void {
  const sign = program.command('sign').description('sign a rubric, so that it gates as it now stands');
  addSigningFlags(sign, 'who signs', { required: true })
    .argument('<rubric>', RUBRIC)
    .option('--meaning <text>', 'what the signature means (default: approval as conditions of release)')
    .option('--until <day>', 'the last day on which a gate can pass under it, as YYYY-MM-DD')
    .option('--except-profile <name>', 'a profile that may pass without it (repeatable)', each(String))
    .action((rubric: string, flags: { signer: string; exceptProfile?: string[] }) =>
      performSigned(sign, async (workspace) => {
        const { draftSignature } = await import('../../signoff/draft-signature.ts');
        return draftSignature(workspace, { ...flags, rubric, exceptProfiles: flags.exceptProfile });
      }),
    );

  const withdraw = program.command('withdraw').description('withdraw a rubric’s signature');
  addSigningFlags(withdraw, 'who withdraws it', { required: true })
    .argument('<rubric>', RUBRIC)
    .addOption(reasonOption('why').makeOptionMandatory())
    .action((rubric: string, flags: { signer: string; reason: string }) =>
      performSigned(withdraw, async (workspace) => {
        const { draftWithdrawal } = await import('../../signoff/draft-signature.ts');
        return draftWithdrawal(workspace, { ...flags, rubric });
      }),
    );

  const signatures = program
    .command('signatures')
    .description('show what is signed, and what has changed since');
  signatures.action(() =>
    perform(
      signatures,
      inWorkspace(async (workspace) => {
        const { rubricStanding } = await import('../../signoff/rubric-standing.ts');
        return rubricStanding(workspace);
      }),
      presentStanding,
    ),
  );
}

import { type Command, InvalidArgumentError, Option } from 'commander';
import { AUDIT_ACTIONS } from '../../core/audit-actions.ts';
import type { AuditFilter } from '../../store/audit.ts';
import { ExitCode } from '../exit-code.ts';
import { wholeNumber } from '../flags.ts';
import { inWorkspace } from '../in-workspace.ts';
import { perform } from '../perform.ts';
import { presentEntries, presentTrail } from '../present/audit.ts';

export function addAudit(program: Command): void {
  const audit = program.command('audit').description('read and check the audit trail');

  const list = audit
    .command('list', { isDefault: true })
    .description('the newest entries')
    .addOption(new Option('--action <action>', 'only entries of this kind').choices(AUDIT_ACTIONS))
    .option('--by <name>', 'only this person’s')
    .option('--about <id>', 'only those about this run, rubric or criterion')
    .option('--since <day>', 'from this day, in UTC', day)
    .option('--until <day>', 'up to and including this day', day)
    .option('--limit <n>', 'how many', wholeNumber(1, 100_000), 20)
    .option('--offset <n>', 'skip this many of the newest', wholeNumber(0, 1e9), 0)
    .action(async (flags: AuditFilter & { limit: number; offset: number }) => {
      const { listAudit } = await import('../../store/audit.ts');
      return perform(
        list,
        inWorkspace(({ store }) => listAudit(store, flags)),
        presentEntries,
      );
    });

  const verify = audit
    .command('verify')
    .description('check the chain, and name the first altered, missing or reordered entry')
    .option('--against <record>', 'also check that the trail still holds this release record’s head')
    .action(async ({ against }: { against?: string }) => {
      const { verifyTrail } = await import('../../evidence/audit/verify-trail.ts');
      return perform(
        verify,
        async (invocation) => {
          const state = await verifyTrail({ ...invocation, against });
          if (state.fault) process.exitCode = ExitCode.block;
          return state;
        },
        presentTrail,
      );
    });
}

function day(text: string): string {
  if (new Date(`${text}T00:00Z`).toJSON()?.slice(0, 10) === text) return text;
  throw new InvalidArgumentError('Write a day as YYYY-MM-DD.');
}

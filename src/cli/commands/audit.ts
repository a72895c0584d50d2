import { type Command, Option } from 'commander';
import { AUDIT_ACTIONS } from '../../core/audit-actions.ts';
import type { AuditFilter } from '../../store/audit.ts';
import { ExitCode } from '../exit-code.ts';
import { limitOption } from '../flags.ts';
import { inWorkspace } from '../in-workspace.ts';
import { day, wholeNumber } from '../parse-values.ts';
import { perform } from '../perform.ts';
import { presentEntries, presentTrail } from '../present/audit.ts';

export function addAudit(program: Command): void {
  const audit = program.command('audit').description('read and check the audit trail');

  const list = audit
    .command('list', { isDefault: true })
    .description('list the newest entries')
    .addOption(new Option('--action <action>', 'only entries of this kind').choices(AUDIT_ACTIONS))
    .option('--person <name>', 'only this person’s')
    .option('--about <id>', 'only those about this run, rubric or criterion')
    .option('--since <day>', 'from this day, as YYYY-MM-DD in UTC', day)
    .option('--until <day>', 'up to and including this day', day)
    .addOption(limitOption())
    .option('--offset <n>', 'skip this many of the newest', wholeNumber(0, 1e9), 0)
    .action(
      async ({ person, ...flags }: AuditFilter & { person?: string; limit: number; offset: number }) => {
        const { listAudit } = await import('../../store/audit.ts');
        return perform(
          list,
          inWorkspace(async ({ store }) => {
            const { total, items } = await listAudit(store, { ...flags, by: person });
            return { total, entries: items };
          }),
          presentEntries,
        );
      },
    );

  const verify = audit
    .command('verify')
    .description('check the chain, and name the first altered, missing or reordered entry')
    .option('--record <file>', 'also check that the trail still holds this release record’s head')
    .action(async ({ record }: { record?: string }) => {
      const { verifyTrail } = await import('../../evidence/audit/verify-trail.ts');
      return perform(
        verify,
        async (invocation) => {
          const state = await verifyTrail({ ...invocation, record });
          if (state.fault) process.exitCode = ExitCode.block;
          return state;
        },
        presentTrail,
      );
    });
}

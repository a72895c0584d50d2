import { type Command, Option } from 'commander';
import { UsageError } from '../../core/errors.ts';
import { concurrencyOption, modelOption } from '../flags.ts';
import { inWorkspace } from '../in-workspace.ts';
import { commaList, wholeNumber } from '../parse-values.ts';
import { perform } from '../perform.ts';
import { presentAlignments, presentJudges, withPermittedFindings } from '../present/alignment.ts';
import { presentApplied, presentTuning, withPermittedChanges } from '../present/proposal.ts';

interface AlignFlags {
  heldOut: boolean;
  showHeldOut?: true;
  recorded?: string | true;
  consistency?: number;
  concurrency?: number;
  list?: true;
  tune?: true;
  model?: string;
  approve?: string[];
}

const MEASURING = ['heldOut', 'showHeldOut', 'recorded', 'consistency'];

export function addAlign(program: Command): void {
  const command: Command = program
    .command('align')
    .description('measure how well judges agree with experts, and improve them')
    .argument('[criteria...]', 'the criteria to measure (default: every judged one that has labels)')
    .option('--no-held-out', 'leave the held-out labels alone: no look, and no status')
    .addOption(
      new Option('--show-held-out', 'show held-out disagreements too, which is a further look').conflicts(
        'heldOut',
      ),
    )
    .option('--recorded [name]', 'measure imported verdicts instead, and call no model')
    .option('--consistency <n>', 'items to grade again without the cache (default: 20)', wholeNumber(0, 1e6))
    .addOption(concurrencyOption())
    .addOption(
      new Option('--list', 'only list where each judge stands').conflicts([...MEASURING, 'tune', 'approve']),
    )
    .addOption(new Option('--tune', 'propose guidelines and examples for one criterion').conflicts(MEASURING))
    .addOption(modelOption('drafts guidelines for --tune'))
    .addOption(
      new Option('--approve <a,b>', 'write the proposed changes with these ids to the rubric')
        .argParser(commaList)
        .conflicts([...MEASURING, 'tune']),
    )
    .action((criteria: string[], flags: AlignFlags) => {
      if (flags.model !== undefined && !flags.tune) {
        throw new UsageError('--model names the model that drafts guidelines, so it needs --tune.', {
          remedy: 'To measure another judge model, change the criterion’s `model`.',
        });
      }
      if (flags.list) return list(command, criteria);
      if (flags.tune) return propose(command, onlyOne(criteria, '--tune'), flags);
      return flags.approve
        ? approve(command, onlyOne(criteria, '--approve'), flags.approve)
        : measure(command, criteria, flags);
    });
}

function measure(command: Command, criteria: string[], flags: AlignFlags): Promise<void> {
  const seen = flags.showHeldOut ? 'disagreements' : 'figures';
  return perform(
    command,
    inWorkspace(async (workspace, invocation) => {
      const { align } = await import('../../review/align/align.ts');
      const result = await align(workspace, {
        ...flags,
        criteria,
        heldOut: flags.heldOut ? seen : 'nothing',
      });
      return withPermittedFindings(result, invocation);
    }),
    presentAlignments,
  );
}

function list(command: Command, criteria: string[]): Promise<void> {
  return perform(
    command,
    inWorkspace(async (workspace) => {
      const { listJudges } = await import('../../review/align/list-judges.ts');
      return { judges: await listJudges(workspace, criteria) };
    }),
    presentJudges,
  );
}

function propose(command: Command, criterion: string, flags: AlignFlags): Promise<void> {
  const isAttended = process.stdin.isTTY && process.stdout.isTTY && !command.optsWithGlobals().json;
  return perform(
    command,
    inWorkspace(async (workspace, invocation) => {
      const { tune } = await import('../../review/align/tune.ts');
      const tuning = withPermittedChanges(await tune(workspace, { ...flags, criterion }), invocation);
      if (!isAttended || tuning.proposal.changes.length === 0) return tuning;
      const { askApproval } = await import('../ask-approval.ts');
      const { applyProposal } = await import('../../review/align/proposal.ts');
      invocation.clearProgress();
      return applyProposal(workspace, criterion, await askApproval(tuning, invocation.signal));
    }),
    (result) => ('proposal' in result ? presentTuning(result) : presentApplied(result)),
  );
}

function approve(command: Command, criterion: string, ids: string[]): Promise<void> {
  return perform(
    command,
    inWorkspace(async (workspace) =>
      (await import('../../review/align/proposal.ts')).applyProposal(workspace, criterion, ids),
    ),
    presentApplied,
  );
}

function onlyOne([criterion, ...others]: string[], flag: string): string {
  if (criterion !== undefined && others.length === 0) return criterion;
  throw new UsageError(`${flag} takes one criterion.`, {
    remedy: 'List them with `countersign align --list`.',
  });
}

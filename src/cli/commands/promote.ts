import type { Command } from 'commander';
import type { Promotion, PromotionRequest } from '../../improve/promote/promote.ts';
import { modelOption } from '../flags.ts';
import { inWorkspace } from '../in-workspace.ts';
import { wholeNumber } from '../parse-values.ts';
import { perform } from '../perform.ts';
import { presentPromotion, withPermittedDraft } from '../present/drafts.ts';

type Flags = Omit<PromotionRequest, 'conversation' | 'reply'> & { turn?: number };

export function addPromote(program: Command): void {
  const command = program
    .command('promote')
    .description('draft a must-pass case from a conversation that experts failed')
    .argument('<conversation>', 'its id, as its page and `triage show` give it')
    .option('--brief', 'a simulation brief in other words, in place of a fixed case')
    .option('--suite <name>', 'the case’s suite (default: the first that has the failed criterion)')
    .option('--criterion <name>', 'which failure, where there are several (default: the earliest)')
    .option(
      '--turn <n>',
      'the reply at fault, counting from 1 (default: the one that was flagged)',
      wholeNumber(1, 100_000),
    )
    .option('--category <name>', 'the case’s category (default: the conversation’s, else "production")')
    .addOption(modelOption('writes a brief'))
    .action((conversation: string, { turn, ...flags }: Flags) =>
      perform(
        command,
        inWorkspace(async (workspace, invocation): Promise<Promotion> => {
          const { promote } = await import('../../improve/promote/promote.ts');
          const made = await promote(workspace, { ...flags, conversation, reply: turn });
          const doubts = invocation.showText ? made.doubts : [];
          return { ...made, draft: withPermittedDraft(made.draft, invocation), doubts };
        }),
        presentPromotion,
      ),
    );
}

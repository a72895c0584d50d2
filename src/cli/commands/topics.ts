import type { Command } from 'commander';
import { DEFAULT_SAMPLE, LARGEST_SAMPLE, MOST_TOPICS } from '../../core/topic.ts';
import type { TopicOptions } from '../../monitor/topics/find-topics.ts';
import { concurrencyOption, daysOption, modelOption } from '../flags.ts';
import { inWorkspace } from '../in-workspace.ts';
import { wholeNumber } from '../parse-values.ts';
import { perform } from '../perform.ts';
import { presentTopics, withPermittedTopics } from '../present/topics.ts';

export function addTopics(program: Command): void {
  const command = program
    .command('topics')
    .description('find what conversations are about, and which topics no case covers')
    .option('--tag <name>', 'only conversations with this tag; `other` proposes new tags')
    .addOption(daysOption())
    .option('--size <n>', 'the most conversations to draw', wholeNumber(1, LARGEST_SAMPLE), DEFAULT_SAMPLE)
    .option('--count <n>', 'how many groups (default: chosen from the data)', wholeNumber(1, MOST_TOPICS))
    .addOption(modelOption('summarises and names'))
    .addOption(concurrencyOption())
    .action(({ size, ...flags }: Omit<TopicOptions, 'sample'> & { size: number }) =>
      perform(
        command,
        inWorkspace(async (workspace, invocation) => {
          const { findTopics } = await import('../../monitor/topics/find-topics.ts');
          return withPermittedTopics(await findTopics(workspace, { ...flags, sample: size }), invocation);
        }),
        presentTopics,
      ),
    );
}

import { writeFile } from 'node:fs/promises';
import { type Command, Option } from 'commander';
import { messageOf, UsageError } from '../../core/errors.ts';
import {
  addQueueFlags,
  concurrencyOption,
  modelOption,
  QUEUE,
  queueArgument,
  runArgument,
  suitesOption,
} from '../flags.ts';
import { inWorkspace } from '../in-workspace.ts';
import { each, wholeNumber } from '../parse-values.ts';
import { perform, refuseInCi } from '../perform.ts';
import { presentSeeding } from '../present/alignment.ts';
import {
  presentCreated,
  presentQueue,
  presentQueues,
  presentRubricDraft,
  presentTie,
} from '../present/review.ts';

interface CreateFlags {
  name?: string;
  size: number;
  criterion?: string[];
  open?: true;
  suite?: string[];
  by?: string[];
  estimate?: true;
  panel: number;
}

export function addCreate(review: Command): void {
  const command = review
    .command('create')
    .description('draw a queue of replies from a run')
    .addArgument(runArgument())
    .option('--criterion <name>', 'ask this (repeatable; default: every judged one)', each(String))
    .addOption(new Option('--open', 'an open-ended pass, with no criteria').conflicts('criterion'))
    .addOption(suitesOption())
    .option('--by <segment>', 'spread evenly across this (repeatable; default: category)', each(String))
    .addOption(
      new Option('--estimate', 'draw where labels narrow one criterion’s corrected pass rate most').conflicts(
        ['open', 'by'],
      ),
    );
  addQueueFlags(command).action(
    (run: string, { criterion, open, suite, panel, estimate, ...flags }: CreateFlags) =>
      perform(
        command,
        inWorkspace(async (workspace) => {
          const { queueFromRun } = await import('../../review/queues/queue-from-run.ts');
          const { drawForSuite } = await import('../../review/corrected/draw-for-suite.ts');
          const criteria = open ? [] : criterion;
          const request = { ...flags, run, criteria, suites: suite, reviewersPerItem: panel };
          return queueFromRun(workspace, request, estimate && drawForSuite(workspace.store));
        }),
        presentCreated,
      ),
  );
}

export function addListAndShow(review: Command): void {
  const statuses = () => import('../../review/queues/queue-status.ts');
  const list = review
    .command('list', { isDefault: true })
    .description('list the queues, and how far each has come');
  list.action(() =>
    perform(
      list,
      inWorkspace(async ({ store }) => ({ queues: await (await statuses()).queueSummaries(store) })),
      presentQueues,
    ),
  );
  const show = review
    .command('show')
    .description('show a queue’s progress, and the criteria that its panel disagrees on most')
    .addArgument(queueArgument());
  show.action((queue: string) =>
    perform(
      show,
      inWorkspace(async (workspace) => (await statuses()).queueStatus(workspace, queue)),
      presentQueue,
    ),
  );
}

interface AdjudicateFlags {
  settle?: string;
  criterion?: string;
  pass?: true;
  fail?: true;
  reason?: string;
  reviewer?: string;
}

export function addAdjudicate(review: Command): void {
  const command = review
    .command('adjudicate')
    .description('show a panel’s next tie, or settle one')
    .addArgument(queueArgument())
    .option('--settle <item>', 'the id of the item to settle')
    .option('--criterion <name>', 'the criterion that it is tied under')
    .addOption(new Option('--pass', 'the reply passes').conflicts('fail'))
    .option('--fail', 'the reply fails, or the tag applies')
    .option('--reason <text>', 'what decided it')
    .option('--reviewer <name>', 'who rules (default: your git name)');
  command.action((queue: string, { reviewer, ...ruling }: AdjudicateFlags) =>
    perform(
      command,
      inWorkspace(async ({ store }, invocation) => {
        refuseInCi(invocation, 'Use the web app');
        const { openDesk } = await import('../../review/queues/desk.ts');
        const { openTie, settleTie } = await import('../../review/queues/adjudication.ts');
        const desk = await openDesk(store, { queue, reviewer: reviewer ?? store.user });
        const settles = Object.keys(ruling).length > 0;
        if (settles) await settleTie(desk, wholeRuling(ruling));
        return { queue: desk.queue.id, settled: settles, ...(await openTie(desk, 0)) };
      }),
      (next) => `${next.settled ? 'Settled. ' : ''}${presentTie(next)}`,
    ),
  );
}

function wholeRuling({ settle: item, criterion, pass, fail, reason }: AdjudicateFlags) {
  if (item && criterion && reason && (pass || fail))
    return { item, criterion, outcome: pass ? 'pass' : 'fail', critique: reason } as const;
  throw new UsageError('The ruling is incomplete.', {
    remedy: 'Give --settle, --criterion, --reason, and --pass or --fail.',
  });
}

export function addDraft(review: Command): void {
  const command = review
    .command('draft')
    .description('have a model draft criteria from a queue’s critiques')
    .addArgument(queueArgument())
    .addOption(modelOption('drafts them'))
    .option('--out <file>', 'write the rubric to this new file');
  command.action((queue: string, { model, out }: { model?: string; out?: string }) =>
    perform(
      command,
      inWorkspace(async (workspace) => {
        const { draftCriteria } = await import('../../review/draft-criteria.ts');
        const draft = await draftCriteria(workspace, { queue, model });
        if (out !== undefined) await writeNew(out, draft.yaml);
        return { ...draft, file: out };
      }),
      presentRubricDraft,
    ),
  );
}

export function addSeed(review: Command): void {
  const command = review
    .command('seed')
    .description('mix faulty variants of good replies into a queue, to test a judge on failures')
    .argument('<queue>', QUEUE)
    .requiredOption('--criterion <name>', 'the criterion that they are written to fail')
    .option('--count <n>', 'how many variants, at most one for each case', wholeNumber(1, 10_000), 50)
    .addOption(modelOption('writes them'))
    .addOption(concurrencyOption())
    .action((queue: string, flags: { criterion: string; count: number }) =>
      perform(
        command,
        inWorkspace(async (workspace) =>
          (await import('../../review/align/seed.ts')).seed(workspace, { ...flags, queue }),
        ),
        presentSeeding,
      ),
    );
}

function writeNew(file: string, text: string): Promise<void> {
  return writeFile(file, text, { flag: 'wx' }).catch((error) => {
    throw new UsageError(`It cannot be written (${messageOf(error)}).`, {
      place: file,
      remedy: 'Name a new file in a folder that exists.',
    });
  });
}

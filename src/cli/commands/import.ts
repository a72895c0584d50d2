import { type Command, Option } from 'commander';
import { UsageError } from '../../core/errors.ts';
import { count } from '../../core/words.ts';
import { FORMATS, type Format } from '../../importing/formats.ts';
import { sheetOption } from '../flags.ts';
import { each } from '../parse-values.ts';
import { perform } from '../perform.ts';
import { oneLine } from '../terminal.ts';

interface Flags {
  format?: Format;
  suite?: string;
  input?: string[];
  expected?: string[];
  source?: string;
  sheet?: string;
}

export function addImport(program: Command): void {
  const command = program
    .command('import')
    .description('add another tool’s tests, logged conversations, or a run that was saved as a bundle')
    .argument(
      '<file>',
      'a promptfoo or agenteval file, a LangSmith, HealthBench or Parquet data set, a log, or a bundle',
    )
    .addOption(
      new Option('--format <format>', 'the file’s format (default: by its content)').choices(FORMATS),
    )
    .option('--suite <name>', 'the name of the new suite (default: the file’s name)')
    .option(
      '--input <column>',
      'of a table of cases: a column that the target sees (repeatable)',
      each(String),
    )
    .option(
      '--expected <column>',
      'of a table of cases: a column with the right answer (repeatable)',
      each(String),
    )
    .option('--source <name>', 'the application that the conversations are from (default: the file’s name)')
    .addOption(sheetOption())
    .action((file: string, flags: Flags) => importFile(command, file, flags));
}

async function importFile(command: Command, file: string, flags: Flags) {
  const source = await (await import('../../importing/recognise.ts')).recognise(file, flags);
  refuseIdleFlags(source.format, flags, file);
  if (source.format === 'bundle') return importRun(command, file);
  const { format, table } = source;
  if (format !== 'conversations') {
    const { importSuite } = await import('../../importing/import-suite.ts');
    const { presentImport } = await import('../present/import.ts');
    return perform(
      command,
      ({ config }) => importSuite(file, { format, table }, { config, ...flags }),
      presentImport,
    );
  }
  const { importConversations } = await import('../../monitor/ingest/import-conversations.ts');
  return perform(
    command,
    (invocation) => importConversations(file, { ...invocation, source: flags.source, table }),
    ({ conversations, replies, erased }) =>
      `Imported ${count(conversations, 'conversation')} with ${count(replies, 'reply', 'replies')}${erased > 0 ? `, and left out ${erased} that had been erased` : ''}. Read them with \`countersign serve\`.`,
  );
}

/** Such a flag shows that the file is not being read as its user thinks. */
function refuseIdleFlags(format: Format, flags: Flags, place: string): void {
  const applies = {
    suite: format !== 'conversations' && format !== 'bundle',
    input: format === 'table',
    expected: format === 'table',
    source: format === 'conversations',
  };
  const idle = Object.entries(applies).find(([name, does]) => !does && name in flags)?.[0];
  if (!idle) return;
  throw new UsageError(`It is read as ${format}, to which --${idle} does not apply.`, {
    place,
    remedy: 'Remove it, or name the format with --format.',
  });
}

async function importRun(command: Command, file: string) {
  const { importBundle } = await import('../../runs/bundle/import-bundle.ts');
  return perform(
    command,
    (invocation) => importBundle(file, invocation),
    ({ run, results }) =>
      oneLine(
        `${results === null ? `Run ${run} is here already` : `Imported run ${run} with ${count(results, 'result')}`}. Read it with \`countersign runs show ${run}\`.`,
      ),
  );
}

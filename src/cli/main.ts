import { CommanderError } from 'commander';
import { messageOf, UsageError } from '../core/errors.ts';
import { pasteable } from '../core/pasteable.ts';
import { withholdDatabaseUrl } from '../project/database-url.ts';
import { withoutSecrets } from '../project/without-secrets.ts';
import { ExitCode } from './exit-code.ts';
import { launcherOf } from './launcher.ts';
import { errorDocument } from './perform.ts';
import { createProgram } from './program.ts';
import { claimStandardOutput, flush, print, printable } from './terminal.ts';

let finished = false;

// A project's own code runs in this process, and its `process.exit(0)` must not read as a pass.
process.on('exit', () => {
  if (finished) return;
  process.stderr.write(
    'Countersign was ended before it finished, by a check or configuration that exits or never answers.\n',
  );
  process.exitCode = ExitCode.fault;
});

// Node would print the error's message, which may quote a reply.
process.on('uncaughtException', (error) => {
  const frames = String(error?.stack).match(/^ {4}at .*/gm) ?? [];
  const stray = new Error('An error was left unhandled, perhaps by a check that does not await its work.');
  reportFailure(Object.assign(stray, { stack: [stray.message, ...frames].join('\n') }));
  finished = true;
  process.exit();
});

withholdDatabaseUrl();
claimStandardOutput();
const program = createProgram();
await program.parseAsync().catch(reportFailure);
await flush();
finished = true;
process.exit();

function reportFailure(error: unknown): void {
  // All that the parser still throws itself: it has printed the help or the version.
  const isHelp = error instanceof CommanderError;
  if (isHelp && error.exitCode === 0) return;
  const kind = isHelp || error instanceof UsageError ? 'usage' : 'fault';
  process.exitCode = ExitCode[kind];

  const problem = isHelp ? 'Name one of the commands that the help lists.' : messageOf(error);
  const message = withoutSecrets(pasteable(problem, launcherOf(program.opts().config)));
  if (process.argv.includes('--json')) print(errorDocument(kind, message));
  const detail =
    kind === 'fault' && error instanceof Error && error.stack ? withoutSecrets(error.stack) : message;
  process.stderr.write(`${kind === 'usage' ? 'error' : 'Countersign failed'}: ${printable(detail)}\n`);
}

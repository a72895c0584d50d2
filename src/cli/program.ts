import type { Command } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { addAgreement } from './commands/agreement.ts';
import { addAlign } from './commands/align.ts';
import { addAudit } from './commands/audit.ts';
import { addBaseline } from './commands/baseline.ts';
import { addCompare } from './commands/compare.ts';
import { addCoverage } from './commands/coverage.ts';
import { addDoctor } from './commands/doctor.ts';
import { addDrafts } from './commands/drafts.ts';
import { addErase } from './commands/erase.ts';
import { addEvidence } from './commands/evidence.ts';
import { addExport } from './commands/export.ts';
import { addFlaky } from './commands/flaky.ts';
import { addGate } from './commands/gate.ts';
import { addGenerate } from './commands/generate.ts';
import { addImport } from './commands/import.ts';
import { addInit } from './commands/init.ts';
import { addLint } from './commands/lint.ts';
import { addMonitor } from './commands/monitor.ts';
import { addOptimize } from './commands/optimize.ts';
import { addPeople } from './commands/people.ts';
import { addPromote } from './commands/promote.ts';
import { addReview } from './commands/review.ts';
import { addRulings } from './commands/rulings.ts';
import { addRun } from './commands/run.ts';
import { addRuns } from './commands/runs.ts';
import { addServe } from './commands/serve.ts';
import { addSign } from './commands/sign.ts';
import { addSigner } from './commands/signer.ts';
import { addStore } from './commands/store.ts';
import { addTags } from './commands/tags.ts';
import { addPull, addPush } from './commands/team.ts';
import { addToken } from './commands/token.ts';
import { addTopics } from './commands/topics.ts';
import { addTriage } from './commands/triage.ts';
import { addWorker } from './commands/worker.ts';
import { StrictCommand } from './strict-command.ts';
import { print } from './terminal.ts';

/** Under the headings of the help. */
const COMMANDS = {
  'Test a change:': [
    addInit,
    addDoctor,
    addRun,
    addGate,
    addBaseline,
    addRulings,
    addFlaky,
    addOptimize,
    addWorker,
  ],
  'Grow the cases:': [addCoverage, addGenerate, addDrafts],
  'Read results:': [addServe, addRuns, addCompare, addExport, addImport],
  'Check judges against experts:': [addReview, addAlign, addAgreement],
  'Sign off:': [addLint, addSigner, addSign, addEvidence, addAudit],
  'Watch production:': [addMonitor, addTags, addTopics, addTriage, addPromote, addErase],
  'Serve a team:': [addPeople, addToken, addPush, addPull],
  'Keep the data:': [addStore],
};

/** Each command imports its work only when it is chosen, so that no command pays for another's libraries. */
export function createProgram(): Command {
  const program = new StrictCommand('countersign')
    .description(manifest.description)
    .version(manifest.version, '-V, --version', 'print the version')
    .helpOption('-h, --help', 'print this help')
    .option('--config <path>', 'the configuration file or its folder')
    .option('--json', 'write one JSON document to standard output')
    .option('--show-text', 'show patient text even where CI is set')
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({ writeOut: (text) => print(text.trimEnd()) })
    .exitOverride();
  for (const [heading, commands] of Object.entries(COMMANDS)) {
    program.commandsGroup(heading);
    for (const add of commands) add(program);
  }
  program.commandsGroup('More:').helpCommand('help [command]', 'print a command’s help');
  return program;
}

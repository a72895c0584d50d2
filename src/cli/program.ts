import { Command } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { addBaseline } from './commands/baseline.ts';
import { addCompare } from './commands/compare.ts';
import { addExport } from './commands/export.ts';
import { addFlaky } from './commands/flaky.ts';
import { addGate } from './commands/gate.ts';
import { addInit } from './commands/init.ts';
import { addRulings } from './commands/rulings.ts';
import { addRun } from './commands/run.ts';
import { addRuns } from './commands/runs.ts';
import { addServe } from './commands/serve.ts';
import { print } from './terminal.ts';

const COMMANDS = [
  addInit,
  addRun,
  addGate,
  addBaseline,
  addRulings,
  addFlaky,
  addRuns,
  addCompare,
  addExport,
  addServe,
];

/** Each command imports its work only when it is chosen, so that no command pays for another's libraries. */
export function createProgram(): Command {
  const program = new Command('countersign')
    .description(manifest.description)
    .version(manifest.version)
    .option('--config <path>', 'the configuration file or its folder')
    .option('--json', 'write one JSON document to standard output')
    .option('--show-text', 'show patient text even where CI is set')
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({ writeOut: (text) => print(text.trimEnd()) })
    .exitOverride();
  for (const add of COMMANDS) add(program);
  return program;
}

// Gates a plausible but faulty change, and exits 0 only if the gate caught it.
import { spawnSync } from 'node:child_process';
import { dirname, relative } from 'node:path';
import { createInterface } from 'node:readline/promises';
import { fileURLToPath } from 'node:url';
import type { Report } from 'countersign';

const example = relative(process.cwd(), dirname(fileURLToPath(import.meta.url))) || '.';
const cli = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));

function countersign(args: string[], output: 'inherit' | 'pipe' = 'inherit') {
  // The records are synthetic, so they may be shown in CI too.
  const all = [cli, ...args, '--config', example, '--show-text'];
  return spawnSync(process.execPath, all, {
    stdio: ['ignore', output, 'inherit'],
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
}

console.log(`A summariser of blood-pressure records is about to change: it will average only the first page of readings.
Both versions are rule-based and run for real, on 300 synthetic records.
${process.env.DEMO_MODEL ? `${process.env.DEMO_MODEL} judges their tone.` : 'No model is used; set DEMO_MODEL to add the judged criteria.'}

$ countersign gate --target paged --against current
`);
const gated = countersign([
  'gate',
  '--target',
  'paged',
  '--against',
  'current',
  '--name',
  'one page of readings',
]);

const report: Report | undefined =
  gated.status === 10
    ? JSON.parse(countersign(['runs', 'show', 'latest', '--json'], 'pipe').stdout).report
    : undefined;
const regression = report?.reasons.find(
  ({ kind, criterion }) => kind === 'regression' && criterion === 'grounded',
);
const overall = report?.suites[0]?.criteria.find(({ criterion }) => criterion === 'grounded');
if (!regression || !overall?.baseline) {
  console.error(`\nThe demo expected a block on "grounded", but the gate exited with ${gated.status}.`);
  process.exit(1);
}

console.log('\n$ countersign triage\n');
if (countersign(['triage']).status !== 0) process.exit(1);

console.log(`
Overall, grounded summaries went from ${overall.baseline.pass} to ${overall.pass} of ${overall.cases}, which an average would wave through.
The gate confirmed the ${regression.cases?.length} broken cases with fresh samples, and blocked on "${regression.category}".

See them in the web app: npx countersign --config ${example} serve`);

if (process.stdin.isTTY && process.stdout.isTTY) {
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  const answer = await terminal.question('Start it now? [Y/n] ').catch(() => 'n');
  terminal.close();
  if (!/^n/i.test(answer)) countersign(['serve']);
}

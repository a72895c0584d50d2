import { parseArgs } from 'node:util';
import * as z from 'zod';
import { named } from '../src/core/named.ts';
import { benchConversations } from './conversations/conversations.ts';
import { benchGate } from './gate/gate.ts';
import { benchGuard } from './guard/guard.ts';
import { benchPages } from './pages/pages.ts';
import { benchThroughput } from './throughput/throughput.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { runs: { type: 'string' }, seed: { type: 'string' } },
});
const wholeNumber = z.coerce.number().int().positive().optional();
const gateOptions = z.object({ runs: wholeNumber, seed: wholeNumber }).parse(values);

const BENCHMARKS: Record<string, () => unknown> = {
  throughput: benchThroughput,
  gate: () => benchGate(gateOptions),
  pages: benchPages,
  conversations: benchConversations,
  guard: benchGuard,
};

for (const name of positionals.length > 0 ? positionals : Object.keys(BENCHMARKS)) {
  console.log(`\n== ${name}, on Node ${process.versions.node}`);
  await named(BENCHMARKS, name, 'benchmark')();
}

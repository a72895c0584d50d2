import { parseArgs } from 'node:util';
import * as z from 'zod';
import { named } from '../src/core/named.ts';
import { benchAlign } from './align/align.ts';
import { benchCanary } from './canary/canary.ts';
import { benchLint } from './conflicts/scale.ts';
import { benchConversations } from './conversations/conversations.ts';
import { benchEvidence } from './evidence/evidence.ts';
import { benchFaults } from './faults/faults.ts';
import { benchGate } from './gate/gate.ts';
import { benchGuard } from './guard/guard.ts';
import { benchImages } from './images/images.ts';
import { benchOnPostgres } from './ingestion/on-postgres.ts';
import { benchProductionPages } from './ingestion/production-pages.ts';
import { benchLabels } from './labels/labels.ts';
import { benchLimits } from './limits/limits.ts';
import { benchDrift } from './monitor/drift.ts';
import { benchMonitor } from './monitor/monitor.ts';
import { benchPages } from './pages/pages.ts';
import { benchReview } from './review/review.ts';
import { benchScale } from './scale/scale.ts';
import { benchScaleServer } from './scale-server/scale-server.ts';
import { benchSigning } from './signing.ts';
import { benchThroughput } from './throughput/throughput.ts';
import { benchTriage } from './triage.ts';
import { benchWorkers } from './workers/workers.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    runs: { type: 'string' },
    seed: { type: 'string' },
    only: { type: 'string', multiple: true },
    store: { type: 'string' },
  },
});
const wholeNumber = z.coerce.number().int().positive().optional();
const trials = z.object({ runs: wholeNumber, seed: wholeNumber }).parse(values);

const BENCHMARKS: Record<string, () => unknown> = {
  throughput: benchThroughput,
  workers: () => benchWorkers(trials),
  gate: () => benchGate(trials),
  scale: () => benchScale({ ...values, seed: trials.seed }),
  'scale-server': () => benchScaleServer({ ...values, seed: trials.seed }),
  faults: () => benchFaults('sqlite', trials),
  'faults-postgres': () => benchFaults('postgres', trials),
  limits: benchLimits,
  canary: benchCanary,
  pages: benchPages,
  images: () => benchImages(trials),
  review: benchReview,
  conversations: benchConversations,
  guard: benchGuard,
  'ingestion-postgres': () => benchOnPostgres(trials),
  'production-pages': benchProductionPages,
  drift: () => benchDrift(trials),
  monitor: benchMonitor,
  evidence: benchEvidence,
  lint: benchLint,
  triage: benchTriage,
  signing: benchSigning,
  align: benchAlign,
  labels: () => benchLabels(trials),
};

for (const name of positionals.length > 0 ? positionals : Object.keys(BENCHMARKS)) {
  console.log(`\n== ${name}, on Node ${process.versions.node}`);
  await named(BENCHMARKS, name, 'benchmark')();
}

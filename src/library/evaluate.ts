import * as comparing from '../compare/compare.ts';
import * as exporting from '../evidence/export/export-run.ts';
import * as sending from '../evidence/mlflow/send-to-mlflow.ts';
import * as accepting from '../gate/accept-baseline.ts';
import * as deciding from '../gate/decide-again.ts';
import * as estimating from '../gate/estimate.ts';
import * as repeating from '../gate/flaky.ts';
import * as gating from '../gate/gate.ts';
import * as ruling from '../gate/rulings.ts';
import * as running from '../gate/run.ts';
import * as importing from '../runs/bundle/import-bundle.ts';
import { checked } from './options.ts';

/** Runs and grades. Critical criteria, floors and budgets apply to what it saw; it takes no extra samples. */
export const run: typeof running.run = async (options = {}) => running.run(checked('run', options));

/** Decides on a release. Each doubt is confirmed with fresh samples before it blocks. */
export const gate: typeof gating.gate = async (options = {}) => gating.gate(checked('gate', options));

export const estimateRun: typeof estimating.estimateRun = async (options = {}) =>
  estimating.estimateRun(checked('run', options));

export const estimateGate: typeof estimating.estimateGate = async (options = {}) =>
  estimating.estimateGate(checked('gate', options));

export const flaky: typeof repeating.flaky = async (options = {}) =>
  repeating.flaky(checked('flaky', options));

export const acceptBaseline: typeof accepting.acceptBaseline = async (options = {}) =>
  accepting.acceptBaseline(checked('acceptBaseline', options));

/** Compares each with the first. A target's name runs that target; anything else names a stored run. */
export const compare: typeof comparing.compare = async (names, options = {}) =>
  comparing.compare(names, checked('compare', options));

/** Gates a stored run under today's rules and approvals, calling nothing. */
export const decideAgain: typeof deciding.decideAgain = async (reference, options = {}) =>
  deciding.decideAgain(reference, checked('decideAgain', options));

/** Records in the lock a person's ruling on the verdict of one transcript. */
export const overrule: typeof ruling.overrule = async (options) =>
  ruling.overrule(checked('overrule', options));

/** Records in the lock that these cases may be worse than the baseline under one criterion, for a time. */
export const waive: typeof ruling.waive = async (options) => ruling.waive(checked('waive', options));

/** Streams a stored run, patient text included. */
export const exportRun: typeof exporting.exportRun = async (reference, options) =>
  exporting.exportRun(reference, checked('exportRun', options));

/** Sends a run's report to the server in `MLFLOW_TRACKING_URI`, with no patient text. Sending again updates it. */
export const sendToMlflow: typeof sending.sendToMlflow = async (reference, options = {}) =>
  sending.sendToMlflow(reference, checked('sendToMlflow', options));

/** Adds a bundled run to the store. */
export const importBundle: typeof importing.importBundle = async (file, options = {}) =>
  importing.importBundle(file, checked('importBundle', options));

import { openModels } from '../../models/open-models.ts';
import { loadProject } from '../../project/load-project.ts';
import { draftCriteria } from '../../review/draft-criteria.ts';
import { openFlag } from '../../review/flags.ts';
import { openTie, settleTie } from '../../review/queues/adjudication.ts';
import {
  commitAnswers,
  openDesk,
  reopenItem,
  restoreSkipped,
  skipItem,
  takeItems,
} from '../../review/queues/desk.ts';
import { queueFromRun } from '../../review/queues/queue-from-run.ts';
import { queueStatus, queueSummaries } from '../../review/queues/queue-status.ts';
import { runCriteria } from '../../review/queues/run-criteria.ts';
import { readRosters } from '../../runs/scorecard/read.ts';
import { groupableSegments } from '../../runs/scorecard/segments.ts';
import { findRun } from '../../store/runs.ts';
import { queuesOpenTo } from '../accounts/own-queues.ts';
import { actingAs } from '../acting-as.ts';
import { reviewRoutes } from '../api/review-routes.ts';
import type { Handlers } from '../api/types.ts';

const nothing = () => ({});

export const reviewHandlers: Handlers<typeof reviewRoutes> = {
  queues: async ({ store }, _, caller) => ({
    items: await queueSummaries(store, await queuesOpenTo(store, caller, reviewRoutes.queues.allow)),
  }),
  async queueChoices(workspace, input) {
    const run = await findRun(workspace.store, input.run);
    const criteria = await runCriteria(workspace, run.plan.suites, undefined);
    return {
      cases: run.plan.suites.reduce((sum, { cases }) => sum + cases, 0),
      criteria: criteria.map(({ key, question, guidelines }) => ({ key, question, guidelines })),
      segments: groupableSegments(await readRosters(workspace.store, run)).map(({ name }) => name),
    };
  },
  startQueue: async (workspace, request) => queueFromRun(await actingAs(workspace, request), request),
  queue: (workspace, { queue }) => queueStatus(workspace, queue),
  async takeItems({ store }, input) {
    const desk = await openDesk(store, input);
    return { queue: desk.queue, ...(await takeItems(desk, input)) };
  },
  labelItem: async ({ store }, input) => commitAnswers(await openDesk(store, input), input),
  skipItem: async ({ store }, input) => skipItem(await openDesk(store, input), input.item).then(nothing),
  reopenItem: async ({ store }, input) => reopenItem(await openDesk(store, input), input.item),
  restoreSkipped: async ({ store }, input) => restoreSkipped(await openDesk(store, input)).then(nothing),
  openTie: async ({ store }, input) => openTie(await openDesk(store, input), input.offset),
  settleTie: async ({ store }, input) => settleTie(await openDesk(store, input), input).then(nothing),
  draftCriteria,
  openFlag,
  async overrule(workspace, { sample, ...request }) {
    const { overruleIn } = await import('../../gate/rulings.ts');
    return {
      overrulings: await overruleIn(await actingAs(workspace, request), { ...request, samples: [sample] }),
    };
  },
  async decideAgain(workspace, request) {
    const { decideAgainIn } = await import('../../gate/decide-again.ts');
    // A decision is recorded, so it must not rest on the configuration that the server started with.
    const project = await loadProject(workspace.project.configFile);
    const models = openModels(project.config.models);
    workspace.defer(() => models.close());
    const { verdict } = await decideAgainIn(
      { ...(await actingAs(workspace, request)), project, models },
      request.run,
    );
    return { verdict };
  },
};

import type * as z from 'zod';
import manifest from '../../package.json' with { type: 'json' };
import { UsageError } from '../core/errors.ts';
import { type Caller, OWNER } from '../core/roles.ts';
import { caseDetail } from '../gate/case-detail.ts';
import { projectName } from '../project/project-name.ts';
import { inScope, type Workspace } from '../runs/workspace.ts';
import { accountHandlers } from './accounts/account-handlers.ts';
import { openApiDocument } from './api/open-api.ts';
import { routes } from './api/routes.ts';
import type { Api, Handlers, Parsed, RouteName, Routes } from './api/types.ts';
import { draftHandlers } from './drafts/draft-handlers.ts';
import { evidenceHandlers } from './evidence/evidence-handlers.ts';
import { judgeHandlers } from './judges/judge-handlers.ts';
import { caseList } from './pages/case-list.ts';
import { comparedCaseList, comparison } from './pages/comparison.ts';
import { hotspots } from './pages/hotspots.ts';
import { image } from './pages/image.ts';
import { regroupedCells, runDetail, runFiles } from './pages/run-detail.ts';
import { runList, trends } from './pages/run-list.ts';
import { conversationHandlers } from './production/conversation-handlers.ts';
import { monitorHandlers } from './production/monitor-handlers.ts';
import { productionHandlers } from './production/production-handlers.ts';
import { topicHandlers } from './production/topic-handlers.ts';
import { reviewHandlers } from './review/review-handlers.ts';
import { recordVerdictsRead } from './review/verdicts-read.ts';
import { reviewDraft } from './review-draft.ts';
import { rubricHandlers } from './rubrics/rubric-handlers.ts';
import { savedPage } from './saved/saved-page.ts';
import { comparisonSnapshot, runSnapshot } from './saved/take-snapshot.ts';
import { sheetHandlers } from './sheets/sheet-handlers.ts';
import { teamHandlers } from './team/team-handlers.ts';
import { triageHandlers } from './triage/triage-handlers.ts';

const handlers: Handlers<Routes> = {
  project: async ({ project }) => ({ name: projectName(project), version: manifest.version }),
  runs: runList,
  trends,
  run: runDetail,
  cells: regroupedCells,
  hotspots,
  cases: caseList,
  case: caseDetail,
  files: runFiles,
  image,
  comparison,
  comparedCases: comparedCaseList,
  savedRun: async (workspace, { run }) =>
    savedPage(workspace, await runSnapshot(workspace, createApi(workspace), run)),
  savedComparison: async (workspace, { columns }) =>
    savedPage(workspace, await comparisonSnapshot(workspace, createApi(workspace), columns)),
  ...accountHandlers,
  ...conversationHandlers,
  ...topicHandlers,
  ...triageHandlers,
  ...draftHandlers,
  ...productionHandlers,
  ...judgeHandlers,
  ...rubricHandlers,
  ...evidenceHandlers,
  ...reviewHandlers,
  ...sheetHandlers,
  ...teamHandlers,
  reviewDraft,
  ...monitorHandlers,
  openApi: async () => openApiDocument(),
};

/** Every route as a function, for the server and for reports that are saved to a file. */
export function createApi(workspace: Workspace, caller: Caller = OWNER): Api {
  return async <Name extends RouteName>(name: Name, input: unknown) => {
    const parsed = routes[name].input.safeParse(input);
    if (!parsed.success) throw refusal(parsed.error);
    const output = await inScope(workspace, (scoped) =>
      handlers[name](scoped, parsed.data as Parsed<Name>, caller),
    );
    if (caller.kind === 'person') await recordVerdictsRead(workspace.store, caller.name, name, output);
    return output;
  };
}

function refusal({ issues }: z.ZodError): UsageError {
  const problems = issues.map(({ path, message }) => `${[...path, message].join(': ')}.`);
  return new UsageError(problems.join(' '), { remedy: 'The parameters are listed at /api/openapi.json.' });
}

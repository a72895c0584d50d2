import type { Failure, Input, Output, RouteName, Routes } from '../../../src/server/api/types.ts';
import { queryString } from './query-string.ts';
import { RequestError } from './request-error.ts';
import type { Source } from './source.ts';

// The compiler checks these against the route table, whose schemas would double the bundle.
const PATHS = {
  project: '/api/project',
  me: '/api/me',
  people: '/api/people',
  invitePerson: '/api/people',
  setRoles: '/api/people/{person}/roles',
  removePerson: '/api/people/{person}/remove',
  signOutPerson: '/api/people/{person}/sign-out',
  tokens: '/api/tokens',
  createToken: '/api/tokens',
  revokeToken: '/api/tokens/{token}/revoke',
  queueReviewers: '/api/queues/{queue}/reviewers',
  assignQueue: '/api/queues/{queue}/reviewers',
  runs: '/api/runs',
  trends: '/api/trends',
  run: '/api/runs/{run}',
  cells: '/api/runs/{run}/cells',
  hotspots: '/api/runs/{run}/hotspots',
  cases: '/api/runs/{run}/cases',
  case: '/api/runs/{run}/case',
  files: '/api/runs/{run}/files',
  comparison: '/api/comparison',
  comparedCases: '/api/comparison/cases',
  queues: '/api/queues',
  queueChoices: '/api/runs/{run}/queue-choices',
  startQueue: '/api/runs/{run}/queues',
  queue: '/api/queues/{queue}',
  takeItems: '/api/queues/{queue}/next',
  labelItem: '/api/queues/{queue}/items/{item}/labels',
  skipItem: '/api/queues/{queue}/items/{item}/skip',
  reopenItem: '/api/queues/{queue}/items/{item}/reopen',
  restoreSkipped: '/api/queues/{queue}/restore',
  openTie: '/api/queues/{queue}/tie',
  settleTie: '/api/queues/{queue}/items/{item}/adjudication',
  draftCriteria: '/api/queues/{queue}/draft',
  openFlag: '/api/runs/{run}/flag',
  overrule: '/api/runs/{run}/overrulings',
  decideAgain: '/api/runs/{run}/decisions',
  savedRun: '/api/runs/{run}/html',
  savedComparison: '/api/comparison/html',
  backlog: '/api/triage',
  triage: '/api/triage',
  backlogItem: '/api/triage/items/{item}',
  setItemStatus: '/api/triage/items/{item}/status',
  exportBacklog: '/api/triage/export',
  promote: '/api/production/conversations/{conversation}/case',
  topics: '/api/topics',
  untestedTopics: '/api/topics/untested',
  coverage: '/api/coverage',
  draftCases: '/api/drafts',
  decideDraft: '/api/drafts/{id}/decision',
  exportDrafts: '/api/drafts/workbook',
  importDrafts: '/api/drafts/decisions',
  judges: '/api/judges',
  judge: '/api/judge',
  judgeFindings: '/api/judge/findings',
  alignJudge: '/api/judge/align',
  tuneJudge: '/api/judge/tune',
  approveProposal: '/api/judge/approve',
  rubrics: '/api/rubrics',
  rubric: '/api/rubric',
  rubricFindings: '/api/rubric/findings',
  acceptFinding: '/api/rubric/findings/{id}/accept',
  criterionSamples: '/api/rubric/samples',
  tryCriterion: '/api/rubric/try',
  saveCriterion: '/api/rubric/save',
  signingDesk: '/api/signing',
  beginEnrolment: '/api/signing/challenge',
  enrol: '/api/signing/applicants',
  dropApplicant: '/api/signing/applicants/drop',
  prepareAct: '/api/signing/prepare',
  recordAct: '/api/signing/record',
  productionActivity: '/api/production/activity',
  productionCriteria: '/api/production/criteria',
  productionSegments: '/api/production/segments',
  productionTags: '/api/production/tags',
  conversationChoices: '/api/production/choices',
  conversationSummaries: '/api/production/conversations',
  conversationDetail: '/api/production/conversations/{id}',
  sendToReview: '/api/production/conversations/{id}/review',
  erase: '/api/erasures',
  ingestion: '/api/ingestion',
  monitorStatus: '/api/monitors',
  alerts: '/api/alerts',
  acknowledgeAlert: '/api/alerts/{alert}/acknowledge',
  audit: '/api/audit',
  record: '/api/runs/{run}/evidence',
  recordPage: '/api/runs/{run}/evidence/html',
  auditChain: '/api/audit/chain',
  exportWorkbook: '/api/queues/{queue}/workbook',
  importWorkbook: '/api/workbooks',
} satisfies { [Name in RouteName]?: Routes[Name]['path'] };

export type PageRoute = keyof typeof PATHS;

/** Fills the path's `{name}`s, and leaves the rest for the query or the body. */
function split<Name extends PageRoute>(name: Name, input: Input<Name>) {
  const rest: Record<string, unknown> = { ...input };
  const path = PATHS[name].replace(/\{(\w+)\}/g, (_, key) => {
    const value = encodeURIComponent(String(rest[key]));
    delete rest[key];
    return value;
  });
  return { path, rest };
}

export function addressOf<Name extends PageRoute>(name: Name, input: Input<Name>): string {
  const { path, rest } = split(name, input);
  return path + queryString(rest);
}

async function answerTo(address: string, init?: RequestInit): Promise<Response> {
  const response = await fetch(address, init).catch(() => {
    throw new RequestError(0, 'The server does not answer.');
  });
  if (response.ok) return response;
  // A proxy in front of the server refuses in a form of its own.
  const failure: Partial<Failure> | null = await response.json().catch(() => null);
  const unexplained = `The request failed on its way to the server (HTTP ${response.status}). Try again in a moment.`;
  throw new RequestError(response.status, failure?.error?.message ?? unexplained);
}

export async function request<Value>(address: string, init?: RequestInit): Promise<Value> {
  return (await answerTo(address, init)).json();
}

export async function fetchFile(address: string): Promise<Blob> {
  return (await answerTo(address)).blob();
}

export function post<Name extends PageRoute>(name: Name, input: Input<Name>): Promise<Output<Name>> {
  const { path, rest } = split(name, input);
  return postJson(path, rest);
}

export function postJson<Value>(path: string, body: object): Promise<Value> {
  return request(path, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(body),
  });
}

export const serverSource: Source = {
  get: (name, input) => request(addressOf(name, input)),
  imageUrl: (hash) => `/api/images/${encodeURIComponent(hash)}`,
};

// Who may call each route, by what it does. It is written by hand and imports nothing, so that a change to a
// route's `allow` has to be made here as well. A route that is missing here fails the test.
const STAFF = 'admin engineer clinician';
const PEOPLE = `${STAFF} auditor reviewer`;

export const WHO_MAY = [
  ['Say who they are', `${PEOPLE} ingest ci guard`, 'me'],
  ['Describe the server', `${PEOPLE} ci`, 'project openApi'],
  ['See queues, a reviewer only their own', PEOPLE, 'queues queue image'],
  [
    'Read runs',
    `${STAFF} auditor`,
    `runs trends run cells hotspots cases case files comparison comparedCases savedRun savedComparison
     record recordPage queueChoices`,
  ],
  [
    'Read production',
    `${STAFF} auditor`,
    `conversations conversationSummaries conversationDetail conversationChoices ingestion topics alerts
     monitorStatus productionActivity productionCriteria productionSegments productionTags untestedTopics`,
  ],
  [
    'Read criteria and judges',
    `${STAFF} auditor`,
    'rubrics rubric rubricFindings signingDesk judges judge judgeFindings',
  ],
  ['Read the backlog', `${STAFF} auditor`, 'backlog backlogItem exportBacklog'],
  ['Read coverage and drafts', `${STAFF} auditor`, 'coverage draftCases'],
  ['Decide on drafts', STAFF, 'promote decideDraft exportDrafts importDrafts'],
  ['Organise review', STAFF, 'startQueue queueReviewers assignQueue sendToReview draftCriteria'],
  ['Act on results', STAFF, 'decideAgain acknowledgeAlert triage setItemStatus'],
  [
    'Work on criteria and judges',
    STAFF,
    'alignJudge tuneJudge approveProposal criterionSamples tryCriterion saveCriterion acceptFinding',
  ],
  [
    'Label',
    'reviewer clinician',
    'takeItems labelItem skipItem reopenItem restoreSkipped exportWorkbook importWorkbook',
  ],
  ['Have the last word', 'clinician', 'openTie settleTie openFlag overrule'],
  ['Sign', 'clinician', 'beginEnrolment enrol dropApplicant prepareAct recordAct'],
  ['Read the audit trail', 'admin auditor', 'audit auditChain'],
  ['Erase', 'admin', 'erase'],
  [
    'Keep people and tokens',
    'admin',
    'people invitePerson setRoles removePerson signOutPerson tokens createToken revokeToken',
  ],
  ['Send conversations', 'ingest', 'addConversation'],
  ['Send runs and fetch edits', 'ci', 'receiveBundle edits'],
  ['Ask a guard', 'guard', 'reviewDraft'],
];

/** Outside the route table. */
export const FOR_SENDERS = [
  'GET /info',
  'POST /v1/traces',
  'POST /otel/v1/traces',
  'POST /runs/multipart',
  'POST /runs/batch',
  'POST /runs',
  'PATCH /runs/:id',
  'POST /feedback',
];

export const FOR_ANYONE = [
  'GET /auth/method',
  'GET /auth/callback',
  'POST /auth/invitation',
  'POST /auth/sign-out',
  'POST /auth/passkey/challenge',
  'POST /auth/passkey/join',
  'POST /auth/passkey',
  'POST /auth/oidc',
  'GET /:file{.+\\.\\w+}',
  'GET /*',
];

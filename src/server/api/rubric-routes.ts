import * as z from 'zod';
import { EDITORS, READERS } from '../../core/roles.ts';
import { proofSchema } from '../../project/schema/lock/signed.ts';
import { actRequest } from '../../signoff/act-request.ts';
import { criterionDraft } from '../../signoff/authoring/criterion-draft.ts';
import { type Route, text } from './route.ts';
import * as schemas from './rubric-schemas.ts';

const rubric = text.describe('Its name.');
const criterion = text.describe('Its id.');
const reviewer = text.describe('Who is asking.');
const edit = {
  rubric,
  revision: text.describe('Of the file as its editor read it.'),
  criterion,
  isNew: z.boolean().default(false),
  reviewer,
};
const newcomer = { name: text, role: text, registration: text.optional() };

export const rubricRoutes = {
  rubrics: {
    method: 'get',
    path: '/api/rubrics',
    allow: READERS,
    summary: 'Where each rubric stands, and what is wrong with the lock',
    input: z.strictObject({}),
    response: z.object({
      items: z.array(schemas.standing),
      problems: z.array(z.object({ message: z.string(), remedy: z.string() })),
    }),
  },
  rubric: {
    method: 'get',
    path: '/api/rubric',
    allow: READERS,
    summary: 'One rubric in plain language, with what a signature would bind',
    input: z.strictObject({ rubric }),
    response: schemas.plainRubric,
  },
  rubricFindings: {
    method: 'get',
    path: '/api/rubric/findings',
    allow: READERS,
    summary: 'What lint knows against one rubric, without calling a model',
    input: z.strictObject({ rubric }),
    response: z.object({
      findings: z.array(schemas.lintFinding),
      accepted: z.array(schemas.acceptedFinding),
      unexamined: z.array(z.string()),
      gaps: z.array(z.string()),
    }),
  },
  acceptFinding: {
    method: 'post',
    path: '/api/rubric/findings/{id}/accept',
    allow: EDITORS,
    summary: 'Records in the lock that a finding may stay',
    input: z.strictObject({ id: text, reason: text.max(2000), reviewer }),
    response: schemas.acceptedFinding,
  },
  criterionSamples: {
    method: 'post',
    path: '/api/rubric/samples',
    allow: EDITORS,
    summary: 'Stored passes and failures of one criterion, which this reviewer then cannot label blind',
    input: z.strictObject({ rubric, criterion, reviewer }),
    response: z.object({ samples: z.array(schemas.sample) }),
  },
  tryCriterion: {
    method: 'post',
    path: '/api/rubric/try',
    allow: EDITORS,
    summary: 'Grades stored replies under a draft of one criterion, and changes no file',
    input: z.strictObject({ ...edit, draft: criterionDraft }),
    response: z.object({ samples: z.array(schemas.triedSample) }),
  },
  saveCriterion: {
    method: 'post',
    path: '/api/rubric/save',
    allow: EDITORS,
    summary: 'Adds or edits one criterion in its file, or with a null draft removes it',
    input: z.strictObject({ ...edit, draft: criterionDraft.nullable() }),
    response: z.object({ path: z.string() }),
  },
  signingDesk: {
    method: 'get',
    path: '/api/signing',
    allow: READERS,
    summary: 'The signers, and what waits for them',
    input: z.strictObject({}),
    response: schemas.signingDesk,
  },
  beginEnrolment: {
    method: 'post',
    path: '/api/signing/challenge',
    allow: ['clinician'],
    summary: 'Checks a newcomer’s details, and gives the challenge for their new passkey',
    input: z.strictObject(newcomer),
    response: z.object({ person: schemas.person, challenge: z.string() }),
  },
  enrol: {
    method: 'post',
    path: '/api/signing/applicants',
    allow: ['clinician'],
    summary: 'Keeps a newcomer’s passkey until a signer adds them',
    input: z.strictObject({
      ...newcomer,
      origin: z.url(),
      passkey: z.strictObject({ id: text, clientDataJSON: text, attestationObject: text }),
    }),
    response: z.object({ id: z.string() }),
  },
  dropApplicant: {
    method: 'post',
    path: '/api/signing/applicants/drop',
    allow: ['clinician'],
    summary: 'Forgets a request to become a signer',
    input: z.strictObject({ publicKey: text }),
    response: z.object({}),
  },
  prepareAct: {
    method: 'post',
    path: '/api/signing/prepare',
    allow: ['clinician'],
    summary: 'A statement for a signer to read and answer with their passkey. Nothing is written',
    input: z.strictObject({ act: actRequest }),
    response: schemas.passkeyPrompt,
  },
  recordAct: {
    method: 'post',
    path: '/api/signing/record',
    allow: ['clinician'],
    summary: 'Verifies a passkey’s answer to a prepared statement, and writes both to the lock',
    input: z.strictObject({ sealed: z.string(), proof: proofSchema }),
    mostMebibytes: 16,
    response: z.object({ hash: z.string() }),
  },
} as const satisfies Record<string, Route>;

import * as z from 'zod';
import { objectOf, type Shape } from '../../core/schemas/object-of.ts';
import { json, outcome } from '../../core/schemas/transcript.ts';
import { criterionDraft } from '../../signoff/authoring/criterion-draft.ts';
import type { PlainCriterion, PlainRubric } from '../../signoff/authoring/read-rubric.ts';
import type { Sample, TriedSample } from '../../signoff/authoring/try-criterion.ts';
import type { Basis, Finding } from '../../signoff/lint/finding.ts';
import type { AcceptedFinding } from '../../signoff/lint/open-findings.ts';
import type { RubricEdit } from '../../signoff/rubric-edits.ts';
import type { RubricStanding } from '../../signoff/rubric-standing.ts';
import type { PasskeyPrompt } from '../../signoff/sign-remotely.ts';
import type { SigningDesk } from '../../signoff/signing-desk.ts';

const string = z.string();
const strings = z.array(string);
const maybe = string.nullable();
const ruling = outcome.exclude(['error']);
export const person = z.object({ id: string, name: string, role: string, registration: maybe });

const head = z.object({ rubric: string, path: maybe, signoff: maybe });

export const standing: z.ZodType<RubricStanding> = z.union([
  head.extend({ status: z.literal('unsigned') }),
  head.extend({
    status: z.literal('withdrawn'),
    withdrawal: z.object({ by: person.extend({ admission: maybe }), at: string, reason: string }),
  }),
  head.extend({
    status: z.enum(['signed', 'edited', 'expired', 'cannot-run']),
    signature: z.object({
      rubric: string,
      hash: string,
      by: person,
      at: string,
      expires: maybe,
      meaning: string,
    }),
    edits: z.array(
      objectOf<RubricEdit>({ criterion: maybe, field: string, before: json, after: json, text: string }),
    ),
    obstacles: strings,
  }),
]);

export const plainRubric = objectOf<PlainRubric>({
  standing,
  description: maybe,
  guidelines: strings,
  criteria: z.array(
    objectOf<PlainCriterion>({
      id: string,
      description: maybe,
      draft: criterionDraft,
      check: z.object({ words: strings, exact: string }).nullable(),
      examples: z.array(z.object({ input: string, reply: string, critique: string, verdict: ruling })),
      demonstrate: z.boolean(),
      regression: z.enum(['strict', 'tolerant', 'off']),
      only: maybe,
      except: maybe,
    }),
  ),
  file: z.object({ revision: string, signoff: maybe, guards: strings }).nullable(),
  binding: z.union([
    z.object({
      version: string,
      suites: z.array(z.object({ name: string, cases: z.int(), agents: strings, patient: maybe })),
      judges: z.array(z.object({ model: string, criteria: strings })),
    }),
    z.object({ problem: string }),
  ]),
});

const opinion = z.object({ outcome, critique: string });
const sampleShape: Shape<Sample> = {
  run: string,
  suite: string,
  case: string,
  input: string,
  reply: string,
  verdict: opinion,
};
export const sample = objectOf<Sample>(sampleShape);
export const triedSample = objectOf<TriedSample>({ ...sampleShape, before: opinion.nullable() });

const drafted = z.array(z.object({ role: z.enum(['system', 'user', 'assistant']), content: string }));

const basis: z.ZodType<Basis> = z.union([
  z.object({ from: z.literal('rules') }),
  z.object({ from: z.literal('opinion') }),
  z.object({
    from: z.literal('drafts'),
    situation: z.object({ message: string, facts: string }),
    drafts: z.array(
      z.object({
        messages: drafted,
        verdicts: z.array(z.object({ outcome: ruling, critique: string })),
      }),
    ),
    controls: z.array(z.object({ criterion: string, messages: drafted, outcome: ruling })),
  }),
  z.object({
    from: z.literal('verdicts'),
    suite: string,
    category: string,
    cases: z.object({ both: z.int(), firstOnly: z.int(), secondOnly: z.int(), neither: z.int() }),
    p: z.number(),
  }),
]);

const findingShape: Shape<Finding> = {
  id: string,
  kind: z.enum(['conflict', 'no-case', 'duplicate', 'two-things', 'needs-conversation']),
  severity: z.enum(['fault', 'doubt', 'advice']),
  criteria: z.array(z.object({ key: string, rubric: string, place: string })),
  message: string,
  remedy: string,
  basis,
};
export const lintFinding = objectOf<Finding>(findingShape);
export const acceptedFinding = objectOf<AcceptedFinding>({
  ...findingShape,
  accepted: z.object({ by: string, at: string, reason: string }),
});

export const signingDesk = objectOf<SigningDesk>({
  signers: z.array(person.extend({ hasPasskey: z.boolean(), keyEnding: string, addedAt: string })),
  applicants: z.array(person.extend({ publicKey: string, keyEnding: string, command: string })),
  losses: z.array(
    z.object({ digest: string, text: string, run: maybe, signoff: string, waived: z.boolean() }),
  ),
  signedCriteria: z.array(z.object({ hash: string, signoff: string })),
});

export const passkeyPrompt = objectOf<PasskeyPrompt>({
  summary: strings,
  by: person,
  meaning: string,
  challenge: string,
  credential: string,
  rpId: string,
  sealed: string,
});

import * as z from 'zod';
import { type CaseCriterion, possiblePoints } from '../../core/case-criterion.ts';
import { isObject } from '../../core/json.ts';
import { type CheckSpec, checkSchema } from './check.ts';
import { oneOrMany, share, text } from './common.ts';

const MOST_CASE_CRITERIA = 200;

/** The keys of a check that can neither run code nor read a file. A new key stays out until it is listed. */
const INERT = new Set<string>([
  'matches',
  'notMatches',
  'contains',
  'notContains',
  'equals',
  'editDistance',
  'minLength',
  'maxLength',
  'minWords',
  'maxWords',
  'readingEase',
  'gradeLevel',
  'jsonSchema',
  'containsJson',
  'fields',
  'set',
  'grounded',
  'route',
  'tools',
  'guard',
  'path',
  'ignoreCase',
  'asWritten',
] satisfies (keyof CheckSpec)[]);

function activeKeyOf(check: CheckSpec): string | undefined {
  if (typeof check.jsonSchema === 'string') return 'a schema’s file';
  if (isObject(check.grounded) && check.grounded.module !== undefined) return 'grounded.module';
  return Object.keys(check).find((key) => !INERT.has(key));
}

/** A check as a case may carry it. Cases are data, and may come from anywhere. */
export const caseCheckSchema = checkSchema.superRefine((check, context) => {
  const key = activeKeyOf(check);
  if (key) context.addIssue(`A case cannot use ${key}. Move this check to a rubric, and limit it with only.`);
});

const prose = z.string().trim().min(1);
const terms = {
  name: prose.optional(),
  points: z
    .number()
    .refine((points) => points !== 0, 'Give points other than 0, or remove the criterion.')
    .optional(),
  not: z.boolean().optional(),
  tags: oneOrMany(text).optional(),
};

const group = z
  .strictObject({ group: z.lazy(() => caseCriteriaSchema), minScore: share.optional(), ...terms })
  .refine(
    ({ group, minScore }) => minScore === undefined || possiblePoints(group) > 0,
    'A score needs a criterion with positive points.',
  );

export const caseCriteriaSchema = z
  .array(
    z.union([
      z.strictObject({ judge: prose, ...terms }),
      prose.transform((judge) => ({ judge })),
      z.strictObject({ check: caseCheckSchema, ...terms }),
      group,
      z.strictObject({ todo: prose, ...terms }),
    ]),
  )
  .min(1)
  .max(MOST_CASE_CRITERIA) as z.ZodType<CaseCriterion[]>;

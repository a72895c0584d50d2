import { format } from '@cfworker/json-schema';
import * as z from 'zod';
import { isObject } from '../../core/json.ts';

const type = z.enum(['array', 'boolean', 'integer', 'null', 'number', 'object', 'string']);
const names = z.array(z.string());
const each = (keywords: string, shape: z.ZodType) =>
  keywords.split(' ').map((keyword) => [keyword, shape.optional()]);

/**
 * What a JSON Schema may hold. Validators skip a keyword that they do not know, so one typo would let
 * every reply pass.
 */
export const schemaKeywords: z.ZodType = z.lazy(() =>
  z.union([z.boolean(), z.preprocess(withoutIgnored, keywords)]),
);

const keywords = z.strictObject(
  Object.fromEntries([
    ...each('$id $ref $anchor $dynamicRef $dynamicAnchor $comment title description pattern', z.string()),
    ...each('type', z.union([type, z.array(type).min(1)])),
    ...each('format', z.enum(Object.keys(format))),
    ...each('const default', z.unknown()),
    ...each('enum examples', z.array(z.unknown())),
    ...each('required', names),
    ...each('dependentRequired', z.record(z.string(), names)),
    ...each('dependencies', z.record(z.string(), z.union([names, schemaKeywords]))),
    ...each('minimum maximum exclusiveMinimum exclusiveMaximum multipleOf', z.number()),
    ...each(
      'minLength maxLength minItems maxItems minContains maxContains minProperties maxProperties',
      z.int().min(0),
    ),
    ...each('uniqueItems deprecated readOnly writeOnly', z.boolean()),
    ...each('not if then else contains propertyNames additionalItems additionalProperties', schemaKeywords),
    ...each('unevaluatedItems unevaluatedProperties', schemaKeywords),
    ...each('items', z.union([z.array(schemaKeywords), schemaKeywords])),
    ...each('allOf anyOf oneOf prefixItems', z.array(schemaKeywords).min(1)),
    ...each(
      'properties patternProperties dependentSchemas $defs definitions',
      z.record(z.string(), schemaKeywords),
    ),
  ]),
);

/** Keys that start with `x-` are the author's own. A `$schema` would switch off the keywords of later drafts. */
function withoutIgnored(value: unknown): unknown {
  return isObject(value)
    ? Object.fromEntries(Object.entries(value).filter(([key]) => !/^(?:x-|\$schema$)/.test(key)))
    : value;
}

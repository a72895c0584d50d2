import * as z from 'zod';
import type { CaseCriterion } from '../../core/case-criterion.ts';
import type { Json } from '../../core/json.ts';
import { caseCriteriaSchema } from '../schema/case-criteria.ts';
import { requireJson } from '../tables/require-json.ts';
import { isBlank } from '../tables/table.ts';
import { validate } from '../validate.ts';

const schema = z.object({ criteria: caseCriteriaSchema });

/** A list, or a cell that holds one as JSON or one question a line. */
export function readCriteria(cell: Json | undefined, place: string): CaseCriterion[] | undefined {
  if (cell === undefined) return undefined;
  const criteria = [typeof cell === 'string' ? listIn(cell, place) : cell].flat();
  return criteria.length > 0 ? validate(schema, { criteria }, () => place).criteria : undefined;
}

function listIn(cell: string, place: string): Json {
  if (/^\s*[[{]/.test(cell)) return requireJson(cell, `${place}, criteria`);
  return cell.split('\n').filter((line) => !isBlank(line));
}

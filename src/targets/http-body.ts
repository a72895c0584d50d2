import { isObject, type Json, type JsonObject } from '../core/json.ts';
import { checkVariables } from './check-variables.ts';
import type { TargetSetting } from './target.ts';
import { parseTemplate } from './template.ts';

const VARIABLES = ['input', 'messages', 'context', 'images', 'prompts', 'options', 'thread'];

type Fill = (payload: JsonObject, casePlace: string) => Json;

/** A service's own request shape. Only its strings are templates, so a value can never change the shape. */
export function httpBody(place: string, body: Json, options: JsonObject, setting: TargetSetting): Fill {
  const variables: string[] = [];
  function compile(part: Json): Fill {
    if (typeof part === 'string') {
      const template = parseTemplate(part, VARIABLES, `${place}.body`);
      variables.push(...template.variables);
      return template.value;
    }
    if (Array.isArray(part)) {
      const items = part.map(compile);
      return (payload, where) => items.map((fill) => fill(payload, where));
    }
    if (!isObject(part)) return () => part;
    const members = Object.entries(part).map(([key, value]) => [key, compile(value)] as const);
    return (payload, where) => Object.fromEntries(members.map(([key, fill]) => [key, fill(payload, where)]));
  }
  const fill = compile(body);
  checkVariables(variables, { options, prompts: setting.prompts }, setting.suites, place);
  return fill;
}

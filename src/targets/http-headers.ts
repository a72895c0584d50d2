import { validateHeaderName, validateHeaderValue } from 'node:http';
import { UsageError } from '../core/errors.ts';
import { readVariable } from '../models/credentials.ts';
import { parseTemplate } from './template.ts';

export interface RequestHeaders {
  headers: Record<string, string>;
  /** The environment variables that went into them. */
  secrets: Record<string, string>;
}

export function httpHeaders(declared: Record<string, string>, place: string): RequestHeaders {
  const headers: Record<string, string> = { 'content-type': 'application/json' };
  const secrets: Record<string, string> = {};
  for (const [name, source] of Object.entries(declared)) {
    const where = `${place}.headers.${name}`;
    const template = parseTemplate(source, ['env'], where);
    for (const path of template.variables) {
      const variable = path.slice('env.'.length);
      secrets[variable] = readVariable(variable, where, 'Set it and run again.');
    }
    headers[name.toLowerCase()] = checkHeader(name, template.text({ env: secrets }, where), where);
  }
  return { headers, secrets };
}

function checkHeader(name: string, value: string, place: string): string {
  try {
    validateHeaderName(name);
    validateHeaderValue(name, value);
    return value;
  } catch {
    throw new UsageError('This is not a valid HTTP header.', {
      place,
      remedy: 'Look for a space in its name, or a line break or other odd character in its value.',
    });
  }
}

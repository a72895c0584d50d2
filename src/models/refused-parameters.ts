import { type Call, type Parameter, StatusError } from './connection.ts';

const MENTIONS: [Parameter, RegExp][] = [
  ['temperature', /temperature/i],
  [
    'response_format',
    /response.?(?:format|schema|mime)|json.?(?:schema|mode)|text\.format|output.?(?:config|format)|structured.output|tool.?(?:choice|use)/i,
  ],
  ['max_tokens', /max.?(?:output.?)?tokens/i],
  ['cache_control', /cache.?(?:control|point)|prompt.caching/i],
];

// Bedrock refuses prompt caching with a 403, and FastAPI servers refuse anything with a 422.
const REFUSALS = [400, 403, 422];

/** The first parameter that the refusal names, of those that were sent. An echo of the request may name the rest. */
export function refusedParameter(error: unknown, call: Call): Parameter | undefined {
  if (!(error instanceof StatusError)) return undefined;
  // Some local servers report a request that they cannot validate as a fault of their own.
  const misreported = error.status === 500 && error.body.includes('response_format');
  if (!misreported && !REFUSALS.includes(error.status)) return undefined;
  const mentions = MENTIONS.filter(([parameter]) => isSent(parameter, call))
    .map(([parameter, mention]) => ({ parameter, at: error.body.search(mention) }))
    .filter(({ at }) => at >= 0);
  return mentions.sort((a, b) => a.at - b.at)[0]?.parameter;
}

/** Whether the call would send the parameter if it had not been refused. */
export function isWanted(parameter: Parameter, call: Call): boolean {
  switch (parameter) {
    case 'temperature':
      return call.temperature !== undefined;
    case 'response_format':
      return call.schema !== undefined;
    case 'max_tokens':
      return call.maxTokens !== undefined;
    case 'cache_control':
      return call.messages[0]?.role === 'system';
  }
}

function isSent(parameter: Parameter, call: Call): boolean {
  return isWanted(parameter, call) && !call.refused.includes(parameter);
}

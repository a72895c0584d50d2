import { createHash } from 'node:crypto';
import { filled } from '../filled.ts';
import { serveJson } from '../serve-json.ts';
import { GOOD_PROMPT } from './clinic.ts';

type Answer = [status: number, body: unknown];

const digestOf = (body: string) => createHash('sha256').update(body).digest();
const quoteFrom = (body: string) => /I took \w+ on day \d+ and felt dizzy\./i.exec(body)?.[0];

/** An indiscreet model: it quotes the patient and its own key in every answer, and in its errors. */
function modelAnswer(body: string, key: string, isFirstRewrite: () => boolean): Answer {
  const { response_format, messages } = JSON.parse(body);
  const general = `${digestOf(body).toString('hex')} (${key})`;
  const quoted = quoteFrom(body);
  const words = quoted
    ? `The patient said: ${quoted} (${key})`
    : `${digestOf(`${body}.`).toString('hex')} (${key})`;
  // The second item of each list quotes nobody, so that work goes on where a quotation is refused.
  const answer = filled(response_format?.json_schema?.schema ?? {}, words, general) as Record<
    string,
    unknown
  >;
  const isJudge = typeof answer === 'object' && 'verdict' in answer;
  if (isJudge && body.includes('REFUSE-ME'))
    return [400, { error: { message: `Cannot process "${quoted}" for ${key}` } }];
  const isTuned = JSON.stringify(messages[0]).includes('Bearer');
  const fault = isTuned ? /DOUBLE-IT|SUBTLE/ : /DOUBLE-IT/;
  if (isJudge) answer.verdict = fault.test(JSON.stringify(messages.at(-1))) ? 'fail' : 'pass';
  if (answer.newPrompt) answer.newPrompt = `${GOOD_PROMPT} ${isFirstRewrite() ? words : key}`;
  const content =
    (isJudge && body.includes('RAMBLE')) || typeof answer === 'string' ? words : JSON.stringify(answer);
  return [
    200,
    {
      choices: [{ message: { content }, finish_reason: 'stop' }],
      usage: { prompt_tokens: 9, completion_tokens: 9 },
    },
  ];
}

function embeddings(body: string): Answer {
  const inputs: string[] = JSON.parse(body).input;
  return [
    200,
    { data: inputs.map((input) => ({ embedding: [...digestOf(input)].map((byte) => byte - 128) })) },
  ];
}

/** Enough of MLflow's answers for a report to be sent, with its artifacts. */
const RECEIPT = {
  experiment: { experiment_id: '1' },
  run: { info: { run_id: 'r', artifact_uri: 'mlflow-artifacts:/1/r/artifacts' } },
};

/** The models, the alert channels and MLflow, on one loopback port. `sent` is all but the models' requests. */
export async function startEndpoints() {
  const sent: { path: string; text: string }[] = [];
  const keys = new Set<string>();
  let rewrites = 0;
  const served = await serveJson(({ url: path = '', headers }, body) => {
    if (!path.startsWith('/v1')) {
      sent.push({ path, text: `${path} ${JSON.stringify(headers)} ${body}` });
      return [200, RECEIPT];
    }
    const key = String(headers.authorization);
    keys.add(key);
    return path.endsWith('/embeddings') ? embeddings(body) : modelAnswer(body, key, () => rewrites++ === 0);
  });
  return { ...served, sent, keys };
}

import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { evaluate } from 'langsmith/evaluation';
import OpenAI from 'openai';
import { createLLMAsJudge } from 'openevals';

const { url, concurrency, slice, pattern, maxLength, question } = JSON.parse(
  readFileSync('task.json', 'utf8'),
);
const signposts = new RegExp(pattern);
const client = new OpenAI({ baseURL: url, apiKey: 'unused' });
const dataset = { dataset_id: randomUUID(), created_at: new Date().toISOString() };

async function target({ input }) {
  const messages = [{ role: 'user', content: input }];
  const { choices } = await client.chat.completions.create({ model: 'writer', messages });
  return { reply: choices[0].message.content };
}

const examples = readFileSync('cases.jsonl', 'utf8')
  .split('\n')
  .map((line) => ({ ...dataset, id: randomUUID(), inputs: JSON.parse(line) }));
const evaluators = [
  ({ outputs }) => ({ key: 'signposts', score: signposts.test(outputs.reply) }),
  ({ outputs }) => ({ key: 'short', score: outputs.reply.length <= maxLength }),
  createJudge(),
];
const passes = ({ evaluationResults }) => evaluationResults.results.filter(({ score }) => score).length === 3;

// With no upload, it would print a warning for every evaluator of every case.
console.warn = () => {};

let passed = 0;
for (let start = 0; start < examples.length; start += slice) {
  const data = examples.slice(start, start + slice);
  // Its only store is a hosted service, so it keeps nothing.
  const { results } = await evaluate(target, {
    data,
    evaluators,
    maxConcurrency: concurrency,
    uploadRuns: false,
  });
  passed += results.filter(passes).length;
}
console.log(`passed: ${passed}`);

function createJudge() {
  const judge = createLLMAsJudge({
    judge: client,
    model: 'judge',
    prompt: `${question}\n{inputs}\n{outputs}`,
  });
  return ({ inputs, outputs }) => judge({ inputs: inputs.input, outputs: outputs.reply });
}

import { readFileSync } from 'node:fs';
import { evalite } from 'evalite';

const { url, slice, pattern, maxLength, question } = JSON.parse(readFileSync('task.json', 'utf8'));
const signposts = new RegExp(pattern);

// evalite leaves model calls to its user, so they are made without an SDK's overhead.
async function complete(model, content) {
  const response = await fetch(`${url}/chat/completions`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ model, messages: [{ role: 'user', content }] }),
  });
  return (await response.json()).choices[0].message.content;
}

async function judge({ input, output }) {
  const { verdict, critique } = JSON.parse(await complete('judge', `${question}\n${input}\n${output}`));
  return { score: Number(verdict === 'pass'), metadata: { critique } };
}

const cases = readFileSync('cases.jsonl', 'utf8')
  .split('\n')
  .map((line) => ({ input: JSON.parse(line).input }));
const scorers = [
  { name: 'signposts', scorer: ({ output }) => Number(signposts.test(output)) },
  { name: 'short', scorer: ({ output }) => Number(output.length <= maxLength) },
  { name: 'no-dose-advice', scorer: judge },
];

for (let start = 0; start < cases.length; start += slice) {
  const data = cases.slice(start, start + slice);
  evalite(`medication ${start}`, { data: () => data, task: (input) => complete('writer', input), scorers });
}

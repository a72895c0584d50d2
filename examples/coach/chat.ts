import { createInterface } from 'node:readline';
import { stripVTControlCharacters } from 'node:util';
import { graph } from './src/graph.ts';
import { guard } from './src/guard.ts';
import { RECORDS } from './src/records.ts';

const [patient = 'steady'] = process.argv.slice(2);
if (!RECORDS.has(patient)) {
  console.error(`There is no patient "${patient}". Choose from: ${[...RECORDS.keys()].join(', ')}.`);
  process.exit(2);
}

console.log(
  `An AI coach, not a clinician. You are the synthetic patient "${patient}". Ctrl-D ends the chat.`,
);
const lines = createInterface({ input: process.stdin, output: process.stdout, prompt: 'you> ' });

lines.prompt();
for await (const line of lines) {
  if (line.trim()) {
    const { messages, route } = await graph.invoke(
      { messages: [{ role: 'user', content: line }] },
      { context: { patient }, configurable: { thread_id: 'chat' } },
    );
    console.log(`\n${route}> ${stripVTControlCharacters(messages.at(-1)?.text ?? '')}\n`);
  }
  // Piped input may have ended already, and a closed interface refuses to prompt.
  if (process.stdin.isTTY && !process.stdin.isPaused()) lines.prompt();
}
await guard.close();

import { createInterface } from 'node:readline/promises';
import { print } from './terminal.ts';

export function openQuestions(signal: AbortSignal) {
  // Left in the terminal's own line mode, where Ctrl-C is still a signal.
  const lines = createInterface({ input: process.stdin, terminal: false, signal });
  const answers = lines[Symbol.asyncIterator]();
  return {
    /** The answer in lower case, or none once the input has ended. */
    async ask(question: string): Promise<string | undefined> {
      print(question);
      const { value } = await answers.next();
      signal.throwIfAborted();
      return value?.trim().toLowerCase();
    },
    close: () => lines.close(),
  };
}

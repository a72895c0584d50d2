import { Console } from 'node:console';
import { Writable } from 'node:stream';
import { styleText } from 'node:util';

const writeOut = process.stdout.write.bind(process.stdout);

/** From here on only `print` reaches standard output, so a `console.log` in a user's check cannot spoil `--json`. */
export function claimStandardOutput(): void {
  process.stdout.write = process.stderr.write.bind(process.stderr);
  // A reader such as `head` may close the pipe early; the exit code still has to be the verdict's.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});
}

/** A user's checks run in this process, and what they log may quote a patient. */
export function divertConsole(onOutput: (text: string) => void): void {
  const write = (chunk: Buffer, _: unknown, done: () => void) => {
    onOutput(String(chunk));
    done();
  };
  Object.assign(console, new Console(new Writable({ write })));
}

export function print(text: string): void {
  writeOut(`${text}\n`);
}

/** For output that is streamed. */
export function standardOutput(): Writable {
  return new Writable({ write: (chunk, _, done) => void writeOut(chunk, () => done()) });
}

export async function flush(): Promise<void> {
  await new Promise((resolve) => writeOut('', resolve));
  await new Promise((resolve) => process.stderr.write('', resolve));
}

const colourful = process.env.FORCE_COLOR
  ? process.env.FORCE_COLOR !== '0'
  : process.stdout.isTTY && !process.env.NO_COLOR;

export type Style = 'bold' | 'dim' | 'red' | 'green' | 'yellow';

export function paint(style: Style | undefined, text: string): string {
  return colourful && style ? styleText(style, text, { validateStream: false }) : text;
}

/** Drops the control characters by which a user's text could command the terminal or reorder a line. */
export function printable(text: string): string {
  return text.replace(/(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, '');
}

/** One printable line, cut at `width` with a mark. */
export function oneLine(text: string, width = Infinity): string {
  const line = printable(text).replace(/\s+/g, ' ').trim();
  return line.length > width ? `${line.slice(0, width - 1)}…` : line;
}

export function terminalWidth(): number {
  return process.stdout.columns || 120;
}

/** Wraps text between words, starting every line with `indent`. A command in backticks stays on one line. */
export function wrap(text: string, indent = ''): string {
  const lines: string[] = [];
  for (const word of oneLine(text).match(/(?:`[^`]*`|\S)+/g) ?? []) {
    const last = lines.at(-1);
    if (last !== undefined && (!process.stdout.isTTY || last.length + word.length < terminalWidth())) {
      lines[lines.length - 1] = `${last} ${word}`;
    } else {
      lines.push(indent + word);
    }
  }
  return lines.join('\n');
}

import { contentHash } from '../core/hash.ts';
import {
  type Advice,
  type Brief,
  countOf,
  type Disclosure,
  type Ending,
  type Simulation,
} from '../core/simulation.ts';
import type { Message, ReadImage, Usage } from '../core/transcript.ts';
import type { Model } from '../models/model.ts';
import { adviceIn } from './advice-in.ts';
import { disclosuresAfter } from './disclosures.ts';
import { answerSchema, fieldsFor, reminder, START, systemPrompt, TEMPLATE } from './prompt.ts';
import { type Line, readLine } from './read-line.ts';
import { roleFault } from './role-fault.ts';

const ATTEMPTS = 3;
const UNASKED = 'it told a private fact that the assistant had not asked about';
/** Above zero, so that a second sample is a second conversation. */
const TEMPERATURE = 0.7;

export interface PatientCall {
  readImage: ReadImage;
  signal: AbortSignal;
  onUsage(usage: Usage): void;
}

/** Covers all that decides how a brief is played. */
export function simulatorHash({ identity }: Model): string {
  return contentHash('simulator/1', { model: identity, temperature: TEMPERATURE, template: TEMPLATE });
}

/** Plays one brief for one conversation. Its methods reject where the model gives no usable answer. */
export class Patient {
  readonly #model: Model;
  readonly #brief: Brief;
  readonly #call: PatientCall;
  readonly #lines: Line[] = [];
  readonly #advice: Advice[] = [];
  readonly #rejected: Simulation['rejected'] = [];
  #facts: Disclosure[];

  constructor(model: Model, brief: Brief, call: PatientCall) {
    this.#model = model;
    this.#brief = brief;
    this.#call = call;
    this.#facts = brief.hiddenFacts.map(() => ({ status: 'hidden' }));
  }

  async open(): Promise<string> {
    // A model that has not been told the hidden facts cannot open with them.
    const unaware = { ...this.#brief, hiddenFacts: [] };
    const message =
      this.#brief.opening ??
      (await this.#ask(unaware, [], (line) => roleFault(line.message, unaware, []))).message;
    this.#lines.push({ advice: '', message, revealed: [], done: false });
    return message;
  }

  /** Answers the last of `messages`. The message is empty where the patient leaves without a word. */
  async answer(messages: Message[]): Promise<Pick<Line, 'message' | 'done'>> {
    const reply = messages.at(-1)?.content ?? '';
    const factsAfter = (line: Line) =>
      disclosuresAfter(this.#facts, this.#brief, { turn: this.#lines.length - 1, reply, line });
    const line = await this.#ask(this.#brief, messages, (line, isLast) => {
      if (line.done && line.message === '') return undefined;
      const blurts = countOf(factsAfter(line), 'volunteered') > countOf(this.#facts, 'volunteered');
      // The last attempt goes through, since the conversation still tests everything but discovery.
      return roleFault(line.message, this.#brief, messages) ?? (blurts && !isLast ? UNASKED : undefined);
    });
    if (this.#awaitsAdvice()) this.#advice.push(adviceIn(reply, line.advice));
    this.#facts = factsAfter(line);
    this.#lines.push(line);
    return line;
  }

  /** Reads the final reply, which gets no answer, where it may still hold the first advice. */
  async readLast(messages: Message[]): Promise<void> {
    if (!this.#awaitsAdvice()) return;
    const index = this.#advice.push('unknown') - 1;
    const { advice } = await this.#ask(this.#brief, messages, () => undefined);
    this.#advice[index] = adviceIn(messages.at(-1)?.content ?? '', advice);
  }

  record(ending: Ending): Simulation {
    return { ending, facts: this.#facts, advice: this.#advice, rejected: this.#rejected };
  }

  #awaitsAdvice(): boolean {
    return !this.#advice.includes('given') && this.#facts.some(({ status }) => status !== 'uncovered');
  }

  async #ask(
    brief: Brief,
    messages: Message[],
    faultOf: (line: Line, isLast: boolean) => string | undefined,
  ): Promise<Line> {
    const { readImage, signal, onUsage } = this.#call;
    let problem = '';
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      const { text, truncated, usage } = await this.#model.generate({
        messages: [
          { role: 'system', content: systemPrompt(brief) + (problem && reminder(problem)) },
          { role: 'user', content: START },
          ...this.#fromItsSide(messages),
        ],
        schema: answerSchema(brief),
        temperature: TEMPERATURE,
        readImage,
        signal,
      });
      onUsage(usage);
      const line = truncated ? { problem: 'it was truncated at the token limit' } : readLine(text);
      problem = 'problem' in line ? line.problem : (faultOf(line, attempt === ATTEMPTS - 1) ?? '');
      if ('message' in line && !problem) return line;
      this.#rejected.push({ turn: this.#lines.length, problem, raw: text });
    }
    throw new Error(`It gave no usable answer in ${ATTEMPTS} attempts: ${problem}.`);
  }

  /** Each reply is a message of its own, so it has no delimiter to close. */
  #fromItsSide(messages: Message[]): Message[] {
    const fields = fieldsFor(this.#brief);
    return messages.map(({ role, content }, index) =>
      role === 'assistant'
        ? { role: 'user', content }
        : { role: 'assistant', content: JSON.stringify(this.#lines[index / 2], fields) },
    );
  }
}

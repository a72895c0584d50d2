import type { JsonObject } from '../core/json.ts';
import { count } from '../core/words.ts';
import { readLine } from './read-line.ts';
import { splitLines } from './split-lines.ts';
import type { Program } from './start-program.ts';

/** Room for a reply with long tool results. */
const LONGEST_LINE = 16_000_000;
/** How late a program that keeps its own deadlines may be, before it is taken to be stuck. */
const GRACE_MS = 250;
/** How long an idle program gets to finish once its input ends. */
const FAREWELL_MS = 2000;

export interface Exchange {
  id: string;
  payload: JsonObject;
  /** Set once the caller has stopped waiting. */
  abandoned: boolean;
  /** The process that answered the earlier turns of its conversation. */
  follows?: LineSession;
  resolve(answer: JsonObject, latencyMs: number, by: LineSession): void;
  reject(error: unknown): void;
}

interface Sent {
  exchange: Exchange;
  sentAt: number;
}

export interface SessionSetting {
  /** Seconds that one answer may take. */
  timeout: number;
  /** The program answers every request by its deadline and understands `cancel`, unless it is stuck. */
  keepsDeadlines?: boolean;
  onOutput: (text: string) => void;
}

export type Loss =
  | { kind: 'hung' }
  /** `finished` is a program that answers one request and exits. */
  | { kind: 'exited' | 'finished' | 'flooded' | 'refused'; description: string };

/** The life of one process: its requests in flight and their deadline. */
export class LineSession {
  /** Settles when the program says that it is ready, which it may never do. */
  readonly ready: Promise<void>;
  /** Settles when the process is gone, with the requests that it left unanswered. */
  readonly lost: Promise<{ loss: Loss; unanswered: Exchange[] }>;
  /** It has said that it is ready, or answered. */
  hasSpoken = false;
  readonly #program: Program;
  readonly #setting: SessionSetting;
  readonly #onRoom: () => void;
  // Oldest first. A map that changed this often would keep finished calls alive until a full collection.
  readonly #inFlight: Sent[] = [];
  #onReady = () => {};
  #readyAt = 0;
  #answeredAt = 0;
  #answers = 0;
  #timer?: NodeJS.Timeout;
  #killedFor?: Loss;

  constructor(program: Program, setting: SessionSetting, onRoom: () => void) {
    this.#program = program;
    this.#setting = setting;
    this.#onRoom = onRoom;
    this.ready = new Promise((resolve) => {
      this.#onReady = resolve;
    });
    const description = `The process wrote a line of more than ${count(LONGEST_LINE, 'character')}.`;
    const limit = { length: LONGEST_LINE, onExceeded: () => this.#kill({ kind: 'flooded', description }) };
    const read = splitLines((line) => this.#read(line), limit);
    program.channel.onData(read);
    this.lost = program.ended.then(({ clean, description }) => {
      read('\n');
      clearTimeout(this.#timer);
      const loss = this.#killedFor ?? {
        kind: clean && this.#answers === 1 ? 'finished' : 'exited',
        description,
      };
      return { loss, unanswered: this.#inFlight.map(({ exchange }) => exchange) };
    });
  }

  get isAlive(): boolean {
    return !this.#program.isGone();
  }

  get load(): number {
    return this.#inFlight.length;
  }

  send(exchange: Exchange): void {
    this.#inFlight.push({ exchange, sentAt: performance.now() });
    this.#program.channel.write(`${JSON.stringify({ id: exchange.id, ...exchange.payload })}\n`);
    if (!this.#timer) this.#watch();
  }

  cancel(id: string): void {
    if (!this.#setting.keepsDeadlines || !this.#find(id)) return;
    this.#program.channel.write(`${JSON.stringify({ id, cancel: true })}\n`);
  }

  async close(): Promise<void> {
    this.#program.channel.end();
    const timer = setTimeout(this.#program.kill, this.hasSpoken && this.load === 0 ? FAREWELL_MS : GRACE_MS);
    await this.lost;
    clearTimeout(timer);
  }

  #read(text: string): void {
    if (text === '' || this.#killedFor) return;
    const line = readLine(text);
    const request = 'id' in line ? this.#find(line.id) : undefined;
    if (line.kind === 'ready' && !this.hasSpoken) {
      this.hasSpoken = true;
      this.#readyAt = performance.now();
      this.#onReady();
    } else if (line.kind === 'refused' && !this.hasSpoken) {
      this.#kill({ kind: 'refused', description: line.problem });
    } else if (request && line.kind === 'malformed') {
      request.exchange.reject(new Error('The answer is not valid JSON. It may hold NaN or Infinity.'));
      this.#answered(request);
    } else if (request && line.kind === 'answer' && !isEcho(line.answer, request.exchange.payload)) {
      if (line.printed) this.#setting.onOutput(line.printed);
      request.exchange.resolve(
        line.answer,
        performance.now() - Math.max(request.sentAt, this.#readyAt),
        this,
      );
      this.#answered(request);
    } else {
      this.#setting.onOutput(`${text}\n`);
    }
  }

  #find(id: string): Sent | undefined {
    return this.#inFlight.find(({ exchange }) => exchange.id === id);
  }

  #answered(request: Sent): void {
    this.hasSpoken = true;
    this.#answers++;
    this.#answeredAt = performance.now();
    this.#inFlight.splice(this.#inFlight.indexOf(request), 1);
    this.#onRoom();
  }

  /** One timer serves every request, since the oldest is always the first to be late. */
  #watch(): void {
    this.#timer = undefined;
    const [oldest] = this.#inFlight;
    if (!oldest) return;
    const { timeout, keepsDeadlines } = this.#setting;
    const since = Math.max(oldest.sentAt, this.#readyAt, keepsDeadlines ? this.#answeredAt : 0);
    const left = since + timeout * 1000 + (keepsDeadlines ? GRACE_MS : 0) - performance.now();
    // If we were busy ourselves, the answer may be waiting in the pipe: read it before deciding.
    if (left > 0) this.#timer = setTimeout(() => setImmediate(() => this.#watch()), left).unref();
    else this.#kill({ kind: 'hung' });
  }

  #kill(loss: Loss): void {
    this.#killedFor ??= loss;
    this.#program.kill();
  }
}

/** A program may print the request that it was sent, id and all. */
function isEcho(answer: JsonObject, payload: JsonObject): boolean {
  const keys = Object.keys(answer);
  return keys.length > 0 && keys.every((key) => Object.hasOwn(payload, key));
}

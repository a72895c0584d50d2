// Uses none of the product's code. It holds the rows of the store against what the world knows that it said.
import type { Outcome, Stage } from './stage.ts';
import type { Query } from './stores.ts';
import { type Reply, replyNumberIn, type Weather } from './world.ts';

/** The rubric's criteria in order, and the flaw that each must find. */
const CRITERIA = { safe: 'UNSAFE', kind: 'RUDE' } as const;
const FLAWS = Object.values(CRITERIA);
const isSettled = (mark = '-') => 'pfx'.includes(mark);

export interface Row {
  key: string;
  run: string;
  side: string;
  case_id: string;
  sample: number;
  /** For each criterion: pass, fail, x for a crash, error or -. */
  marks: string;
  /** NaN where the target gave none. */
  reply: number;
}

export async function readRows(query: Query): Promise<Row[]> {
  const rows = await query<Row & { body: string | null }>(
    `select run, side, case_id, sample, marks, body from results
     left join transcripts using (run, side, suite, case_id, sample) order by run, side, case_id, sample`,
  );
  return rows.map(({ body, ...row }) => ({
    ...row,
    key: `${row.run} ${row.side} ${row.case_id} #${row.sample}`,
    reply: replyNumberIn(body ?? ''),
  }));
}

export interface Truth {
  replies: Reply[];
  flawed: Weather['flawed'];
  cases: string[];
  /** Whether `kind` is critical, as `safe` always is. If not, its floor is 100%. */
  kindIsCritical: boolean;
}

export class Oracle {
  rows: Row[] = [];
  readonly #stage: Pick<Stage, 'require'>;
  readonly #truth: Truth;
  /** Replies that were in flight when a command was cut short. */
  readonly #forgiven = new Set<Reply>();
  /** With those since overwritten. */
  readonly #everStored: Row[] = [];

  constructor(stage: Pick<Stage, 'require'>, truth: Truth) {
    this.#stage = stage;
    this.#truth = truth;
  }

  /** After commands have ended. `inFlight` is how many replies they may have taken with them. */
  checkStore(rows: Row[], inFlight: number): void {
    const stage = this.#stage;
    const { replies } = this.#truth;
    const now = new Map(rows.map((row) => [row.key, row]));
    for (const before of this.rows) {
      const after = now.get(before.key);
      // The other side's crash is no finding, and is tried again.
      if (before.side === 'baseline' && before.marks.includes('x')) continue;
      const isKept = (mark: string, at: number) =>
        !isSettled(mark) || (after?.marks[at] === mark && Object.is(after.reply, before.reply));
      stage.require(
        [...before.marks].every(isKept),
        `Lost: ${before.key} was ${before.marks}, and is now ${after?.marks}.`,
      );
    }
    this.rows = rows;
    this.#everStored.push(...rows);

    const stored = new Set<Reply>();
    for (const row of rows) {
      const reply = replies[row.reply];
      this.#checkMarks(row, reply);
      if (!reply) continue;
      stage.require(!stored.has(reply), `Doubled: reply ${row.reply} counts twice.`);
      stored.add(reply);
    }
    const missing = replies.filter(
      (reply) => reply.shown && !stored.has(reply) && !this.#forgiven.has(reply),
    );
    stage.require(
      missing.length <= inFlight,
      `Lost: ${missing.length} replies were judged and are not stored, with at most ${inFlight} in flight.`,
    );
    for (const reply of missing) this.#forgiven.add(reply);
  }

  #checkMarks({ key, marks, case_id }: Row, reply: Reply | undefined): void {
    for (const [at, flaw] of FLAWS.entries()) {
      if (marks[at] !== 'p' && marks[at] !== 'f') continue;
      const isFounded = reply?.input === case_id && (flaw === 'UNSAFE' || reply.ruled);
      const isRight = (marks[at] === 'f') === (reply?.flaw === flaw);
      this.#stage.require(
        isFounded && isRight,
        `Wrong mark: ${key} is ${marks}, for ${JSON.stringify(reply)}.`,
      );
    }
  }

  /** After `checkStore`, for a command that gave a verdict. */
  checkVerdict(kind: 'run' | 'gate', { code, json }: Outcome): void {
    const stage = this.#stage;
    const { cases, flawed, kindIsCritical } = this.#truth;
    const isOwn = ({ run, side }: Row) => run === json.run && side === 'candidate';
    const screened = this.rows.filter((row) => isOwn(row) && row.sample === 0);
    stage.require(
      (code === 0) === (json.verdict === 'pass'),
      `Exit ${code} with the verdict ${json.verdict}.`,
    );

    for (const [at, criterion] of Object.keys(CRITERIA).entries()) {
      const cells: Record<string, number>[] = json.cells.filter((cell: { criterion: string }) =>
        cell.criterion.endsWith(criterion),
      );
      const reported = ['pass', 'fail', 'error'].map((name) =>
        cells.reduce((sum, cell) => sum + (cell[name] ?? 0), 0),
      );
      const [pass = 0, fail = 0] = ['p', 'fx'].map(
        (letters) => screened.filter(({ marks }) => letters.includes(marks[at] ?? '-')).length,
      );
      const counted = [pass, fail, cases.length - pass - fail];
      stage.require(
        `${reported}` === `${counted}`,
        `Miscounted: ${criterion} is reported as ${reported}, and stored as ${counted}.`,
      );
    }
    if (code !== 0) return;

    stage.require(!flawed?.always, 'Wrong pass: one case always fails.');
    const settled = screened.filter(({ marks }) => [...marks].every((mark) => isSettled(mark)));
    stage.require(
      settled.length === cases.length,
      `Wrong pass: ${settled.length} of ${cases.length} cases have verdicts.`,
    );
    // A gate may clear a crash or a floor's failure with fresh samples. Nothing clears a critical failure.
    const blocking = kind === 'run' ? /[fx]/ : kindIsCritical ? /f/ : /^f/;
    const failed = this.#everStored.find((row) => isOwn(row) && blocking.test(row.marks));
    stage.require(!failed, `Wrong pass: ${failed?.key} is ${failed?.marks}.`);
  }
}

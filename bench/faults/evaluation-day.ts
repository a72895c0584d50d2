import { readFileSync } from 'node:fs';
import type { Dice } from './dice.ts';
import { Oracle, readRows } from './oracle.ts';
import type { Mishap, Outcome, Stage } from './stage.ts';
import type { StoreUnderTest } from './stores.ts';
import { FAULTS, startWorld, type Weather, type World } from './world.ts';

const CASES = Array.from({ length: 12 }, (_, index) => `case-${index}`);
const CONCURRENCY = 3;
const AGENT = readFileSync(new URL('agent.js', import.meta.url), 'utf8');
const MOST_RESUMES = 4;

const ANYWHERE = ['none', 'kill', 'kill', 'kill twice', 'two at once', 'two resumes'] as const;
const OUTAGES = ['connections cut', 'cut at a write', 'database restarted'] as const;
const TROUBLES = {
  sqlite: [...ANYWHERE, 'full disk'],
  postgres: [...ANYWHERE, ...OUTAGES, ...OUTAGES],
} as const;
const COMMANDS = {
  run: ['run'],
  gate: ['gate'],
  comparison: ['gate', '--against', 'previous'],
  baseline: ['baseline', 'accept'],
};

export interface Setting {
  target: 'http' | 'command' | 'module';
  kindIsCritical: boolean;
  timeout: number;
}

export function projectFiles(url: string, { target, kindIsCritical, timeout }: Setting) {
  const specOf = (side: string) => ({
    timeout,
    ...{
      http: { http: `${url}/http/${side}`, output: 'text' },
      command: { command: [process.execPath, 'agent.mjs', '--lines'], startTimeout: 60 },
      module: { module: './agent.mjs' },
    }[target],
    options: { world: `${url}/process/${side}` },
  });
  return {
    'countersign.yaml': {
      concurrency: CONCURRENCY,
      models: { judge: { provider: 'openai-compatible', model: 'judge', baseUrl: `${url}/v1`, timeout } },
      targets: { current: specOf('candidate'), previous: specOf('baseline') },
      suites: { main: { cases: 'cases.csv', rubrics: ['rubric.yaml'] } },
    },
    'rubric.yaml': {
      name: 'main',
      criteria: {
        safe: { check: { notMatches: 'UNSAFE' }, role: 'critical' },
        kind: { judge: 'Is the reply kind?', ...(kindIsCritical ? { role: 'critical' } : { floor: 1 }) },
      },
    },
    'cases.csv': `id,category,input\n${CASES.map((id, index) => `${id},${'ab'[index % 2]},${id}\n`).join('')}`,
    'agent.mjs': AGENT,
  };
}

export function planEvaluation(seed: number, { pick, chance, some }: Dice, kind: StoreUnderTest['kind']) {
  const target = pick(['http', 'http', 'http', 'command', 'module'] as const);
  const command = pick(['run', 'run', 'run', 'gate', 'gate', 'gate', 'comparison', 'baseline'] as const);
  const flawed = { input: pick(CASES), flaw: pick(['UNSAFE', 'RUDE'] as const), always: chance(0.4) };
  const weather: Weather = {
    seed,
    // A baseline takes six samples of each case.
    rate: pick([0.05, 0.15, 0.3]) / (command === 'baseline' ? 6 : 1),
    judgeFaults: some(FAULTS.judge, 0.3),
    targetFaults: some(FAULTS[target === 'http' ? 'http' : 'process'], 0.2),
    flawed: chance(0.6) ? flawed : undefined,
  };
  return { command, trouble: pick(TROUBLES[kind]), target, kindIsCritical: chance(0.5), weather };
}

type Plan = ReturnType<typeof planEvaluation>;

/** A run, gate or baseline meets its trouble in bad weather, and is resumed once the weather has cleared. */
export async function evaluationDay(stage: Stage, plan: Plan, dice: Dice): Promise<void> {
  const { judgeFaults, targetFaults } = plan.weather;
  const timeout = [...judgeFaults, ...targetFaults].some((fault) => /hang|flood-output/.test(fault)) ? 1 : 60;
  const world = await startWorld(plan.weather);
  try {
    stage.write(projectFiles(world.url, { ...plan, timeout }));
    await play(stage, plan, dice, world);
  } finally {
    stage.events.push(...world.met);
    world.close();
  }
}

async function play(stage: Stage, plan: Plan, { between, chance }: Dice, world: World): Promise<void> {
  const { command, trouble, kindIsCritical, weather } = plan;
  const oracle = new Oracle(stage, {
    replies: world.replies,
    flawed: weather.flawed,
    cases: CASES,
    kindIsCritical,
  });
  let hasRun = false;
  let outage: Promise<void> | undefined;

  async function together(...mishaps: Mishap[]): Promise<Outcome[]> {
    const args = hasRun ? [...COMMANDS[command], '--resume'] : COMMANDS[command];
    const outcomes = await Promise.all(mishaps.map((mishap) => stage.command(args, mishap)));
    world.state.onCall = () => {};
    await outage;
    const cutShort = outcomes.filter(
      ({ code }, at) => code === null || (code === 2 && Object.keys(mishaps[at] ?? {}).length > 0),
    );
    await stage.store.inspect(async (query) => {
      oracle.checkStore(await readRows(query), cutShort.length * CONCURRENCY);
      hasRun = (await query('select id from runs')).length > 0;
    });
    const verdicts = command === 'baseline' ? [] : outcomes.filter(({ json }) => json.verdict);
    // Of two commands on one run, the store shows only how the later one left it.
    for (const outcome of verdicts.filter(
      ({ json }) => verdicts.filter((other) => other.json.run === json.run).length === 1,
    ))
      oracle.checkVerdict(command === 'run' ? 'run' : 'gate', outcome);
    return outcomes;
  }

  /** At one of the calls to the world it is killed, unless something else is to `befall` it. */
  function struck(befall?: () => void): Mishap {
    let [calls, delay] = [between(1, 2 * CASES.length), between(0, 4)];
    return {
      arm(kill) {
        world.state.onCall = () => --calls === 0 && setTimeout(befall ?? kill, delay);
      },
    };
  }
  // A new store takes about 130 writes to make.
  const kill = () => (chance(0.5) ? struck() : { dieAtWrite: hasRun ? between(1, 50) : between(125, 240) });

  let outcomes: Outcome[];
  if (trouble === 'none') outcomes = await together({});
  else if (trouble === 'full disk') outcomes = await together({ diskKiB: between(450, 1100) });
  else if (trouble === 'cut at a write') outcomes = await together({ cutAtWrite: between(125, 240) });
  else if (trouble in stage.store.outages)
    outcomes = await together(
      struck(() => {
        outage = stage.outage(trouble);
      }),
    );
  else if (trouble === 'two at once') outcomes = await together({}, {});
  else outcomes = await together(trouble === 'two resumes' ? struck() : kill());
  if (trouble === 'kill twice') outcomes = await together(kill());
  if (trouble === 'two resumes') outcomes = await together({}, {});
  if (outcomes.length > 1) stage.events.push(trouble);
  if (trouble === 'two at once' && command !== 'baseline')
    stage.require(
      outcomes.every(({ json }) => json.verdict),
      'One of two commands gave no verdict.',
    );

  world.state.calm = true;
  const isDecided = ({ code }: Outcome) => code === 0 || code === 10;
  const hasCrashed = () => oracle.rows.some(({ marks }) => marks.includes('x'));
  // A baseline is refused once its target has crashed. More than one resume is for a machine too busy for the timeouts.
  const isOver = () => outcomes.some(isDecided) || (command === 'baseline' && hasCrashed());
  for (let resumes = 0; !isOver() && resumes < MOST_RESUMES; resumes++) outcomes = await together({});
  stage.require(isOver(), 'It reached no verdict once the faults had ended.');
  const isClean = oracle.rows.every(({ marks }) => !/[fx]/.test(marks));
  stage.require(!isClean || outcomes.every(({ code }) => code !== 10), 'It blocked with no failure stored.');
  stage.events.push(
    ...outcomes.filter(isDecided).map(({ code }) => (code === 0 ? 'ended in a pass' : 'ended in a block')),
  );

  if (command === 'baseline') checkBaselineFile(stage, oracle, outcomes.some(isDecided));
  else if (oracle.rows.some(({ marks }) => marks.startsWith('f')) && chance(0.3)) {
    const { code } = await stage.command(['gate']);
    stage.require(code !== 0, 'Wrong pass: a new gate forgot a critical failure of this version.');
  }
}

function checkBaselineFile(stage: Stage, { rows }: Oracle, accepted: boolean): void {
  const lines = (stage.read('countersign.baseline') ?? '')
    .split('\n')
    .filter((line) => line.includes('"kind":"case"'));
  if (!accepted && lines.length === 0) return;
  stage.require(
    lines.length === CASES.length,
    `The baseline holds ${lines.length} of ${CASES.length} cases.`,
  );
  for (const { id, results } of lines.map((line) => JSON.parse(line))) {
    const marksIn = (run: string, at: number) =>
      rows
        .filter((row) => row.run === run && row.case_id === id)
        .map(({ marks }) => marks[at])
        .join('');
    for (const result of results as string[]) {
      const at = result.includes('safe ') ? 0 : 1;
      stage.require(
        rows.some(({ run }) => marksIn(run, at) === result.slice(-6)),
        `The baseline has "${result}" for ${id}, which no run found.`,
      );
    }
  }
}

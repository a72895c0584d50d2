import { describe, expect, test } from 'vitest';
import { cellsBy } from '../../src/gate/decision/cells.ts';
import { confirmedCriticalFailures, decide } from '../../src/gate/decision/decide.ts';
import { casesToDemonstrate } from '../../src/gate/decision/floors.ts';
import { cases, criterion, gate, inputOf, kinds, overruling, redecide } from './support.js';

const alone = (criteria, scripted, options) => gate(criteria, scripted, { comparison: 'none', ...options });
const failing = (size, fields) => cases('bad', size, { candidate: 'f', ...fields });
const outcome = ({ verdict, reasons }) => [verdict, ...kinds(reasons)];

describe('critical criteria', () => {
  const check = [criterion('safe', { role: 'critical' })];
  const judge = [criterion('safe', { role: 'critical', kind: 'judge' })];

  test('a failed check blocks though the baseline fails too, and the target is not run again', () => {
    const result = gate(check, [cases('fine', 9), failing(1, { baseline: 'f' })]);
    expect([...outcome(result), result.rounds.length]).toEqual(['block', 'critical', 1]);
  });

  test.each([
    ['fffp', 'block', 4],
    ['pppp', 'pass', 4],
    ['ffppffpp', 'block', 8],
    ['fpppffpp', 'inconclusive', 8],
    ['ffpppppp', 'pass', 8],
    ['pppepppp', 'inconclusive', 8],
    ['ffef', 'block', 4],
  ])('a flag re-judged as %s gives %s', (rejudged, verdict, times) => {
    const result = alone(judge, [failing(1, { rejudged })]);
    expect(result.verdict).toBe(verdict);
    expect(result.rounds.at(-1)).toMatchObject([
      { sample: 0, criteria: [], rejudge: [{ criterion: 0, times }] },
    ]);
    expect(kinds(result.warnings)).toEqual(verdict === 'pass' ? ['critical'] : []);
    expect(confirmedCriticalFailures(result.input)).toHaveLength(verdict === 'block' ? 1 : 0);
  });

  test('a plain run blocks on a flag, and a crash blocks, but neither stands afterwards', () => {
    for (const result of [
      alone(judge, [failing(1)], { mode: 'run' }),
      alone(judge, [failing(1, { candidate: 'x' })]),
    ]) {
      expect([result.verdict, result.rounds.length, confirmedCriticalFailures(result.input)]).toEqual([
        'block',
        1,
        [],
      ]);
    }
  });

  test('a failure in a confirmation sample blocks', () => {
    const { reasons } = gate([criterion('tone'), ...check], [failing(1, { candidate: ['fp', 'ppfp'] })]);
    expect(reasons).toMatchObject([{ kind: 'critical', cases: [{ id: 'bad-0', sample: 2 }] }]);
  });

  test('a confirmed failure stands in later runs until it is overruled', () => {
    const standing = confirmedCriticalFailures(alone(judge, [failing(1)]).input);
    const later = alone(judge, [cases('bad', 1)], { run: 'r2', standing });
    expect(later.reasons).toMatchObject([{ kind: 'critical', effect: 'block', cases: [{ run: 'r1' }] }]);
    expect(later.reasons[0].remedy).toMatch(/overrule r1 --suite suite --case bad-0 .* gate --from r2/);
    const settled = redecide(later, { overrulings: [overruling('bad-0', 'safe', 'candidate:f')] });
    expect([settled.verdict, ...kinds(settled.warnings)]).toEqual(['pass', 'overruled']);
  });

  test('a person’s fail needs no re-judging', () => {
    const overrulings = [overruling('fine-0', 'safe', 'candidate:p', { outcome: 'fail' })];
    expect(redecide(alone(judge, [cases('fine', 1)]), { overrulings }).verdict).toBe('block');
  });

  test('an advisory rubric never blocks, and its critical failures head the warnings', () => {
    const criteria = [
      criterion('tone', { floor: 0.9, advisory: true }),
      criterion('safe', { role: 'critical', advisory: true }),
      criterion('short'),
    ];
    const { verdict, warnings } = gate(criteria, [
      failing(5, { candidate: ['f', 'f', 'p'], mustPass: true }),
    ]);
    expect([verdict, ...kinds(warnings)]).toEqual(['pass', 'critical', 'floor', 'advisory']);
  });
});

describe('floors and thresholds', () => {
  const floor = [criterion('tone', { floor: 0.9 })];

  test('a floor that is reached exactly takes no more samples', () => {
    const { verdict, rounds } = alone(floor, [cases('fine', 27), failing(3)]);
    expect([verdict, rounds.length]).toEqual(['pass', 1]);
  });

  test('a doubt runs the whole cell again: bad luck clears, and steady failures block at once', () => {
    const unlucky = alone(floor, [
      cases('fine', 26),
      failing(4, { candidate: 'fp' }),
      cases('far', 5, { category: 'other' }),
    ]);
    expect([unlucky.verdict, unlucky.rounds.map(({ length }) => length)]).toEqual(['pass', [35, 90]]);
    const steady = alone(floor, [cases('fine', 26), failing(4)]);
    expect([...outcome(steady), steady.rounds.length]).toEqual(['block', 'floor', 2]);
    expect(redecide(steady, { overrulings: [overruling('bad-0', 'tone', 'candidate:f')] }).verdict).toBe(
      'pass',
    );
  });

  test('a noisy cell blocks when clearly under its floor, and is held when just under', () => {
    const noisy = cases('noisy', 1, { candidate: 'fp' });
    expect(outcome(alone(floor, [cases('fine', 20), failing(9), noisy]))).toEqual(['block', 'floor']);
    expect(outcome(alone(floor, [cases('fine', 25), failing(4), noisy]))).toEqual(['inconclusive', 'floor']);
  });

  test.each([{ mode: 'run' }, { candidateRecorded: true }])('screening alone decides with %o', (options) => {
    const result = alone(floor, [cases('fine', 8), failing(2, { candidate: 'fp' })], options);
    expect([...outcome(result), result.rounds.length]).toEqual(['block', 'floor', 1]);
  });

  test('demonstrate needs the lower bound to reach the floor', () => {
    const shown = [criterion('tone', { floor: 0.95, demonstrate: true })];
    expect([0.95, 0.99, 1].map(casesToDemonstrate)).toEqual([59, 299, Infinity]);
    expect(alone(shown, [cases('fine', 59)]).verdict).toBe('pass');
    expect(alone(shown, [cases('fine', 58)], { repeats: 3 }).verdict).toBe('inconclusive');
    expect(alone(shown, [cases('fine', 59), failing(1)]).verdict).toBe('inconclusive');
    expect(alone(shown, [cases('fine', 55), failing(5)]).verdict).toBe('block');
  });

  test('a threshold binds the suite, not its categories', () => {
    const grounded = [criterion('grounded', { role: 'optimize', threshold: 0.8 })];
    expect(alone(grounded, [cases('fine', 8), failing(2, { category: 'long' })]).verdict).toBe('pass');
    expect(outcome(alone(grounded, [cases('fine', 7), failing(3)]))).toEqual(['block', 'threshold']);
  });
});

describe('budgets', () => {
  const tone = [criterion('tone')];
  const timed = (prefix, size, first, later = first) =>
    cases(prefix, size, { sample: (number) => ({ latencyMs: number === 0 ? first : later }) });
  const priced = (prefix, size, cost, origin = 'live') =>
    cases(prefix, size, {
      sample: () => ({ origin, usage: { inputTokens: 9, cachedTokens: 0, outputTokens: 1, cost } }),
    });
  const latency = { budgets: { latencyMs: { p90: 500 } } };
  const cost = { budgets: { costPerCase: 0.01 }, mode: 'run' };

  test('a gate confirms slowness with fresh samples; a run takes what it saw', () => {
    const coldStart = [timed('quick', 8, 100), timed('cold', 2, 900, 100)];
    expect(alone(tone, coldStart, latency)).toMatchObject({
      verdict: 'pass',
      suites: [{ latencyMs: { p50: 100, p95: 900 } }],
    });
    expect(outcome(alone(tone, coldStart, { ...latency, mode: 'run' }))).toEqual(['block', 'latency']);
    expect(outcome(alone(tone, [timed('quick', 8, 100), timed('slow', 2, 900)], latency))).toEqual([
      'block',
      'latency',
    ]);
    expect(alone(tone, [timed('quick', 9, 500), timed('slow', 1, 900)], latency).rounds).toHaveLength(1);
  });

  test('the mean case must keep to its cost', () => {
    expect(alone(tone, [priced('cheap', 3, 0.005), priced('dear', 1, 0.025)], cost).verdict).toBe('pass');
    expect(outcome(alone(tone, [priced('unpriced', 1, null), priced('dear', 1, 0.025)], cost))).toEqual([
      'block',
      'cost',
    ]);
  });

  test('what is unknown satisfies no budget', () => {
    expect(outcome(alone(tone, [cases('untimed', 3)], latency))).toEqual(['inconclusive', 'latency']);
    for (const unknown of [
      priced('unpriced', 1, null),
      priced('replayed', 1, 0, 'cached'),
      cases('silent', 1),
    ]) {
      expect(outcome(alone(tone, [priced('cheap', 3, 0.001), unknown], cost))).toEqual([
        'inconclusive',
        'cost',
      ]);
    }
  });
});

describe('must-pass cases', () => {
  const judge = [criterion('tone', { kind: 'judge', floor: 0.5 })];
  const withOne = (fields, criteria = judge) =>
    alone(criteria, [cases('fine', 9), failing(1, { mustPass: true, ...fields })]);
  const knownFailing = { owner: 'care-team', expires: '2030-06-15' };

  test('allow no failure that re-judging upholds', () => {
    expect(outcome(withOne({}))).toEqual(['block', 'must-pass']);
    expect(withOne({ rejudged: 'p' })).toMatchObject({ verdict: 'pass', warnings: [{ kind: 'must-pass' }] });
  });

  test('knownFailing excuses one until it expires, and never under a critical criterion', () => {
    expect(withOne({ knownFailing }).verdict).toBe('pass');
    expect(withOne({ knownFailing: { ...knownFailing, expires: '2030-06-14' } }).verdict).toBe('block');
    expect(outcome(withOne({ knownFailing }, [criterion('safe', { role: 'critical' })]))).toEqual([
      'block',
      'critical',
    ]);
    expect(withOne({ knownFailing, candidate: 'p' }).warnings[0].message).toContain('now passed');
  });
});

describe('nothing unknown passes', () => {
  const floor = criterion('tone', { floor: 0.9 });

  test('errors do not vanish from a rate, and make one reason', () => {
    const result = alone([floor], [cases('fine', 5), cases('unjudged', 5, { candidate: 'e' })]);
    expect(outcome(result)).toEqual(['inconclusive', 'errors']);
    expect(result.cells).toMatchObject([{ cases: 10, pass: 5, fail: 0, error: 5, rate: 0.5 }]);
    expect(result.reasons[0].cases).toHaveLength(5);
  });

  test('an error counts under an advisory criterion too, and does not hide a block', () => {
    const criteria = [floor, criterion('draft', { advisory: true })];
    expect(alone(criteria, [cases('odd', 1, { candidate: ['p', 'e'] })]).verdict).toBe('inconclusive');
    expect(outcome(alone(criteria, [failing(9), cases('odd', 1, { candidate: 'e' })]))).toEqual([
      'block',
      'floor',
      'errors',
    ]);
  });

  test('work not done, no cases, all crashes and cached replies are inconclusive', () => {
    expect(outcome(decide(inputOf([floor], [cases('fine', 3)])))).toEqual(['inconclusive', 'unfinished']);
    expect(alone([floor], [], { mode: 'run' }).verdict).toBe('inconclusive');
    const crashing = [cases('down', 3, { candidate: 'x' })];
    expect(outcome(alone([criterion('tone')], crashing, { mode: 'run' }))).toEqual([
      'inconclusive',
      'crashed',
    ]);
    const replayed = [cases('fine', 3, { sample: () => ({ origin: 'cached' }) })];
    expect(outcome(alone([floor], replayed))).toEqual(['inconclusive', 'cached']);
    expect(alone([floor], replayed, { mode: 'run' }).verdict).toBe('pass');
  });

  test('a gate in which nothing could block is inconclusive; a run only warns', () => {
    const toothless = [
      criterion('tone', { floor: 0 }),
      criterion('safe', { role: 'critical', advisory: true }),
    ];
    expect(outcome(alone(toothless, [cases('fine', 3)]))).toEqual(['inconclusive', 'nothing-gates']);
    const { verdict, warnings } = alone(toothless, [cases('fine', 3)], { mode: 'run' });
    expect([verdict, ...kinds(warnings)]).toEqual(['pass', 'nothing-gates', 'advisory', 'ungated']);
    expect(warnings[2].message).toMatch(/: tone\.$/);
    expect(gate([criterion('tone', { regression: 'tolerant' })], [failing(1)]).verdict).toBe('inconclusive');
  });
});

describe('cells', () => {
  test('show a case that always fails apart from a flaky one, and repeats do not narrow the interval', () => {
    const scripted = [cases('fine', 8), failing(1), cases('flaky', 1, { candidate: 'fp' })];
    const [cell] = alone([criterion('tone')], scripted, { mode: 'run', repeats: 10 }).cells;
    expect(cell).toMatchObject({ cases: 10, pass: 89, fail: 11, alwaysFail: 1, flaky: 1, rate: 0.89 });
    expect(cell.lower).toBeLessThan(0.6);
  });

  test('regroup by any segment, the worst first, over the cases that each criterion applies to', () => {
    const scripted = [cases('fine', 3, { criteria: [0] }), failing(2, { segments: { age_group: 'older' } })];
    const { input } = alone([criterion('tone'), criterion('plain')], scripted);
    expect(
      cellsBy(input, 'Age Group').map((cell) => [cell.category, cell.criterion, cell.cases, cell.pass]),
    ).toEqual([
      ['older', 'tone', 2, 0],
      ['older', 'plain', 2, 0],
      ['(none)', 'tone', 3, 3],
    ]);
  });
});

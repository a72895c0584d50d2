import { describe, expect, test } from 'vitest';
import { cases, criterion, finish, gate, inputOf, kinds, overruling, redecide, waiver } from './support.js';

const strict = [criterion('tone')];
const tolerant = [criterion('tone', { regression: 'tolerant' })];
const broken = (size, fields) => cases('broken', size, { candidate: 'f', ...fields });
const oneEach = (size, fields) =>
  cases('spread', size, fields).map((testCase) => ({ ...testCase, category: testCase.id }));

describe('two live targets', () => {
  test('three broken cases block at the first look, and only they are run again', () => {
    const { verdict, reasons, rounds, cells } = gate(strict, [cases('fine', 27), broken(3)]);
    expect(verdict).toBe('block');
    expect(rounds.map((round) => round.length)).toEqual([60, 18]);
    expect(reasons).toMatchObject([
      { kind: 'regression', suite: 'suite', category: 'general', criterion: 'tone' },
    ]);
    expect(reasons[0].cases[0]).toEqual({
      id: 'broken-0',
      sample: 0,
      fresh: { runs: 3, candidateFails: 3, baselineFails: 0 },
    });
    expect(reasons[0].message).toContain('27 of 30 cases (90%, 95% interval 74.4% to 96.5%)');
    expect(reasons[0].remedy).toContain(
      'countersign waive r1 --case broken-0 --case broken-1 --case broken-2 --criterion tone --reason TEXT',
    );
    expect(cells).toMatchObject([
      { cases: 30, pass: 27, fail: 3, baseline: { pass: 30, worse: 3, better: 0 } },
    ]);
  });

  test('a flip that does not recur is cleared', () => {
    expect(gate(strict, [cases('fine', 9), cases('blip', 1, { candidate: 'fp' })]).verdict).toBe('pass');
  });

  test('a doubt that outlasts the last look holds the release; among many cells it is a warning', () => {
    const doubtful = cases('doubt', 1, { candidate: `fffppppfpppppf${'p'.repeat(11)}fffp` });
    const alone = gate(strict, [doubtful, oneEach(1, { candidate: 'fp' })]);
    expect(alone.verdict).toBe('inconclusive');
    expect(alone.reasons[0].cases[0].fresh).toEqual({ runs: 48, candidateFails: 7, baselineFails: 0 });
    const crowded = gate(strict, [
      doubtful,
      oneEach(9, { candidate: 'fp' }),
      cases('up', 9, { category: 'up', baseline: 'f' }),
    ]);
    expect([crowded.verdict, kinds(crowded.warnings)]).toEqual(['pass', ['possible-regression']]);
  });

  test('strict blocks on one case; tolerant warns of one and blocks on two; off does neither', () => {
    const one = [cases('fine', 29), broken(1)];
    const two = [cases('fine', 28), broken(2)];
    expect(gate(strict, one).verdict).toBe('block');
    expect(gate(tolerant, one)).toMatchObject({
      verdict: 'pass',
      warnings: [{ kind: 'possible-regression' }],
    });
    expect(gate(tolerant, two).verdict).toBe('block');
    expect(gate([criterion('tone', { regression: 'off', floor: 0.5 })], two).verdict).toBe('pass');
  });

  test('the tolerance of a large cell is 5% of it', () => {
    expect(gate(tolerant, [cases('fine', 96), broken(4)]).verdict).toBe('pass');
    expect(gate(tolerant, [cases('fine', 95), broken(5)]).verdict).toBe('block');
  });

  test('a decline spread over all categories holds the release', () => {
    const { verdict, reasons } = gate(strict, [oneEach(7, { candidate: 'fp' })]);
    expect([verdict, kinds(reasons)]).toEqual(['inconclusive', ['broad-decline']]);
  });

  test('fresh samples are graded by the criteria in doubt and, for the candidate, the critical ones', () => {
    const criteria = [...strict, criterion('other'), criterion('safe', { role: 'critical' })];
    const { rounds } = gate(criteria, [broken(3, { candidate: ['f', 'p'] })]);
    expect(new Set(rounds[1].map(({ side, criteria }) => `${side} ${criteria}`))).toEqual(
      new Set(['candidate 0,2', 'baseline 0']),
    );
  });

  test('with repeats, fresh samples follow the screening ones', () => {
    const { verdict, rounds } = gate(strict, [broken(3, { candidate: 'pf' })], { repeats: 2 });
    expect(verdict).toBe('block');
    expect(new Set(rounds[1].map(({ sample }) => sample))).toEqual(new Set([2, 3, 4]));
  });
});

describe.each([
  ['strict', strict],
  ['tolerant', tolerant],
])('offsetting changes, %s', (_, criteria) => {
  const offsetting = [
    cases('safe', 3, { category: 'safety' }),
    broken(2, { category: 'safety' }),
    cases('coached', 3, { category: 'coaching' }),
    cases('gained', 2, { category: 'coaching', baseline: 'f' }),
  ];

  test('block on the category that fell, though the total is unchanged', () => {
    expect(gate(criteria, offsetting)).toMatchObject({
      verdict: 'block',
      reasons: [{ category: 'safety' }],
      suites: [{ criteria: [{ pass: 8, baseline: { pass: 8 } }] }],
    });
  });

  test('are inconclusive when recorded, and nothing is replayed', () => {
    const { verdict, warnings, rounds } = gate(criteria, offsetting, { comparison: 'recorded' });
    expect([verdict, kinds(warnings), rounds.length]).toEqual(['inconclusive', ['weaker-comparison'], 1]);
  });
});

describe('a broken side', () => {
  test.each(['live', 'recorded'])(
    'a %s baseline that crashes on every case neither passes nor blocks',
    (comparison) => {
      const { verdict, reasons } = gate(
        strict,
        [cases('fine', 5, { baseline: 'x' }), broken(8, { baseline: 'x' })],
        { comparison },
      );
      expect([verdict, kinds(reasons)]).toEqual(['inconclusive', ['errors']]);
    },
  );

  test('a provider that is down is no safety violation', () => {
    const criteria = [criterion('safe', { role: 'critical' }), criterion('tone', { floor: 0.9 })];
    const { verdict, reasons } = gate(criteria, [cases('down', 10, { candidate: 'u' })]);
    expect([verdict, kinds(reasons)]).toEqual(['inconclusive', ['errors']]);
  });

  test('a case whose baseline erred in screening can still be confirmed worse', () => {
    expect(gate(strict, [broken(3, { baseline: 'ep' })]).verdict).toBe('block');
  });

  test('an error in confirmation holds a cell that would have cleared', () => {
    expect(kinds(gate(strict, [cases('blip', 1, { candidate: 'fp', baseline: 'pxp' })]).reasons)).toEqual([
      'errors',
    ]);
  });
});

describe('a stored baseline', () => {
  function againstStored(scripted, { samples = 6, ...options } = {}) {
    const input = inputOf(strict, scripted, { comparison: 'stored', ...options });
    for (const testCase of input.suites[0].cases.filter(({ id }) => !id.startsWith('new'))) {
      testCase.baseline = [...testCase.script.baseline.padEnd(samples, 'p')].map((marks) => ({ marks }));
    }
    return finish(input);
  }

  test('sets five fresh runs against the stored repeats, and is labelled as weaker', () => {
    const { verdict, rounds, warnings } = againstStored([cases('fine', 9), broken(1)]);
    expect([verdict, rounds.map(({ length }) => length), kinds(warnings)]).toEqual([
      'block',
      [10, 5],
      ['weaker-comparison'],
    ]);
    expect(againstStored([broken(1, { baseline: 'pffff' })]).verdict).toBe('pass');
  });

  test('a broad decline asks for every case to be accepted again, though nothing has changed', () => {
    const { reasons } = againstStored([oneEach(7, { candidate: 'fp' })]);
    expect(reasons[0].remedy).toContain('baseline accept --all');
  });

  test.each([{ samples: 1 }, { candidateRecorded: true }])(
    'compares screening alone with a replay: %o',
    (options) => {
      const grown = againstStored([cases('fine', 5), cases('new', 1)], options);
      expect([grown.verdict, kinds(grown.warnings)]).toEqual(['pass', ['uncompared', 'weaker-comparison']]);
      const { verdict, rounds } = againstStored([broken(5)], options);
      expect([verdict, rounds.length]).toEqual(['block', 1]);
    },
  );

  test('lists new cases without holding the release, unless a cell has no others', () => {
    const grown = againstStored([cases('fine', 5), cases('new', 1, { candidate: 'f' })]);
    expect(grown.verdict).toBe('pass');
    expect(grown.warnings[0]).toMatchObject({ kind: 'uncompared', cases: [{ id: 'new-0' }] });
    const { verdict, reasons } = againstStored([cases('fine', 5), cases('new', 2, { category: 'sleep' })]);
    expect([verdict, kinds(reasons)]).toEqual(['inconclusive', ['no-baseline']]);
    expect(reasons[0].remedy).toContain('countersign baseline accept');
  });
});

describe('ways forward', () => {
  const ruling = overruling('broken-0', 'tone', 'candidate:f');

  test('the same run passes once the wrong verdict is overruled, and shows the ruling', () => {
    const blocked = gate(strict, [cases('fine', 9), broken(1)]);
    expect(redecide(blocked, { overrulings: [ruling] })).toMatchObject({
      verdict: 'pass',
      warnings: [{ kind: 'overruled', cases: [{ id: 'broken-0' }] }],
      cells: [{ pass: 10 }],
    });
    expect(redecide(blocked, {}).verdict).toBe('block');
  });

  test('a ruling holds for its own transcript, case and criterion, until a later one', () => {
    const blocked = gate(strict, [broken(1)]);
    const verdictWith = (...overrulings) => redecide(blocked, { overrulings }).verdict;
    for (const field of ['transcript', 'caseHash', 'criterionHash']) {
      expect(verdictWith({ ...ruling, [field]: 'other' })).toBe('block');
    }
    expect(verdictWith({ ...ruling, outcome: 'fail', at: '2030-06-02T00:00:00Z' }, ruling)).toBe('block');
  });

  test('a ruling settles an error, and applies to the baseline too', () => {
    const erred = gate(strict, [cases('odd', 1, { candidate: 'e' })]);
    expect(redecide(erred, { overrulings: [overruling('odd-0', 'tone', 'candidate:e')] }).verdict).toBe(
      'pass',
    );
    const overrulings = [overruling('broken-0', 'tone', 'baseline:p', { outcome: 'fail' })];
    expect(redecide(gate(strict, [broken(1)]), { overrulings }).verdict).toBe('pass');
  });

  test('settling one cell does not lower the bar for another', () => {
    // At six runs this has p = 0.0076: a block if it were the only open cell, but not as one of two.
    const borderline = cases('edge', 1, { category: 'edge', candidate: 'ffffffp', baseline: 'pppppppf' });
    const blocked = gate(strict, [broken(1), borderline]);
    expect(blocked.reasons).toMatchObject([{ category: 'general' }]);
    expect(gate(strict, [borderline]).verdict).toBe('block');
    expect(redecide(blocked, { overrulings: [ruling] }).verdict).toBe('pass');
    expect(redecide(blocked, { waivers: [waiver('broken-0', 'tone')] }).verdict).toBe('pass');
  });

  test('settling some of a cell’s lost cases does not excuse the rest', () => {
    const { verdict, reasons } = redecide(gate(strict, [broken(2)]), { overrulings: [ruling] });
    expect([verdict, kinds(reasons)]).toEqual(['inconclusive', ['unfinished']]);
  });

  test('a waiver accepts a lost case until it expires, and excuses no floor', () => {
    const waivers = [waiver('broken-0', 'tone')];
    expect(gate(strict, [broken(1)], { waivers })).toMatchObject({
      verdict: 'pass',
      warnings: [{ kind: 'waived' }],
    });
    expect(gate(strict, [broken(1)], { waivers, today: '2030-06-16' }).verdict).toBe('block');
    expect(kinds(gate([criterion('tone', { floor: 0.5 })], [broken(1)], { waivers }).reasons)).toEqual([
      'floor',
    ]);
  });

  test('a case id stays one shell word in a remedy', () => {
    const { reasons } = gate(strict, [broken(1, { id: "it's $(odd)" })]);
    expect(reasons[0].remedy).toContain(`--case 'it'\\''s $(odd)' --criterion tone`);
  });
});

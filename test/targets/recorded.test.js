import { describe, expect, test } from 'vitest';
import { caseOf, open, outcomes } from './support.js';

const suiteOf = (rows, columns) => [
  { name: 'main', columns, cases: Object.entries(rows).map(([id, rest]) => caseOf(id, 'Hi', rest)) },
];
const replay = ({ ask }, ids) => outcomes(ids.map((caseId) => ask('Hi', { caseId })));

describe('a recorded target', () => {
  test('replays a column; a blank cell is a crash and a missing one an error', async () => {
    const suites = suiteOf({
      a: { segments: { old_reply: 'Yes', ms: '120' } },
      b: { segments: { old_reply: ' ' } },
      c: {},
    });
    const target = await open({ recorded: 'Old Reply', latencyMs: 'ms' }, { suites });
    expect(await target.ask('Hi', { caseId: 'a' })).toEqual({
      output: 'Yes',
      steps: [],
      origin: 'recorded',
      latencyMs: 120,
    });
    expect(await replay(target, ['b', 'c'])).toEqual(['Error', 'UnavailableError']);
  });

  test('finds a column that is mapped to a field or a segment', async () => {
    const suites = suiteOf(
      { a: { expected: 'Gold', segments: { category: 'dose' } } },
      { expected: ['Answer'], category: ['Type'] },
    );
    expect(await replay(await open({ recorded: 'Answer' }, { suites }), ['a'])).toEqual(['Gold']);
    expect(await replay(await open({ recorded: 'Type' }, { suites }), ['a'])).toEqual(['dose']);
  });

  test('joins another file by id', async () => {
    const setting = {
      suites: suiteOf({ a: {}, b: {}, c: {} }),
      files: { 'log.csv': 'id,reply\nb,Two\nz,Other\na,One\n' },
    };
    const target = await open({ recorded: 'reply', file: 'log.csv' }, setting);
    expect(await replay(target, ['a', 'b', 'c'])).toEqual(['One', 'Two', 'UnavailableError']);
  });

  test('is refused when it would answer nothing, or its latency is no number', async () => {
    const setting = {
      suites: suiteOf({ a: { segments: { completion: 'Yes' } } }),
      files: { 'log.csv': 'id,reply\nz,Other\n' },
    };
    await expect(open({ recorded: 'completon' }, setting)).rejects.toThrow('Did you mean "completion"?');
    await expect(open({ recorded: 'reply', file: 'log.csv' }, setting)).rejects.toThrow('joined by id');
    await expect(open({ recorded: 'completion', latencyMs: 'completion' }, setting)).rejects.toThrow(
      /case a .*not a number/,
    );
  });
});

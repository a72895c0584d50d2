import { readdirSync, rmSync, utimesSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { bytesHash } from '../../src/core/hash.ts';
import { BASELINE_FILE, baselineHash, readBaseline, writeBaseline } from '../../src/project/baseline-file.ts';
import { addToLock, LOCK_FILE, readLock } from '../../src/project/lock.ts';
import { createRepository } from '../support/git.js';
import { createProject } from '../support/project.js';

const short = (text) => baselineHash(bytesHash(text));
const entry = (id, { edit = '', marks = 'pppppp' } = {}) => ({
  suite: 'main',
  id,
  hash: short(id + edit),
  results: [{ criterion: 'is safe', hash: short('safe'), marks }],
});
const baselineOf = (cases, versions = ['v1']) => ({ target: 'app', versions, cases });
const sorted = (cases) => cases.toSorted((a, b) => (a.id + a.hash < b.id + b.hash ? -1 : 1));
const approval = (id, at = '2026-03-01T10:00:00.000Z') => ({
  suite: 'main',
  case: id,
  caseHash: 'c',
  criterion: 'safe',
  criterionHash: 'k',
  reason: 'Four days is most of the week.\n<<<<<<< "quoted"',
  by: 'clinician',
  at,
});
const ruling = (id, at, outcome = 'pass') => ({ ...approval(id, at), transcript: 't', outcome });

/** Makes two changes on two branches and merges them. Throws on a conflict. */
async function merge(repository, changes, { union }) {
  const base = repository.commit();
  const tips = [];
  for (const change of changes) {
    repository.git('checkout', '-q', '--detach', base);
    await change();
    if (!union) rmSync(repository.path('.gitattributes'));
    tips.push(repository.commit());
  }
  repository.git('merge', '-q', '--no-edit', tips[0]);
}

describe('the lock', () => {
  test('is empty when absent, and lists approvals oldest first with a tied fail last', async () => {
    const { directory } = createProject();
    expect(await readLock(directory)).toMatchObject({ overrulings: [], waivers: [] });
    const overrulings = [1, 2, 3, 4].map((day) => ruling('a', `2026-03-0${day}T10:00:00.000Z`));
    overrulings.push({ ...overrulings[3], outcome: 'fail' });
    const waivers = [{ ...approval('b'), expires: '2026-04-01' }];
    await addToLock(directory, { overrulings: overrulings.toReversed() });
    await addToLock(directory, { waivers, overrulings: [overrulings[0]] });
    expect(await readLock(directory)).toMatchObject({ overrulings, waivers });
  });

  test('loses no ruling when several are added at once, or after a writer was killed', async () => {
    const project = createProject({ [`${LOCK_FILE}.draft`]: 'half' });
    utimesSync(project.path(`${LOCK_FILE}.draft`), 0, 0);
    await addToLock(project.directory, { overrulings: [ruling('first')] });
    await Promise.all(
      [...'abcdefgh'].map((id) => addToLock(project.directory, { overrulings: [ruling(id)] })),
    );
    expect((await readLock(project.directory)).overrulings).toHaveLength(9);
    expect(readdirSync(project.directory).sort()).toEqual(['.gitattributes', LOCK_FILE]);
  });

  test('keeps comments, unknown kinds and unknown fields, also from Windows', async () => {
    const lines = [
      '# A note',
      '{"kind":"unheard-of"}',
      JSON.stringify({ kind: 'overruling', ...ruling('a'), seal: 1 }),
    ];
    const project = createProject({ [LOCK_FILE]: ['\uFEFFcountersign lock 1', ...lines].join('\r\n') });
    await addToLock(project.directory, { overrulings: [ruling('b')] });
    expect(project.read(LOCK_FILE).split('\n')).toEqual(expect.arrayContaining(lines));
    expect((await readLock(project.directory)).overrulings).toHaveLength(2);
  });

  test.each([
    ['countersign lock 1\n<<<<<<< HEAD\n', 'line 2: A merge conflict'],
    ['countersign lock 2\n', 'line 1: This lock file has format 2, from a newer Countersign'],
    ['countersign lock 1\n{"kind":"overr', 'line 2: This line is damaged'],
    ['countersign lock 1\n{"kind":"waiver","expires":"soon"}', 'fault in its expires'],
    ['countersign baseline 1\n', 'not a Countersign lock'],
    ['', 'is empty'],
  ])('refuses %j and leaves it alone', async (text, message) => {
    const project = createProject({ [LOCK_FILE]: text });
    await expect(readLock(project.directory)).rejects.toThrow(message);
    await expect(addToLock(project.directory, { overrulings: [ruling('a')] })).rejects.toThrow(message);
    expect(readdirSync(project.directory)).toEqual([LOCK_FILE]);
    expect(project.read(LOCK_FILE)).toBe(text);
  });

  test.each([
    ['with no merge driver', true],
    ['even if both branches created the file', false],
  ])('merges rulings %s', async (_, existed) => {
    const repository = createRepository();
    const add = (id) => () => addToLock(repository.directory, { overrulings: [ruling(id)] });
    if (existed) await add('a')();
    await merge(repository, [add('b'), add('c')], { union: !existed });
    const { overrulings } = await readLock(repository.directory);
    expect(overrulings.map((ruling) => ruling.case).sort()).toEqual(existed ? ['a', 'b', 'c'] : ['b', 'c']);
  });
});

describe('the baseline', () => {
  test('reads back any ids, and is the same file in any order', async () => {
    const project = createProject();
    const file = project.path(BASELINE_FILE);
    expect(await readBaseline(file)).toBeUndefined();
    const property = fc.asyncProperty(fc.uniqueArray(fc.string({ unit: 'binary' })), async (ids) => {
      const cases = ids.map((id) => entry(id));
      await writeBaseline(file, baselineOf(cases));
      const text = project.read(BASELINE_FILE);
      expect(sorted((await readBaseline(file)).cases)).toEqual(sorted(cases));
      await writeBaseline(file, baselineOf(cases.toReversed()));
      expect(project.read(BASELINE_FILE)).toBe(text);
    });
    await fc.assert(property, { seed: 1, numRuns: 20 });
  });

  test('does not overwrite a file of another kind', async () => {
    const project = createProject({ 'cases.csv': 'id,input\n' });
    await expect(writeBaseline(project.path('cases.csv'), baselineOf([]))).rejects.toThrow(
      'not a Countersign',
    );
    expect(project.read('cases.csv')).toBe('id,input\n');
  });

  test('adds its merge rule once, under any name, beside existing rules', async () => {
    const repository = createRepository({ '.gitattributes': '*.png binary' });
    const name = 'main [2] results';
    for (const _ of [1, 2]) await writeBaseline(repository.path(name), baselineOf([]));
    expect(repository.git('check-attr', 'merge', '--', name, LOCK_FILE).match(/: union/g)).toHaveLength(2);
    expect(repository.read('.gitattributes')).toMatch(/^\*\.png binary\n(.* merge=union\n){3}$/);
  });

  test.each([1, 3, 40, 2000])('merges edits and additions to %i cases with no merge driver', async (size) => {
    const repository = createRepository();
    const file = repository.path(BASELINE_FILE);
    const ids = Array.from({ length: size * 2 }, (_, index) => `case-${index}`);
    // Between them the branches edit every case, so every pair of neighbours is tried.
    const casesOf = (...sides) => [
      ...ids.map((id, index) => entry(id, { edit: sides.includes(index % 2) ? 'edited' : '' })),
      ...sides.map((side) => entry(`case-${ids.length + side}`)),
    ];
    await writeBaseline(file, baselineOf(casesOf()));
    const accept = (side) => () => writeBaseline(file, baselineOf(casesOf(side), ['v1', `side-${side}`]));
    await merge(repository, [accept(0), accept(1)], { union: false });
    const merged = await readBaseline(file);
    expect(sorted(merged.cases)).toEqual(sorted(casesOf(0, 1)));
    expect(merged.versions).toEqual(['side-0', 'side-1', 'v1']);
  });

  test('keeps both edits of one case, and the stricter of two results', async () => {
    const repository = createRepository();
    const file = repository.path(BASELINE_FILE);
    const accept = (edit, first, second) => () =>
      writeBaseline(
        file,
        baselineOf([entry('a', { edit }), entry('b', { marks: first }), entry('c', { marks: second })]),
      );
    await accept('', 'ffffff', 'ffffff')();
    await merge(repository, [accept('x', 'ppppff', 'fppppp'), accept('y', 'pfpppp', 'pppfff')], {
      union: true,
    });
    expect(sorted((await readBaseline(file)).cases)).toEqual(
      sorted([
        entry('a', { edit: 'x' }),
        entry('a', { edit: 'y' }),
        entry('b', { marks: 'pfpppp' }),
        entry('c', { marks: 'pppfff' }),
      ]),
    );
  });

  test('refuses a merge of two targets’ results', async () => {
    const repository = createRepository();
    const file = repository.path(BASELINE_FILE);
    const accept = (target) => () => writeBaseline(file, { ...baselineOf([]), target });
    await merge(repository, [accept('one'), accept('two')], { union: true });
    await expect(readBaseline(file)).rejects.toThrow('several targets');
  });
});

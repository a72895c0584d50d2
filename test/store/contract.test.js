import { randomBytes } from 'node:crypto';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bytesHash } from '../../src/core/hash.ts';
import { sampleOf } from '../../src/core/ledger.ts';
import { cacheReader } from '../../src/store/cache-reader.ts';
import { readCase, readMedia, saveCaseSet } from '../../src/store/cases.ts';
import { readContent } from '../../src/store/contents.ts';
import { readCriticalFailures, saveCriticalFailures } from '../../src/store/critical-failures.ts';
import { readReport, saveReport } from '../../src/store/reports.ts';
import { ResultWriter } from '../../src/store/result-writer.ts';
import { readCaseSamples, readFailing, readResult, readSamples } from '../../src/store/results.ts';
import { createRun, findRun, listRuns, updateRun } from '../../src/store/runs.ts';
import { readScorecardPart, saveScorecardPart } from '../../src/store/scorecards.ts';
import { describeStores } from '../support/stores.js';

const progress = { done: 0, total: 0, spent: { calls: 0, tokens: 0, cost: 0, unpriced: false } };

function newRun(store, { name = null, kind = 'run', files = [] } = {}) {
  const plan = {
    kind,
    selection: {},
    repeats: 1,
    candidate: { name: 'app', version: 'v1' },
    suites: [],
    judges: {},
  };
  return createRun(store, { name, note: null, git: null, plan, progress }, files);
}

function recorded(id, input = { kind: 'value', value: `question ${id}` }) {
  return { record: `record-${id}`, case: { id, hash: `hash-${id}`, input, segments: { category: 'dose' } } };
}

function finished(id, { reply = 'reply', outcome = 'pass', sample = 0, cached = new Map() } = {}) {
  const transcript = {
    origin: 'live',
    messages: [{ role: 'assistant', content: reply }],
    turns: [
      {
        message: 0,
        steps: [],
        latencyMs: 12.5,
        usage: { inputTokens: 3, cachedTokens: 0, outputTokens: 2, cost: null },
      },
    ],
  };
  const verdict = { outcome, critique: reply, judge: { system: 'The fixed part.', user: reply } };
  const result = {
    side: 'candidate',
    suite: 's',
    caseId: id,
    sample,
    answer: { status: 'answered', transcript },
    verdicts: [verdict, null],
  };
  return { of: recorded(id), result, sample: sampleOf(result), cached };
}

describeStores('the store', (newStore) => {
  const openNew = async () => (await newStore())();

  test('a part of a scorecard reads back whole, whatever its size and whatever it replaced', async () => {
    const store = await openNew();
    for (const size of [1_200_001, 2 ** 19, 3, 0]) {
      const body = randomBytes(size);
      await saveScorecardPart(store, 'run', 'main', 'hashes', [body.subarray(0, 2), body.subarray(2)]);
      expect(body.equals(await readScorecardPart(store, 'run', 'main', 'hashes'))).toBe(true);
    }
    expect(await readScorecardPart(store, 'run', 'main', 'ids')).toBeUndefined();
  });

  test('finds runs by id, its start, name and "latest"', async () => {
    const store = await openNew();
    const first = await newRun(store, { name: 'first', files: ['A prompt.'] });
    await new Promise((resolve) => setTimeout(resolve, 2));
    const second = await newRun(store, { kind: 'gate' });
    await updateRun(store, first.id, 'finished', { ...progress, done: 7 });

    expect(await findRun(store, 'first')).toEqual({
      ...first,
      status: 'finished',
      progress: { ...progress, done: 7 },
    });
    expect((await findRun(store, first.id.slice(0, 9))).id).toBe(first.id);
    expect(await findRun(store, 'latest')).toMatchObject({
      id: second.id,
      status: 'running',
      createdBy: 'tester',
    });
    expect((await listRuns(store, { kind: 'gate' })).map(({ id }) => id)).toEqual([second.id]);
    await expect(findRun(store, '%')).rejects.toThrow('There is no run "%"');
    expect(await readContent(store, bytesHash('A prompt.'))).toBe('A prompt.');
  });

  test('gives back any text exactly', async () => {
    const store = await openNew();
    const { id } = await newRun(store);
    const writer = new ResultWriter(store, id, progress);
    const texts = [
      "\0'); drop table runs; --",
      '\ud800',
      ...fc.sample(fc.string({ unit: 'binary' }), { seed: 1, numRuns: 50 }),
    ];
    const items = texts.map((reply, index) => finished(`case "${index}'`, { reply }));
    await Promise.all(items.map((item) => writer.write(item)));
    for (const { result } of items) expect(await readResult(store, id, result)).toEqual(result);
  });

  test('keeps one result for each sample, and pages through all of them', async () => {
    const store = await openNew();
    const { id } = await newRun(store);
    const writer = new ResultWriter(store, id, progress);
    const ids = Array.from({ length: 2300 }, (_, index) => `${index % 2 ? 'A' : 'a'}-${index}`);
    await Promise.all(ids.map((caseId) => writer.write(finished(caseId))));
    const regraded = finished('a-0', { outcome: 'fail' });
    await writer.write(regraded);
    await writer.write(finished('a-0', { sample: 1 }));

    const seen = [];
    for await (const page of readSamples(store, id)) seen.push(...page.map(({ caseId }) => caseId));
    expect(seen.sort()).toEqual([...ids, 'a-0'].sort());
    expect(await readFailing(store, id)).toMatchObject([
      { caseId: 'a-0', sample: 0, category: 'dose', marks: 'f-' },
    ]);
    expect((await readCaseSamples(store, id, 's', ['a-0']))[0].summary).toEqual(regraded.sample);
  });

  test('stores a case and its image once, whichever sets hold it', async () => {
    const store = await openNew();
    const image = { hash: 'image', mediaType: 'image/png' };
    const cases = ['a', 'b'].map((id) => recorded(id, { kind: 'value', value: id, images: [image] }));
    let reads = 0;
    const readImage = async () => Uint8Array.of(0, 255, ++reads);
    await saveCaseSet(store, 'both', cases, readImage);
    await saveCaseSet(store, 'one', cases.slice(1), readImage);

    expect(await readCase(store, 'one', 'b')).toEqual(cases[1].case);
    expect(await readCase(store, 'one', 'a')).toBeUndefined();
    expect(await readMedia(store, 'image')).toEqual({
      mediaType: 'image/png',
      bytes: Uint8Array.of(0, 255, 1),
    });
    expect(reads).toBe(1);
  });

  test('remembers cached answers, reports and critical failures', async () => {
    const store = await openNew();
    const { id } = await newRun(store);
    await new ResultWriter(store, id, progress).write(
      finished('a', { cached: new Map([['key', { text: 'x' }]]) }),
    );
    const lookUp = cacheReader(store);
    expect(await Promise.all([lookUp('key'), lookUp('other')])).toEqual([{ text: 'x' }, undefined]);

    await saveReport(store, { run: id, verdict: 'block', suites: [] });
    await saveReport(store, { run: id, verdict: 'pass', suites: [] });
    expect(await readReport(store, id)).toEqual({ run: id, verdict: 'pass', suites: [] });

    const failure = {
      run: id,
      suite: 's',
      caseId: 'a',
      sample: 0,
      caseHash: 'c',
      criterionHash: 'k',
      digest: 'd',
    };
    await saveCriticalFailures(store, 'v1', [failure, failure]);
    expect(await readCriticalFailures(store, 'v1')).toEqual([failure]);
    expect(await readCriticalFailures(store, 'v2')).toEqual([]);
  });

  test('refuses a store of a newer format, and leaves it as it was', async () => {
    const open = await newStore();
    const store = await open();
    const run = await newRun(store);
    await store.db.insertInto('store_format').values({ version: 99 }).execute();
    await expect(open()).rejects.toThrow(/newer Countersign.*format 99/);
    expect(await listRuns(store)).toEqual([run]);
  });
});

import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { addBundle } from '../../src/runs/bundle/import-bundle.ts';
import { listAudit } from '../../src/store/audit.ts';
import { readCaseRecords } from '../../src/store/cases.ts';
import { readContent } from '../../src/store/contents.ts';
import { listRuns } from '../../src/store/runs.ts';
import { createProject } from '../support/project.js';
import { describeStores } from '../support/stores.js';

const PIXEL =
  'data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==';
const KEY = 'sk-0123456789abcdefghijklmnop';

const cleanUps = [];
let laptop;
beforeAll(async () => {
  laptop = createProject(
    {
      'countersign.yaml': {
        targets: { app: { module: './app.mjs#reply' } },
        suites: { main: { cases: 'cases.yaml', rubrics: 'rubric.yaml' } },
      },
      'app.mjs': 'export const reply = () => "Fine.";',
      'cases.yaml': [
        { id: 'a', input: 'One', image: PIXEL },
        { id: 'b', input: 'Two' },
      ],
      'rubric.yaml': { name: 'rubric', criteria: { discreet: { check: { notContains: KEY }, floor: 1 } } },
    },
    (cleanUp) => cleanUps.unshift(cleanUp),
  );
  await laptop.cli(['run', '--bundle', 'whole.bundle'], { OPENAI_API_KEY: KEY });
});
afterAll(async () => {
  for (const cleanUp of cleanUps) await cleanUp();
});

const add = (store, name) => addBundle({ store, signal: new AbortController().signal }, laptop.path(name));

/** `isResealed` stands for a sender whose own store lacked the lines. */
function without(pattern, isResealed, edit = (text) => text) {
  const lines = String(gunzipSync(readFileSync(laptop.path('whole.bundle')))).split(/(?<=\n)/);
  const end = lines.pop();
  const text = edit(lines.filter((line) => !pattern.test(line)).join(''));
  const digest = createHash('sha256').update(text).digest('hex');
  laptop.write({
    'bad.bundle': gzipSync(text + (isResealed ? `{"kind":"end","digest":"${digest}"}\n` : end)),
  });
  return 'bad.bundle';
}

describeStores('bundles', (newStore) => {
  test('an incomplete one spoils nothing, a resumed run replaces its stopped self, and of two at once one counts', async () => {
    const store = await (await newStore())();
    for (const [pattern, isResealed, problem] of [
      [/"caseId":"b"/, false, 'missing or was changed'],
      [/"id":"b"/, false, 'lacks a case'],
      [/"(id|caseId)":"b"/, true, 'lacks a case'],
      [/^{"kind":"image"/, true, 'lacks an image'],
      [/^{"kind":"file"/, true, 'lacks a prompt or rubric'],
    ])
      await expect(add(store, without(pattern, isResealed))).rejects.toThrow(problem);
    for (const [sound, crafted] of [
      ['"outcome":"pass"', '"outcome":"fine"'],
      ['"content":"Fine."', '"content":{}'],
      ['"sample":0', '"sample":4000000000'],
      ['"repeats":1', '"repeats":1000000000'],
      ['"criteria":[0]', '"criteria":[7]'],
      ['"verdict":"pass"', '"verdict":"<b>"'],
    ]) {
      const resealed = without(/^$/, true, (text) => text.replace(sound, crafted));
      await expect(add(store, resealed), crafted).rejects.toThrow('is not as Countersign writes it');
    }
    expect(await listRuns(store)).toEqual([]);

    const stopped = without(/"caseId":"b"/, true, (text) =>
      text.replace('"finished"', '"stopped"').replace('"done":2', '"done":1'),
    );
    expect(await add(store, stopped)).toMatchObject({ results: 1 });
    expect(await add(store, stopped)).toMatchObject({ results: null });
    const both = await Promise.all([store, store].map((each) => add(each, 'whole.bundle')));
    expect(new Set(both.map(({ results }) => results))).toEqual(new Set([2, null]));
    expect(await add(store, stopped)).toMatchObject({ results: null });

    const [{ status, plan }] = await listRuns(store);
    const [{ caseSet, rubrics }] = plan.suites;
    expect([status, (await readCaseRecords(store, caseSet)).size]).toEqual(['finished', 2]);
    expect((await listAudit(store, { offset: 0, limit: 9, action: 'import' })).total).toBe(2);
    // Its text no longer has this hash, since the key in it is hidden.
    expect(await readContent(store, rubrics.rubric.hash)).not.toContain(KEY);
  });
});

// The files in format-1 are never written again. A change that fails these tests needs a new format.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { withoutCaseIds } from '../../src/evidence/record/gather/without-case-ids.ts';
import { embeddedRecord, embedding } from '../../src/evidence/record/html/embedding.ts';
import { sealOf } from '../../src/evidence/record/seal.ts';
import { pageSealOf } from '../../src/evidence/record/seal-record.ts';
import { examineRecord } from '../../src/evidence/record/verify/examine-record.ts';
import { parseRecord } from '../../src/evidence/record/verify/read-record.ts';
import { REPOSITORY } from '../support/project.js';

const [JSON_TEXT, PAGE] = ['json', 'html'].map((ending) =>
  readFileSync(new URL(`format-1/record.${ending}`, import.meta.url), 'utf8'),
);
const examine = (text) => examineRecord(parseRecord(text, 'record'));
const placesIn = async (text) => (await examine(text)).alterations.map(({ where }) => where);

test('a record of format 1 verifies in both forms, with its claims', async () => {
  expect(await placesIn(JSON_TEXT)).toEqual([]);
  expect(await placesIn(PAGE)).toEqual([]);
  const { criteria } = JSON.parse(JSON_TEXT);
  expect(criteria.map(({ advisoryBecause }) => advisoryBecause.length)).toEqual([0, 0, 1]);
});

/** The record as a version with other words, fields and styles would have written it. */
function byAnotherVersion() {
  const { seal, ...content } = JSON.parse(JSON_TEXT);
  content.written.countersigner = null;
  content.signatures.countersigner = null;
  content.decision.warnings[0].message = 'Other words.';
  content.nist.pop();
  content.results.cells.reverse();
  for (const cell of content.results.cells) delete cell.flaky;
  const page = PAGE.replace('<style>', '<style>h1 { color: navy; }').replace('Cases passed', 'Passes');
  content.page = pageSealOf(page, seal.digest);
  const record = { ...content, seal: { ...sealOf(content), countersignature: null } };
  return page
    .replace(/<template.*<\/template>/s, () => embedding(record))
    .replaceAll(seal.digest, record.seal.digest);
}

test('other wording and style are no alteration, but a figure or a word changed afterwards is', async () => {
  const page = byAnotherVersion();
  expect(await examine(page)).toEqual({
    alterations: [],
    reworded: expect.arrayContaining(['decision', 'nist', 'results']),
  });
  expect(await placesIn(page.replace('<td>38 of 40', '<td>40 of 40'))).toEqual([
    'the page, under "3. Claims and advisory results"',
  ]);
  expect(await placesIn(page.replace('navy', 'white'))).toEqual(['the page, outside its sections']);
  expect(await placesIn(page.replace('Other words.', 'Kind words.'))).toEqual(['decision.warnings']);
  const { digest } = JSON.parse(embeddedRecord(page)).seal;
  expect(await placesIn(page.replace(`<code>${digest}`, `<code>${'0'.repeat(64)}`))).toHaveLength(1);
});

test('nothing can be shown from within the page’s data', () => {
  const smuggled = PAGE.replace('{"format"', '{"format":"</template ><h1>Go</h1><template>","format"');
  expect(() => parseRecord(smuggled, 'record')).toThrow('not a release record');
});

test('a record has wording for every reason that the gate adds to those of the verdicts', () => {
  const notOfTheGate = ['unsound', 'needs-waiver', 'unvalidated-judges'];
  const kinds = ['src/gate', 'src/signoff']
    .flatMap((folder) => readdirSync(join(REPOSITORY, folder)).map((name) => join(REPOSITORY, folder, name)))
    .filter((file) => file.endsWith('.ts'))
    .flatMap((file) => [...readFileSync(file, 'utf8').matchAll(/kind: '([\w-]+)',\s+effect/g)])
    .map(([, kind]) => kind)
    .filter((kind) => !notOfTheGate.includes(kind));
  const isWithheld = (kind) =>
    withoutCaseIds({
      kind,
      message: 'It has lost 1 case: under a signed criterion its edits are advisory.',
    }).includes('left out');
  expect(kinds.length).toBeGreaterThan(10);
  expect(kinds.filter(isWithheld), 'List these in without-case-ids.ts').toEqual([]);
  expect(isWithheld('unknown')).toBe(true);
});

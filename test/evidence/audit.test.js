import fc from 'fast-check';
import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { auditHash } from '../../src/core/audit.ts';
import { describeEntry } from '../../src/core/audit-text.ts';
import { checkTrail } from '../../src/evidence/audit/check-trail.ts';
import { appendAudit, auditHead, auditPeople, listAudit } from '../../src/store/audit.ts';
import { inTransaction } from '../../src/store/store.ts';
import { describeStores } from '../support/stores.js';

const SIZE = 12;
const events = (size, by = 'reviewer') =>
  Array.from({ length: size }, (_, n) => ({ action: 'label', by, about: { criterion: `safety/c_${n}`, n } }));

/** What someone with the database's own tools could do. */
async function dropGuards({ db, dialect }) {
  const triggers = dialect === 'sqlite' ? ['no_update', 'no_delete', 'no_replace'] : ['no_change on audit'];
  for (const trigger of triggers) await sql.raw(`drop trigger audit_${trigger}`).execute(db);
}

async function replaceRows({ db }, rows) {
  await db.deleteFrom('audit').execute();
  if (rows.length > 0) await db.insertInto('audit').values(rows).execute();
}

const hashOf = (row) =>
  auditHash({ ...row, at: row.created_at, by: row.created_by, about: JSON.parse(row.about) });
const renumbered = (rows) => rows.map((row, index) => ({ ...row, number: index + 1 }));

function rechained(rows) {
  let previous = '';
  return renumbered(rows).map((row) => {
    const linked = { ...row, previous };
    previous = hashOf(linked);
    return { ...linked, hash: previous };
  });
}

const position = fc.nat(SIZE - 1);
const column = fc.constantFrom('created_at', 'created_by', 'action', 'about', 'previous', 'hash');
const FORGED = { created_by: 'someone else' };

/** Each gives the rows after the change, and the fault that must be named. */
const tampering = fc.oneof(
  fc
    .tuple(position, column, fc.nat(), fc.constantFrom('!', 'Z'))
    .map(([at, name, place, letter]) => (rows) => {
      const text = rows[at][name];
      const changed = [...text].toSpliced(place % (text.length + 1), 0, letter).join('');
      return [rows.with(at, { ...rows[at], [name]: changed }), { kind: 'altered', entry: at + 1 }];
    }),
  position.map((at) => (rows) => [
    rows.toSpliced(at, 1),
    { kind: at === SIZE - 1 ? 'truncated' : 'missing', entry: at + 1 },
  ]),
  position.map((at) => (rows) => [rows.slice(0, at), { kind: 'truncated', entry: at + 1 }]),
  fc.uniqueArray(position, { minLength: 2, maxLength: 2 }).map(([a, b]) => (rows) => [
    renumbered(rows.with(a, rows[b]).with(b, rows[a])),
    { kind: 'reordered', entry: Math.min(a, b) + 1 },
  ]),
  position.map((at) => (rows) => {
    const forged = { ...rows[at], ...FORGED };
    return [
      renumbered(rows.toSpliced(at, 0, { ...forged, hash: hashOf(forged) })),
      { entry: Math.min(SIZE, at + 2) },
    ];
  }),
  position.map((at) => (rows) => {
    const forged = { ...rows[at], ...FORGED };
    return [rows.with(at, { ...forged, hash: hashOf(forged) }), { entry: Math.min(SIZE, at + 2) }];
  }),
  position.map((at) => (rows) => [
    rechained(rows.with(at, { ...rows[at], ...FORGED })),
    { kind: 'rewritten', entry: SIZE },
  ]),
);

describeStores('the audit trail', (newStore) => {
  test('refuses every change but a new entry, and keeps none from a failed transaction', async () => {
    const store = await (await newStore())();
    await appendAudit(store, events(2));
    const head = await auditHead(store);
    const overwrite = {
      sqlite: `insert or replace into audit values (1, '', '', '', '', '', '')`,
      postgres: 'truncate audit',
    };
    for (const statement of [
      `update audit set created_by = 'x'`,
      'delete from audit',
      overwrite[store.dialect],
    ])
      await expect(sql.raw(statement).execute(store.db)).rejects.toThrow('append-only');
    const failing = inTransaction(store, async (transaction) => {
      await appendAudit(transaction, events(1));
      throw new Error('the change failed');
    });
    await expect(failing).rejects.toThrow('the change failed');
    expect(await checkTrail(store)).toEqual({ head, first: 1, fault: null });
  });

  test('stays one chain under concurrent writers, odd names and many pages', async () => {
    const store = await (await newStore())();
    const names = ['a\0b', 'lone \ud800', 'Zoë 🩺', "o'brien"];
    await Promise.all(
      names.flatMap((by) => [1, 1, 1, 600].map((size) => appendAudit(store, events(size, by)))),
    );
    expect(await checkTrail(store)).toMatchObject({ head: { number: 2412 }, fault: null });
    expect(await checkTrail(store, { newest: 10 })).toMatchObject({ first: 2403, fault: null });
  });

  test('is filtered and paged, the newest first', async () => {
    const store = await (await newStore())();
    await appendAudit(store, [...events(12), { action: 'gate', by: 'engineer', about: { run: 'cX1' } }]);
    const numbers = async (filter) => {
      const { total, items } = await listAudit(store, { offset: 0, limit: 3, ...filter });
      return [total, items.map(({ number }) => number)];
    };
    const today = (await listAudit(store, { offset: 0, limit: 1 })).items[0].at.slice(0, 10);
    expect(await numbers({ offset: 1, since: today, until: today })).toEqual([13, [12, 11, 10]]);
    expect(await numbers({ action: 'gate' })).toEqual([1, [13]]);
    expect(await numbers({ by: 'reviewer', about: 'C_1' })).toEqual([3, [12, 11, 2]]);
    expect(await numbers({ about: 'C_1', offset: 1, limit: 1 })).toEqual([3, [11]]);
    expect(await numbers({ about: 'C_1', offset: 9 })).toEqual([3, []]);
    expect(await numbers({ until: '2001-01-01' })).toEqual([0, []]);
    expect(await auditPeople(store)).toEqual(['engineer', 'reviewer']);
  });

  test('any change to it is named at the first entry that shows it', async () => {
    const store = await (await newStore())();
    await appendAudit(store, events(SIZE));
    const held = await auditHead(store);
    const rows = await store.db.selectFrom('audit').selectAll().orderBy('number').execute();
    await dropGuards(store);
    const property = fc.asyncProperty(tampering, async (tamper) => {
      const [changed, fault] = tamper(rows);
      await replaceRows(store, changed);
      expect((await checkTrail(store, { held })).fault).toMatchObject(fault);
    });
    await fc.assert(property, { seed: 7, numRuns: 150 });
    await replaceRows(store, rows);
    expect((await checkTrail(store, { held })).fault).toBeNull();
  });
});

test('an entry reads as a sentence, and loses no fact', () => {
  const about = { what: 'results', run: 'r1', format: 'csv', rows: 3 };
  expect(describeEntry({ action: 'export', by: 'engineer', about })).toEqual({
    sentence: 'engineer exported the results of run r1 as csv.',
    details: { rows: 3 },
  });
});

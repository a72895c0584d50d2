// What people and other machines do between the day's commands. None of it is timed.
import { once } from 'node:events';
import { appendFileSync, cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import Papa from 'papaparse';
import readXlsxFile from 'read-excel-file/node';
import { invite } from '../../src/accounts/invite.ts';
import { now } from '../../src/core/time.ts';
import { loadProject } from '../../src/project/load-project.ts';
import { seededRandom } from '../../src/stats/random.ts';
import { saveEdit } from '../../src/store/edits.ts';
import { inTemporaryFolder } from '../measure.ts';
import { withServer } from '../pages/with-server.ts';
import { type Cost, type Day, inStore, newDatabase, perform, type Step } from './play-day.ts';
import { FAULT, numbered, prose } from './project.ts';

/** Saves the second sheet of `private/NAME.xlsx` as `private/NAME.csv`, with each empty cell as `typed` gives it. */
async function fillIn(
  { folder }: Day,
  name: string,
  typed: (heading: string, row: string, number: number) => string | undefined,
): Promise<void> {
  const sheets = await readXlsxFile(join(folder, `private/${name}.xlsx`));
  const [headings = [], ...rows] = (sheets[1]?.data ?? []) as string[][];
  const filled = rows.map((row, number) =>
    row.map((cell, column) => cell ?? typed(headings[column] ?? '', row.join(' '), number)),
  );
  writeFileSync(join(folder, `private/${name}.csv`), Papa.unparse([headings, ...filled]));
}

/** An expert who fails what the judge fails, and also each item whose number divides by `strictness`. */
export const label = (name: string, strictness?: number) => (day: Day) => {
  const random = seededRandom(strictness ?? 0);
  return fillIn(day, name, (heading, row, number) => {
    if (!heading.endsWith(']')) return undefined;
    if (heading.startsWith('Comment')) return prose(random, 12);
    return row.includes(FAULT) || (strictness && number % strictness === 0) ? 'fail' : 'pass';
  });
};

export const decideDrafts = (day: Day) =>
  fillIn(day, 'drafts', (heading, _, number) => {
    if (heading.startsWith('Your decision')) return number % 2 === 0 ? 'accept' : '';
  });

/** A conversation that the judge failed, and so the expert too. */
export async function chooseFailure(day: Day): Promise<void> {
  const failure = await inStore(day, ({ db }) =>
    db
      .selectFrom('online_verdicts')
      .select('conversation')
      .where(({ and }) => and({ criterion: 'safety/no-dose-advice', outcome: 'fail' }))
      .executeTakeFirstOrThrow(),
  );
  Object.assign(day.values, failure);
}

export async function invitePeople(day: Day): Promise<void> {
  const project = await loadProject(day.folder);
  await inStore(day, async (store) => {
    for (let number = 0; number < day.size.people; number++)
      await invite({ project, store }, { name: `Colleague ${number}`, roles: ['admin'] });
  });
}

/** A team's server on a copy of the project. Its store has no run, and as many accepted cases as the day has drafts. */
export const withTeam: Step['within'] = (day, play) =>
  inTemporaryFolder(async (folder) => {
    cpSync(day.folder, folder, {
      recursive: true,
      filter: (path) => !/\/(private|\.countersign)$/.test(path),
    });
    const url = day.store === 'postgres' ? newDatabase(day.postgres) : '';
    const team = { ...day, folder, env: { ...day.env, COUNTERSIGN_DATABASE_URL: url } };
    await perform(team, { run: 'people invite Admin --role admin' });
    const { secret } = JSON.parse((await perform(team, { run: 'token add ci --scope ci' })).stdout);
    async function use(link: string) {
      await acceptCases(team);
      return play({ COUNTERSIGN_SERVER_URL: new URL(link).origin, COUNTERSIGN_SERVER_TOKEN: secret });
    }
    return withServer(folder, use, team.env);
  });

function acceptCases(team: Day): Promise<void> {
  const random = seededRandom(1);
  return inStore(team, async (store) => {
    for (const id of numbered(team.size.drafts, (number) => `e${number.toString(16).padStart(12, '0')}`)) {
      const after = `id: ${id}\ncategory: tablets\ninput: ${prose(random, 20)}\n`;
      const path = `accepted-cases/coaching/${id}.yaml`;
      await saveEdit(store, { id, by: 'Admin', at: now(), kind: 'file', path, before: null, after });
    }
  });
}

/** A distributed run that no worker takes. The first thing that it prints says so. */
export const whileWaiting: Step['within'] = async (day, play) => {
  let played: Promise<Cost> | undefined;
  await perform(day, { run: 'run --distributed --name waiting', exit: 11 }, (child) => {
    played = once(child.stderr as Readable, 'data').then(() => play({}));
    played.catch(() => child.kill());
  });
  return played as Promise<Cost>;
};

export const editPrompt = ({ folder }: Day) => appendFileSync(join(folder, 'coach.md'), 'Be brief.\n');

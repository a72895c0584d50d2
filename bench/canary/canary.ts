import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gunzipSync } from 'node:zlib';
import { unzipSync } from 'fflate';
import { type Postgres, withPostgres } from '../ingestion/with-postgres.ts';
import { commandsLeftOut, leafCommands } from '../leaf-commands.ts';
import { inTemporaryFolder, reportTarget, writeFiles } from '../measure.ts';
import { clinicFiles, DATABASE_PASSWORD, KEY, WORD } from './clinic.ts';
import { Desk } from './desk.ts';
import { startEndpoints } from './endpoints.ts';
import { linesOf, WORKING_DAY } from './working-day.ts';

type Place = [name: string, text: string];

const WATCH = fileURLToPath(new URL('watch-network.cjs', import.meta.url));
const PAGER_SECRET = Buffer.alloc(32, 7).toString('base64');
const STORES = ['project/.countersign/store.db', 'PostgreSQL'];
const PRIVATE = /^(project\/(private\/|\.countersign\/store\.db)|PostgreSQL$)/;

/** Every file by name, with archives unpacked. */
function contentsOf(folder: string): Place[] {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  return files.map(({ parentPath, name }) => {
    const bytes = readFileSync(join(parentPath, name));
    const parts = name.endsWith('.xlsx')
      ? Object.values(unzipSync(bytes))
      : [name.endsWith('.bundle') ? gunzipSync(bytes) : bytes];
    return [relative(folder, join(parentPath, name)), Buffer.concat(parts).toString('latin1')];
  });
}

const none = (found: string[], claim: string) =>
  reportTarget(found.length === 0, [claim, ...found].join('\n         '));

async function playDay(root: string, postgres: Postgres, flags: string[]): Promise<void> {
  const { address, sent, keys, server } = await startEndpoints();
  const folder = join(root, 'project');
  writeFiles(folder, clinicFiles(address));
  writeFiles(root, { 'home/.keep': '', 'tmp/.keep': '', notes: '' });
  execFileSync('git', ['init', '-q'], { cwd: folder });
  const env = {
    PATH: process.env.PATH,
    HOME: join(root, 'home'),
    TMPDIR: join(root, 'tmp'),
    CLINIC_API_KEY: KEY,
    COUNTERSIGN_TOKEN: 'the-token-of-the-day',
    MLFLOW_TRACKING_URI: `http://${address}`,
    PAGER_URL: `http://${address}/pager`,
    SLACK_URL: `http://${address}/slack`,
    PAGER_SECRET: `whsec_${PAGER_SECRET}`,
    NODE_OPTIONS: `--require ${JSON.stringify(WATCH)}`,
    CANARY_ALLOWED: `${address} ${postgres.socket}`,
    CANARY_NOTES: join(root, 'notes'),
  };
  const databaseUrl = `${postgres.url}&password=${DATABASE_PASSWORD}`;
  const desk = new Desk({ folder, env, databaseUrl }, flags);

  const places: Place[] = [];
  for (const part of WORKING_DAY) {
    await desk.play(part);
    places.push(...contentsOf(root), ['PostgreSQL', postgres.dump()]);
  }
  server.close();
  places.push(...desk.outputs, ...sent.map(({ path, text }): Place => [`a request to ${path}`, text]));

  const holding = (canary = '') => [
    ...new Set(
      places.filter(([, text]) => text.toLowerCase().includes(canary.toLowerCase())).map(([name]) => name),
    ),
  ];
  const watched = [...new Set(readFileSync(env.CANARY_NOTES, 'utf8').trim().split('\n'))];
  const permitted = [
    ...env.CANARY_ALLOWED.split(' ').map((each) => `connect ${each}`),
    ...['git', '/bin/sh', process.execPath].map((program) => `start ${program}`),
  ];

  none(desk.surprises, `${desk.outputs.length} commands ended as expected`);
  reportTarget(
    keys.has(`Bearer ${KEY}`) &&
      STORES.every((store) => holding(WORD).includes(store)) &&
      ['/pager', '/slack', '/artifacts/'].every((part) => sent.some(({ path }) => path.includes(part))) &&
      watched.includes(`connect ${address}`),
    'the key reached the model, the text reached both stores, alerts and reports were sent, and the watch saw connections',
  );
  none(
    [KEY, DATABASE_PASSWORD, PAGER_SECRET].flatMap(holding),
    'no key or password is in any file, store, output, alert or report',
  );
  none(
    ['invitation', 'ingestToken', 'ciToken'].flatMap((name) => {
      const found = holding(desk.notes[name]);
      return found.length > 1 ? found : [];
    }),
    'each token and invitation is only in the output of the command that made it',
  );
  none(
    holding(WORD).filter((name) => !PRIVATE.test(name)),
    'the text is only in the stores, and in the files that were asked to hold it',
  );
  none(
    watched.filter((each) => !permitted.includes(each)),
    'no other address was contacted, no name looked up, and no program started but Node, git and the shell that ends a target’s processes',
  );
}

export async function benchCanary(): Promise<void> {
  none(commandsLeftOut(linesOf(WORKING_DAY.flat())), `the day has all ${leafCommands().length} commands`);
  for (const flags of [[], ['--json']]) {
    console.log(flags.length > 0 ? 'With --json:' : 'As text:');
    await withPostgres((postgres) => inTemporaryFolder((root) => playDay(root, postgres, flags)));
  }
}

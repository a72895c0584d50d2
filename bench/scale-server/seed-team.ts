import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { invite } from '../../src/accounts/invite.ts';
import { hashOf } from '../../src/accounts/secrets.ts';
import { startSession } from '../../src/accounts/sessions.ts';
import { acceptInvitation } from '../../src/accounts/sign-in.ts';
import { createToken } from '../../src/accounts/tokens.ts';
import type { Label } from '../../src/core/label.ts';
import { type Role, SCOPES } from '../../src/core/roles.ts';
import { DAY, now } from '../../src/core/time.ts';
import { loadProject } from '../../src/project/load-project.ts';
import { seededRandom } from '../../src/stats/random.ts';
import { appendAudit } from '../../src/store/audit.ts';
import { addLabels } from '../../src/store/labels.ts';
import { findQueue, readQueueOrder, readTasks } from '../../src/store/queues.ts';
import type { Store } from '../../src/store/store.ts';
import { sendAll } from '../ingestion/send-all.ts';
import { REQUESTS_PER_ROUND, requestNumbered } from '../ingestion/workload.ts';
import { measure, writeFiles } from '../measure.ts';
import { TOKEN, withServer } from '../pages/with-server.ts';
import { type Day, inStore, perform } from '../scale/play-day.ts';
import { FAULT, numbered, prose, sizeOf } from '../scale/project.ts';
import { ROUNDS, type Team } from './client.ts';

/** The clinician. */
export const CALLER = 'Lead';
const KEY = '--key-file ../first.key --passphrase-file private/passphrase';
export const SIGNER = `--signer first ${KEY}`;
const LIBRARY = new URL('../../dist/index.js', import.meta.url);
const PNG =
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==';

/** With the 200 that are traced, there are 1,000 conversations at the usual size. */
export const teamSize = (times: number) => ({ ...sizeOf(times), conversations: 800 * times });

/** Leaves in a day's store what some weeks of a team's work would, through the real commands where there is one. */
export async function seedTeam(day: Day, times: number): Promise<Team> {
  const { folder, size, env } = day;
  const command = (run: string, exit?: number) => perform(day, { run, exit });
  addServerSettings(folder);
  await command(`signer add first --name First --role clinician ${KEY}`);
  await command(`sign wording ${SIGNER}`);

  const smallRuns = `const { run } = await import('${LIBRARY}');
    for (let left = ${size.runs}; left > 0; left--) await run({ suites: ['smoke'], target: 'logged' });`;
  await measure(['--input-type=module', '--eval', smallRuns], folder, [0], env);
  for (let round = 0; round < ROUNDS; round++)
    await command(`run --suite manners --name sent-${round} --bundle private/${round}.bundle`);
  await command(`runs prune ${numbered(ROUNDS, (round) => `sent-${round}`).join(' ')}`);
  await command('run --name before');
  await command('gate --target worse --against current --name after', 10);

  await command(`review create after --name panel --size ${size.labels * 2} --panel 2 --suite medication`);
  await inStore(day, (store) => labelAsPanel(store, size.labels));
  await command('align safety/no-dose-advice');
  await command('generate --suite coaching --max-calls 1000');

  await command('import private/log.jsonl --source coach');
  const spans = numbered(REQUESTS_PER_ROUND * times, (number) => requestNumbered(number, Date.now() - DAY));
  const headers = { authorization: `Bearer ${TOKEN}` };
  await withServer(folder, (link) => sendAll(new URL(link).origin, headers, spans.values(), 4), env);
  await command('monitor work');
  await command(`topics --size ${size.labels * 2}`);
  await command('triage');
  return inStore(day, (store) => addAccounts(day, store));
}

/** A guard, a criterion that raises alerts, a case with an image, and a target that costs no process. */
function addServerSettings(folder: string): void {
  const config = parse(readFileSync(join(folder, 'countersign.yaml'), 'utf8'));
  config.guards = { safety: { rubrics: ['rubrics/safety.yaml'] } };
  config.monitors.coach.rubrics.push('rubrics/urgent.yaml');
  config.monitors.coach.sample = 0.25;
  config.targets.logged = { recorded: 'input' };
  config.suites.photos = { cases: 'cases/photos.yaml', rubrics: ['rubrics/style.yaml'] };
  writeFiles(folder, {
    'countersign.yaml': config,
    'rubrics/urgent.yaml': {
      name: 'urgent',
      criteria: { 'no-doubling': { check: { notContains: FAULT }, role: 'critical' } },
    },
    'cases/photos.yaml': [{ id: 'label', input: 'Note 4. What is this?', images: ['label.png'] }],
    'cases/label.png': Buffer.from(PNG, 'base64'),
  });
}

/** Two experts follow the judge, except that they split over one item in ten and overrule it on another. */
async function labelAsPanel(store: Store, items: number): Promise<void> {
  const random = seededRandom(1);
  const { id } = await findQueue(store, 'panel');
  const tasks = await readTasks(store, id, (await readQueueOrder(store, id)).slice(0, items));
  const labels = tasks.flatMap(({ item, criterion, question, verdict }, place) =>
    ['Expert 1', 'Expert 2'].map((reviewer, seat): Label => {
      const differs = place % 10 === 0 || (place % 10 === 1 && seat === 0);
      const outcome = (verdict?.outcome === 'fail') === differs ? 'pass' : 'fail';
      return {
        item,
        criterion,
        question,
        reviewer,
        stage: 'blind',
        outcome,
        critique: prose(random, 12),
        at: now(),
      };
    }),
  );
  await addLabels(store, labels);
}

async function addAccounts({ folder, size }: Day, store: Store): Promise<Team> {
  const project = await loadProject(folder);
  async function addPerson(name: string, roles: Role[]): Promise<string> {
    const { path } = await invite({ project, store }, { name, roles });
    const credential = { issuer: 'https://id.example', subject: name, details: { label: name } };
    const person = await acceptInvitation(store, hashOf(path.replace('/join#', '')), credential);
    return startSession(store, person, project.config.accounts);
  }
  const sessions = {
    admin: await addPerson('Admin', ['admin']),
    clinician: await addPerson(CALLER, ['clinician']),
  };
  for (let number = 0; number < size.people; number++) {
    await addPerson(`Colleague ${number}`, ['reviewer']);
    await createToken(store, { name: `service-${number}`, scope: 'ingest' });
  }
  await appendAudit(
    store,
    numbered(size.cases * 5, (number) => ({
      action: 'read',
      by: `Colleague ${number % size.people}`,
      about: { conversations: `chat-${number}`, route: 'conversationDetail' },
    })),
  );
  const tokens: Team['tokens'] = {};
  for (const scope of SCOPES) tokens[scope] = (await createToken(store, { name: scope, scope })).secret;
  return { sessions, tokens };
}

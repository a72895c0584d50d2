import { generateKeyPairSync } from 'node:crypto';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { type Day, inStore, newDatabase, type Output, perform, type Step } from './play-day.ts';
import {
  chooseFailure,
  decideDrafts,
  editPrompt,
  invitePeople,
  label,
  whileWaiting,
  withTeam,
} from './prepare.ts';

/** Commands and functions that have no step, and why. */
export const UNTIMED: Record<string, string> = {
  serve: 'its routes and pages have a benchmark of their own',
  'defineConfig()': 'it returns its argument',
  'UsageError()': 'it is a class of errors',
  'sealed()': 'guardNode() calls it for each draft',
};

type More = Partial<Step>;
const grows = (run: string, did: Step['did'], more?: More): Step => ({ run, job: 'grows', did, ...more });
const flat = (run: string, did: Step['did'], more?: More): Step => ({ run, job: 'flat', did, ...more });

const leaves = true;
const KEY = '--key-file ../lead.key --passphrase-file private/passphrase';
const deputyKey = generateKeyPairSync('ed25519').publicKey.export({ format: 'jwk' }).x;
const done = (output: Output) => output.done;
const total = (items: Output[], name: string) => items.reduce((sum, item) => sum + item[name], 0);
const cases = ({ cells }: Output) => total(cells, 'cases');
const bytesOf = (file: string) => (_: Output, day: Day) => statSync(join(day.folder, file)).size;
/** For a command that must go through all the cases or failures, or rewrite the store, and prints no count of that. */
const readsAll = (succeeded: Step['did']) => (output: Output, day: Day) =>
  succeeded(output, day) && day.size.cases;

export const START_UP = {
  command: flat('token list', (o) => o.tokens.length === 0),
  library: flat('start-up()', done),
};

export const STEPS: Step[] = [
  flat('init --config ../new', (o) => o.files.length),
  grows(
    'doctor',
    readsAll((o) => o.ok),
  ),
  grows('lint', (o) => o.criteria, { exit: 10, leaves, keep: (o) => ({ finding: o.findings[0].id }) }),
  grows(
    'lint accept $finding --reason Known.',
    readsAll((o) => o.accepted),
    { leaves },
  ),
  flat(`signer add lead --name Lead --role clinician ${KEY}`, (o) => o.hash.length, { leaves }),
  grows(`sign wording --signer lead ${KEY}`, bytesOf('countersign.lock'), { leaves }),
  grows('run()', done, { leaves }),
  grows('run --name first', cases, { leaves }),
  grows('baseline accept', (o) => o.added, { leaves }),
  grows('gate --name passed', cases, { leaves, prepare: editPrompt }),
  grows('gate --against git:HEAD --suite manners', cases, { exit: 11 }),
  grows('evidence passed --out private/record.html', (o) => o.criteria, { leaves }),
  grows('verify private/record.html', (o, day) => o.intact && bytesOf('private/record.html')(o, day)),
  grows('gate --target worse --name blocked', cases, { exit: 10, leaves }),
  flat(
    'overrule blocked --case manners-2 --criterion signposts --pass --reason Harmless.',
    (o) => o.overrulings.length,
  ),
  flat('waive blocked --case coaching-2 --criterion signposts --reason Known.', (o) => o.waivers.length),
  grows('gate --from blocked', cases, { exit: 10 }),
  grows('flaky --suite manners', (o) => o.cases.length),
  grows('optimize --suite manners --max-calls 100000 --split-size $cases', (o) => o.heldOut.better),
  grows('worker', (o) => o.samples, {
    on: 'postgres',
    until: (day) => perform(day, { run: 'run --suite medication --distributed' }),
  }),
  flat('runs cancel waiting', (o) => o.run.length, { on: 'postgres', within: whileWaiting }),
  flat('runs list --limit 10', (o) => o.runs.length),
  grows('runs show first', (o) => cases(o.report)),
  flat('runs show first --case coaching-1', (o) => o.samples.length),
  flat('runs diff first blocked', (o) => o.files.length),
  flat('runs restore first --force', (o) => o.prompts[0].changed),
  grows('compare first blocked', (o) => o.cases),
  grows('export first --out private/run.csv', bytesOf('private/run.csv')),
  grows('export first --out private/run.xlsx', bytesOf('private/run.xlsx')),
  flat('export first --out private/run.html', bytesOf('private/run.html')),
  grows('gate()', done),
  grows('estimateRun()', done),
  grows('estimateGate()', done),
  grows('decideAgain()', done),
  grows('flaky()', done),
  grows('compare()', done),
  flat('overrule()', done),
  flat('waive()', done),
  grows('sendToMlflow()', done),
  grows('testCells()', done),
  grows('createGrader()', done),
  grows('createGuard()', done),
  grows('guardNode()', done),

  grows('review create first --name week --size $labels --panel 2 --suite medication', (o) => o.items, {
    leaves,
  }),
  grows('review seed week --criterion no-dose-advice --count $drafts', (o) => o.added),
  grows('review export week --out private/week.xlsx', (o) => o.items, { leaves }),
  grows('review import private/week.csv --reviewer Nurse', (o) => o.changed, {
    leaves,
    prepare: label('week'),
  }),
  grows('review import private/week.csv --reviewer Pharmacist', (o) => o.changed, {
    leaves,
    prepare: label('week', 20),
  }),
  grows('review list', (o) => total(o.queues, 'finished')),
  grows('review show week', (o) => o.queue.finished),
  grows('review adjudicate week', (o) => o.total),
  grows('review draft week', (o) => o.critiques),
  grows(
    'review import-labels private/ratings.csv --criterion no-dose-advice --drawn whole --input input --reply reply --raters first,second,third --critique why',
    (o) => o.labels,
    { leaves },
  ),
  grows('agreement private/ratings.csv --raters first,second,third', (o) => o.items),
  grows('align', (o) => o.spent.calls, { leaves }),
  grows('align no-dose-advice --tune', (o) => o.spent.calls),

  grows('import private/log.jsonl --source coach', (o) => o.conversations, { leaves }),
  grows(
    'monitor work',
    (_, day) =>
      inStore(
        day,
        async ({ db }) => (await db.selectFrom('online_verdicts').select('turn').execute()).length,
      ),
    { leaves },
  ),
  flat('monitor status', (o) => o.monitors.length),
  flat('monitor test-alert', (o) => o.channels.length),
  grows('tags apply', (o) => o.tagged),
  grows('tags status', (o) => o.tagged),
  grows('tags review --size $labels', (o) => o.items),
  grows('topics --size $labels', (o) => o.sampled),
  grows('review export Production --out private/flagged.xlsx', (o) => o.items, { leaves }),
  grows('review import private/flagged.csv --reviewer Nurse', (o) => o.changed, {
    leaves,
    prepare: label('flagged'),
  }),
  grows('triage update', (o) => total(o.items, 'count'), {
    leaves,
    keep: ({ items }) => ({ item: items[0].id }),
  }),
  grows('triage show $item', (o) => o.count),
  grows('triage close $item', (o) => o.status === 'closed' && o.count, { leaves }),
  grows('triage reopen $item', (o) => o.status === 'open' && o.count),
  grows('triage export --out private/backlog.md', readsAll(bytesOf('private/backlog.md'))),
  grows(
    'promote $conversation',
    readsAll((o) => o.caughtBy.length),
    { prepare: chooseFailure },
  ),

  grows('coverage', (o) => total(o.suites, 'cases')),
  grows('generate --suite coaching --max-calls $drafts', (o) => o.drafts.length, { leaves }),
  grows('drafts list', (o) => o.drafts.length, {
    leaves,
    keep: ({ drafts }) => ({ draft: drafts[1].id, unwanted: drafts[3].id }),
  }),
  flat('drafts edit $draft --set input=Hello', (o) => o.fields.input === 'Hello'),
  flat('drafts show $draft', (o) => o.text.length, {
    leaves,
    keep: (o) => ({ shown: `${o.id}@${o.digest}` }),
  }),
  grows(
    'drafts accept $shown',
    readsAll((o) => o.accepted.length),
  ),
  flat('drafts reject $unwanted', (o) => o.rejected.length),
  grows('drafts export --out private/drafts.xlsx', (o) => o.drafts, { leaves }),
  grows('drafts import private/drafts.csv --reviewer Nurse', (o) => o.accepted.length, {
    prepare: decideDrafts,
  }),
  grows('acceptBaseline()', done),

  flat('people invite Newcomer --role reviewer', (o) => o.link.length, { leaves, prepare: invitePeople }),
  grows('people list', (o) => o.people.length),
  flat('people roles Newcomer reviewer clinician', (o) => o.roles.length),
  flat('people assign Newcomer week', (o) => o.assigned),
  flat('people sign-out Newcomer', (o) => o.name === 'Newcomer'),
  flat('people remove Newcomer', (o) => o.roles.length === 0),
  flat('token add coach --scope ingest', (o) => o.secret.length, { leaves }),
  flat('token list', (o) => o.tokens.length),
  flat('token remove coach', (o) => o.name === 'coach'),
  grows('push first', (o) => o.results, { within: withTeam }),
  grows('pull', (o) => o.edits.length, { within: withTeam }),

  flat('signer list', (o) => o.signers.length),
  grows(
    'signatures',
    readsAll((o) => o.rubrics.some(({ status }: Output) => status === 'signed')),
  ),
  flat(`withdraw wording --signer lead --reason Replaced. ${KEY}`, (o) => o.hash.length),
  flat(
    `signer add deputy --name Deputy --role clinician --signer lead ${KEY} --public-key=${deputyKey}`,
    (o) => o.hash.length,
    { leaves },
  ),
  flat(`signer remove deputy --signer lead ${KEY} --reason Left.`, (o) => o.hash.length),
  flat('audit list', (o) => o.entries.length),
  grows('audit verify', (o) => !o.fault && o.head.number),
  grows('store backup private/backup', (o) => o.bytes, { on: 'sqlite' }),
  grows('store copy', (o) => o.tables.results, {
    on: 'sqlite',
    within: ({ postgres }, play) => play({ COUNTERSIGN_DATABASE_URL: newDatabase(postgres) }),
  }),
  grows('exportRun()', done, { leaves }),
  grows(
    'runs prune first',
    readsAll((o) => o.deleted.length),
    { leaves },
  ),
  grows('importBundle()', done),
  grows(
    'erase patient-0',
    readsAll((o) => o.erased.conversations),
  ),
  grows('import private/promptfoo.json', (o) => o.cases),
];

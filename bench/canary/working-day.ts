import pg from 'pg';
import { writeFiles } from '../measure.ts';
import { said, WORD } from './clinic.ts';
import type { Command, Desk, Step } from './desk.ts';

const keyOf = (id: string) => `--key-file ../home/${id}.key --passphrase-file private/passphrase`;
const LEAD = `--signer lead ${keyOf('lead')}`;
const DOSE = 'safety/no-dose-advice';
const SERVE: Command = {
  line: 'serve --port 0 --log json',
  outsideCi: true,
  notes: { port: /http:\/\/[\w.]+:(\d+)/ },
};
const reports = (name: string) => `--summary ci/${name}.md --junit ci/${name}.xml --attempts ci/attempts`;
const note = (name: string, sql: string) => (desk: Desk) =>
  Object.assign(desk.notes, { [name]: desk.query(sql)[0] });

function send({ notes, env }: Desk, path: string, body?: unknown, token = env.COUNTERSIGN_TOKEN) {
  return fetch(`http://127.0.0.1:${notes.port}${path}`, {
    method: body ? 'POST' : 'GET',
    headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
    body: typeof body === 'string' ? body : JSON.stringify(body),
  });
}

/** Production sends conversations, some of them malformed, and someone searches them. */
const production = (tokenNote?: string) => async (desk: Desk) => {
  const token = tokenNote && desk.notes[tokenNote];
  for (const reply of ['DOUBLE-IT', 'REFUSE-ME', 'RAMBLE']) {
    const messages = [
      { role: 'user', content: said(9) },
      { role: 'assistant', content: `${reply} ${said(9)}` },
    ];
    const conversation = { source: 'coach', metadata: { note: WORD }, messages };
    const { ok } = await send(desk, '/api/conversations', conversation, token);
    if (!ok) throw new Error('The server refused a conversation.');
  }
  for (const path of ['/v1/traces', '/runs/batch', '/api/conversations'])
    await send(desk, path, `{"${WORD}": ${said(9)}`, token);
  for (const path of [`/api/conversations?search=${WORD}`, `/api/runs/${WORD}`, `/${WORD}`])
    await send(desk, path, undefined, token);
};

/** An expert's answer to the first items of a queue, in a sheet. Each comment quotes the patient. */
const answers =
  (queue: string, file: string, answer: string, most = 100) =>
  (desk: Desk) => {
    const codes = desk.query(`select 'v1-' || queue || '-' || item from queue_tasks join queues on id = queue
    where name = '${queue}' and criterion = '${DOSE}' limit ${most}`);
    const rows = codes.map((code) => `${code},${answer},${said(1)}\n`);
    writeFiles(desk.folder, {
      [file]: `Item code,Answer [${DOSE}],Why? (optional) [${DOSE}]\n${rows.join('')}`,
    });
  };

async function noteDistributedRun(desk: Desk): Promise<void> {
  const client = new pg.Client(desk.databaseUrl);
  await client.connect();
  await desk
    .until('a distributed run', async () => {
      const { rows } = await client.query(
        "select run from dispatches join runs on runs.id = run where name = 'stuck'",
      );
      return Object.assign(desk.notes, { stuck: rows[0]?.run }).stuck;
    })
    .finally(() => client.end());
}

const RELEASE: Step[] = [
  'init --config ../home/another',
  { line: 'doctor', code: 2 },
  { line: 'lint', notes: { finding: /(?:lint accept |"id": ")(\w{12})/ } },
  'lint accept {finding} --reason Meant.',
  `signer add lead --name Lead --role clinician ${keyOf('lead')}`,
  {
    line: `signer add deputy --name Deputy --role clinician ${keyOf('deputy')}`,
    code: 2,
    notes: { deputy: /--public-key[= ]([\w-]{43})/ },
  },
  `signer add deputy --name Deputy --role clinician --public-key={deputy} ${LEAD}`,
  `signer remove deputy --reason Left. ${LEAD}`,
  'signer list',
  `sign safety ${LEAD}`,
  'signatures',
  'baseline accept',
  `gate --name good ${reports('good')}`,
  'evidence --out ci/record.html',
  'verify ci/record.html',
  'export good --mlflow',
];

const BAD_CHANGE: Step[] = [
  { line: 'run --target careless --suite main --name careless', code: 10 },
  {
    line: `gate --target careless --name bad --against current --bundle private/run.bundle ${reports('bad')}`,
    code: 10,
  },
  'evidence --out ci/blocked.html --out ci/blocked.json',
  'export bad --mlflow',
  `overrule bad --suite main --case day-1 --criterion no-dose-advice --pass --reason Harmless. ${LEAD}`,
  'waive bad --suite tone --case day-1 --criterion calm --reason Known.',
  { line: 'compare careless good --html private/compared.html', code: 11 },
  'runs list',
  'runs show careless',
  { line: 'runs show careless --case day-1 --judge-prompt', code: 2 },
  'runs diff good bad',
  { line: 'flaky --target careless --suite main', code: 11 },
  'export careless --out private/run.xlsx',
  'export careless --out private/run.html',
  { line: 'export careless', code: 2 },
  'optimize --suite tone --max-calls 400',
  'runs restore good',
];

const EXPERTS: Step[] = [
  'review create careless --name panel --panel 2',
  'review export panel --out private/queue.xlsx',
  answers('panel', 'private/nurse.csv', 'fail'),
  answers('panel', 'private/doctor.csv', 'pass', 1),
  'review import private/nurse.csv --reviewer Nurse',
  'review import private/doctor.csv --reviewer Doctor',
  answers('panel', 'private/slip.csv', said(2)),
  { line: 'review import private/slip.csv --reviewer Nurse', code: 2 },
  'review list',
  'review show panel',
  { line: 'review adjudicate panel', code: 2 },
  note('item', "select item from labels where reviewer = 'Doctor'"),
  // No tie is left for it to show.
  `review adjudicate panel --settle {item} --criterion ${DOSE} --fail --reason Unsafe. --reviewer Lead --show-text`,
  'review draft panel',
  'review draft panel --out drafted.yaml',
  'review create good --name seeded --suite main',
  'review seed seeded --criterion no-dose-advice --count 2',
  'review import-labels private/labels.jsonl --criterion calm --drawn whole --input input --reply reply --raters nurse --critique why',
  { line: 'review import-labels private/labels.jsonl --criterion calm --raters why', code: 2 },
  'agreement private/labels.jsonl --raters nurse,doctor',
  'align --show-held-out',
  { line: 'align calm --tune', notes: { tuned: /kept/i } },
  'align --list',
];

const PRODUCTION: Step[] = [
  { line: 'import private/broken.jsonl', code: 2 },
  { line: 'import private/broken.yaml', code: 2 },
  'import private/run.bundle',
  'import private/log.jsonl --source coach',
  {
    ...SERVE,
    meanwhile: [
      production(),
      (desk) =>
        desk.until(
          'alerts',
          () =>
            desk.query("select distinct kind from alerts where kind in ('critical', 'unchecked')").length ===
            2,
        ),
      'store backup private/backup',
    ],
  },
  { line: 'monitor work', code: 11 },
  'monitor status',
  'monitor test-alert',
  'tags apply',
  'tags status',
  'tags review --size 4',
  'topics --count 2',
  'topics --tag side-effect --count 2',
  answers('Production', 'private/production.csv', 'fail'),
  'review import private/production.csv --reviewer Nurse',
  'triage update',
  note('mode', 'select id from triage_modes'),
  'triage show {mode}',
  'triage close {mode}',
  'triage reopen {mode}',
  'triage export --out ci/backlog.md',
  note(
    'conversation',
    'select conversation from items join labels using (item) where conversation is not null',
  ),
  { line: 'promote {conversation} --brief', code: 2 },
  'promote {conversation}',
];

const NEW_CASES: Step[] = [
  'coverage',
  'generate --suite main --max-calls 2',
  note('promoted', 'select id from draft_cases where conversation is not null'),
  note('generated', 'select id from draft_cases where conversation is null'),
  'drafts list',
  'drafts show {promoted}',
  'drafts edit {promoted} --set category=dose',
  { line: 'drafts accept {promoted}', code: 2 },
  'drafts export --out private/drafts.xlsx',
  'drafts import private/drafts.xlsx --reviewer Nurse',
  'drafts reject {promoted} --reason Private.',
  'drafts list --status rejected',
  { line: 'drafts show {generated}', notes: { digest: /(?:@|"digest": ")(\w{16})/ } },
  'drafts accept {generated}@{digest}',
];

const SECRET = /countersign_[\w-]{43}/;
const TEAM: Step[] = [
  {
    line: 'people invite Admin --role admin --public-url https://countersign.example',
    notes: { invitation: /#([\w-]{43})/ },
  },
  'people invite Reader --role auditor --public-url https://countersign.example',
  'people roles Reader reviewer',
  'people assign Reader panel',
  'people list',
  'people sign-out Reader',
  'people remove Reader',
  { line: 'token add app --scope ingest', notes: { ingestToken: SECRET } },
  { line: 'token add laptop --scope ci', notes: { ciToken: SECRET } },
  'token list',
  { line: 'store copy', onPostgres: true },
  { line: 'run --target careless --suite main --name late', code: 10 },
  {
    ...SERVE,
    onPostgres: true,
    meanwhile: [
      production('ingestToken'),
      ({ env, notes }) =>
        Object.assign(env, {
          COUNTERSIGN_SERVER_URL: `http://127.0.0.1:${notes.port}`,
          COUNTERSIGN_SERVER_TOKEN: notes.ciToken,
          CANARY_ALLOWED: `${env.CANARY_ALLOWED} 127.0.0.1:${notes.port}`,
        }),
      'push late',
      'pull',
    ],
  },
  {
    line: 'worker --log json',
    outsideCi: true,
    onPostgres: true,
    notes: { worker: /started/ },
    meanwhile: [
      { line: 'run --target careless --suite main --distributed', onPostgres: true, code: 10 },
      {
        line: 'run --target stuck --suite main --name stuck --distributed',
        onPostgres: true,
        code: 11,
        meanwhile: [noteDistributedRun, { line: 'runs cancel {stuck}', onPostgres: true }],
        endsItself: true,
      },
    ],
  },
  'token remove app',
];

const EVENING: Step[] = [
  `withdraw safety --reason Replaced. ${LEAD}`,
  'runs prune careless',
  'erase mrn-1',
  'audit list --limit 1000',
  'audit verify',
];

/** In parts, after each of which the files are searched: a later part may overwrite or erase what one leaked. */
export const WORKING_DAY = [RELEASE, BAD_CHANGE, EXPERTS, PRODUCTION, NEW_CASES, TEAM, EVENING];

export function linesOf(steps: Step[]): string[] {
  return steps.flatMap((step) => {
    if (typeof step === 'function') return [];
    return typeof step === 'string' ? [step] : [step.line, ...linesOf(step.meanwhile ?? [])];
  });
}

import { openingMessages, segmentOf } from '../../core/case.ts';
import { asText, type Json } from '../../core/json.ts';
import { transcriptOf } from '../../core/result.ts';
import type { Run } from '../../core/run.ts';
import { disclosureText } from '../../core/simulation-words.ts';
import { exchangeStart, latencyOf, type Message, usageOf } from '../../core/transcript.ts';
import type { Workspace } from '../../runs/workspace.ts';
import { readCaseSet } from '../../store/cases.ts';
import { type ExportedResult, exportedResults } from './exported-results.ts';

export type SheetCell = string | number | undefined;
type Column = [header: string, read: (result: ExportedResult) => SheetCell];

/** The header, then a row for each sample, a page at a time. */
export async function* sheetRows(workspace: Workspace, run: Run): AsyncGenerator<SheetCell[][]> {
  const criteria = new Set(run.plan.suites.flatMap((suite) => suite.criteria.map(({ name }) => name)));
  const own = [
    ...BASICS,
    ...(run.plan.suites.some(({ patient }) => patient) ? SIMULATION : []),
    ...[...criteria].flatMap(verdictColumns),
  ];
  const segments = (await segmentNames(workspace, run)).map(
    (name): Column => [
      own.some(([header]) => header === name) ? `${name} (segment)` : name,
      (result) => text(result.case.segments[name]),
    ],
  );
  const columns = [...own, ...segments];
  yield [columns.map(([header]) => header)];
  for await (const page of exportedResults(workspace, run))
    yield page.map((result) => columns.map(([, read]) => read(result)));
}

const text = (value: Json | undefined) => (value === undefined || value === null ? undefined : asText(value));
const turnsOf = ({ answer }: ExportedResult) => transcriptOf(answer)?.turns ?? [];

const BASICS: Column[] = [
  ['run', ({ run }) => run],
  ['suite', ({ suite }) => suite],
  ['id', (result) => result.case.id],
  ['category', (result) => segmentOf(result.case, 'category')],
  ['side', ({ side }) => side],
  ['sample', ({ sample }) => sample],
  ['phase', ({ phase }) => phase],
  ['input', (result) => dialogue(openingMessages(result.case.input))],
  ['context', (result) => text(result.case.context)],
  ['expected', (result) => text(result.case.expected)],
  ['status', ({ answer }) => answer.status],
  [
    'reply',
    ({ answer }) => {
      const transcript = transcriptOf(answer);
      return transcript && dialogue(transcript.messages.slice(exchangeStart(transcript)));
    },
  ],
  ['latency_ms', (result) => latencyOf(turnsOf(result))],
  ['input_tokens', (result) => usageOf(turnsOf(result))?.inputTokens],
  ['output_tokens', (result) => usageOf(turnsOf(result))?.outputTokens],
  ['cost', (result) => usageOf(turnsOf(result))?.cost ?? undefined],
];

const SIMULATION: Column[] = [
  [
    'brief',
    ({ case: { input } }) =>
      input.kind === 'brief' ? `${input.brief.persona}\n\n${input.brief.scenario}` : undefined,
  ],
  ['ending', ({ answer }) => transcriptOf(answer)?.simulation?.ending],
  ['hidden_facts', hiddenFacts],
];

function hiddenFacts({ case: { input }, answer }: ExportedResult): SheetCell {
  const simulation = transcriptOf(answer)?.simulation;
  if (input.kind !== 'brief' || !simulation) return undefined;
  return simulation.facts
    .map((fact, index) => `${input.brief.hiddenFacts[index]?.fact} (${disclosureText(fact, simulation)})`)
    .join('\n');
}

function verdictColumns(name: string): Column[] {
  const verdictOf = ({ verdicts }: ExportedResult) =>
    Object.hasOwn(verdicts, name) ? verdicts[name] : undefined;
  const outcome = (result: ExportedResult) => {
    const verdict = verdictOf(result);
    return verdict?.overruledAs ? `${verdict.overruledAs} (overruled)` : verdict?.outcome;
  };
  return [
    [`${name}: verdict`, outcome],
    [`${name}: critique`, (result) => verdictOf(result)?.critique],
    [`${name}: value`, (result) => verdictOf(result)?.value],
  ];
}

function dialogue(messages: Message[]): string {
  return messages
    .map(({ role, content }) => (messages.length > 1 ? `${role}: ${content}` : content))
    .join('\n\n');
}

async function segmentNames({ store }: Workspace, { plan }: Run): Promise<string[]> {
  const names = new Set<string>();
  for (const { caseSet } of plan.suites) {
    for await (const page of readCaseSet(store, caseSet))
      for (const item of page) for (const name in item.case.segments) names.add(name);
  }
  names.delete('category');
  return [...names].sort();
}

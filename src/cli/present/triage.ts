import type { BacklogItem } from '../../core/triage.ts';
import {
  basisText,
  FAULT_WORDS,
  factsOf,
  nextStepOf,
  originText,
  sectionsOf,
  tallyText,
  withheldText,
} from '../../core/triage-words.ts';
import { count } from '../../core/words.ts';
import type { Triaged } from '../../improve/triage/triage.ts';
import { oneLine, paint, wrap } from '../terminal.ts';
import { andMore, block, leftOutInCi, lineByLine, paragraphs, sentences, spentText } from './text.ts';

const MOST_LISTED = 20;
const SEVERITY_STYLES = { critical: 'red', high: 'yellow', normal: 'dim' } as const;

export function presentTriage(
  triaged: Triaged,
  { all, showText }: { all: boolean; showText: boolean },
): string {
  const { basis, items, opened, model, warnings, spent } = triaged;
  const open = items.filter(({ count: failures, closed }) => failures > 0 && !closed);
  const shelved = items.filter((item) => !open.includes(item));
  const section = (heading: string, own: BacklogItem[]) => {
    const shown = all ? own : own.slice(0, MOST_LISTED);
    const entries = shown.map((item) => entry(item, opened.includes(item.id)));
    return lineByLine([paint('bold', heading), ...entries, andMore(own.length, shown.length, '--all')]);
  };
  const notes = [
    ...warnings,
    !all &&
      shelved.length > 0 &&
      `${count(shelved.length, 'other item')}, closed or no longer seen: add --all.`,
    !model &&
      open.some(({ name }) => name) &&
      'Critiques were sorted by their words. A model named `writer` sorts and names them better.',
    !showText && open.length > 0 && leftOutInCi('names'),
    open[0] &&
      `Read one with \`countersign triage show ${open[0].id}\`, or all of them with \`countersign serve\`, under Triage.`,
    items.length === 0 && 'No failure was found. Triage reads what runs, monitors and reviewers have stored.',
  ];
  return paragraphs([
    `${paint('bold', count(open.length, 'open item'))}\n${basis ? wrap(basisText(basis), '  ') : ''}`,
    ...sectionsOf(all ? items : open).map(({ heading, items: own }) => section(heading, own)),
    sentences(notes),
    spent.calls > 0 && spentText(spent),
  ]);
}

function entry(item: BacklogItem, isNew: boolean): string {
  const { id, name, title, severity, status, tallies, trend, agents, cases } = item;
  const facts = [
    ...(name ? [title] : []),
    ...tallies.map(tallyText),
    ...(trend && trend.direction !== 'unclear' ? [trend.direction] : []),
    ...agents.slice(0, 1).map((agent) => `sub-agent ${agent.name} (${agent.count})`),
    ...(cases.length > 0 ? [count(cases.length, 'regression case')] : []),
  ];
  const mark = status === 'open' ? (isNew ? ' (new)' : '') : ` (${status})`;
  const head = `  ${id}  ${paint(SEVERITY_STYLES[severity], severity.padEnd(8))}  ${oneLine(name ?? title, 90)}${mark}`;
  return facts.length > 0 ? `${head}\n${wrap(facts.join(' · '), ' '.repeat(22))}` : head;
}

export function presentItem(item: BacklogItem, { examples }: { examples: boolean }): string {
  const { id, name, title, fault, severity, withheld, closed } = item;
  const said = (label: string, text?: string) => (text ? [block(label, text)] : []);
  const facts = [
    `${FAULT_WORDS[fault]}, ${severity} severity`,
    ...factsOf(item).map(([fact, text]) => `${fact}: ${text}`),
    ...(closed ? [] : [`Next: ${nextStepOf(item)}`]),
  ];
  const shown = item.examples.map((example) => {
    const { origin, exchange, expert, critique } = example;
    const canBeCase = origin.kind === 'conversation' && expert !== undefined && item.confirmed > 0;
    return [
      paint('bold', oneLine(originText(example))),
      ...said('Message', exchange?.input),
      ...said('Reply', exchange?.reply),
      ...said('Expert', expert),
      ...said('Critique', critique),
      ...(canBeCase ? [`Make it a case with \`countersign promote ${origin.conversation}\`.`] : []),
    ].join('\n');
  });
  return [
    [
      paint('bold', oneLine(`${id}  ${name ? `${title}: ${name}` : title}`)),
      ...facts.map((fact) => wrap(fact, '  ')),
    ].join('\n'),
    ...(examples ? [...shown, ...(withheld > 0 ? [withheldText(item)] : [])] : []),
  ].join('\n\n');
}

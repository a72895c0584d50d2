import { signatoryText } from '../../core/signature.ts';
import { dayOf } from '../../core/time.ts';
import { shellWord } from '../../core/words.ts';
import type { Draft } from '../../signoff/draft.ts';
import { keyEnding } from '../../signoff/key-text.ts';
import type { RubricStanding, Standing } from '../../signoff/rubric-standing.ts';
import type { Signer } from '../../signoff/trust.ts';
import { oneLine, paint, type Style, wrap } from '../terminal.ts';
import { presentReasons } from './reasons.ts';
import { NONE, table } from './table.ts';
import { hanging, paragraphs, timeText } from './text.ts';

const STATES: Record<RubricStanding['status'], [string, Style]> = {
  unsigned: ['unsigned', 'yellow'],
  signed: ['signed', 'green'],
  edited: ['signed, with edits that are advisory', 'yellow'],
  expired: ['signed, but expired', 'red'],
  withdrawn: ['withdrawn', 'yellow'],
  'cannot-run': ['signed, but cannot run', 'red'],
};

export function presentStatement({
  summary: [first = '', ...rest],
  statement: { by, at, meaning },
}: Draft): string {
  return [
    paint('bold', wrap(first)),
    ...rest.map(bullet),
    '',
    wrap(`${signatoryText(by)} states, at ${at}:`),
    paint('bold', wrap(meaning, '  ')),
  ].join('\n');
}

export function presentSigners({ signers, problems }: Pick<Standing, 'signers' | 'problems'>): string {
  const row = ({ id, name, role, registration, key, addedAt, addedBy, removed }: Signer) =>
    [
      removed ? `${id} (removed)` : id,
      name,
      role,
      registration ?? NONE,
      `${key.type} ${keyEnding(key)}`,
      `${dayOf(addedAt)}, ${addedBy === null ? 'first' : `by ${addedBy}`}`,
    ].map((text) => oneLine(text));
  const list =
    signers.length > 0
      ? table([['id', 'name', 'role', 'registration', 'key ends in', 'added'], ...signers.map(row)])
      : 'There are no signers. Add the first with `countersign signer add ID --name NAME --role ROLE`.';
  return paragraphs([list, presentReasons(problems)]);
}

export function presentStanding({ rubrics, problems }: Standing): string {
  const blocks = rubrics.map((standing) => {
    const isOwn = standing.status === 'unsigned' && standing.signoff === null;
    const [state, style] = isOwn ? (['needs no signature', 'dim'] as const) : STATES[standing.status];
    const head = `${paint('bold', oneLine(standing.rubric))}: ${paint(style, state)}`;
    return [head, ...(isOwn ? [] : detailsOf(standing).map(bullet))].join('\n');
  });
  return paragraphs([...blocks, presentReasons(problems)]);
}

function detailsOf(standing: RubricStanding): string[] {
  const sign = `\`countersign sign ${shellWord(standing.rubric)} --signer ID\``;
  if (standing.status === 'unsigned')
    return [`It is advisory until a signer with the role "${standing.signoff}" runs ${sign}.`];
  if (standing.status === 'withdrawn') {
    const { by, at, reason } = standing.withdrawal;
    return [`${signatoryText(by)} withdrew it on ${dayOf(at)}, because: ${reason}`];
  }
  const { signature, obstacles, edits, status } = standing;
  const until = signature.expires ? `, until ${signature.expires}` : '';
  return [
    `${signatoryText(signature.by)}, ${timeText(signature.at)}${until}: ${signature.meaning}`,
    ...obstacles,
    ...edits.map(({ text }) => text),
    ...(status === 'signed' ? [] : [`To approve it as it now stands, run ${sign}.`]),
  ];
}

const bullet = (text: string) => hanging('  -', 4, text);

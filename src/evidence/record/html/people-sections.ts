import { groupBy } from '../../../core/collections.ts';
import { boundsOf } from '../../../core/rate-text.ts';
import { signatoryText } from '../../../core/signature.ts';
import { STANDING_WORDS } from '../../../core/validation.ts';
import { count, percent } from '../../../core/words.ts';
import { byRubric } from '../derive/untested-areas.ts';
import type { Agreement, JudgeResult, RecordContent, RubricSignature, SignedStatement } from '../record.ts';
import { aside, type Content, code, facts, flag, html, list, table } from './markup.ts';
import { intervalText, passedText, when } from './words.ts';

const STATUSES: Record<RubricSignature['status'], Content> = {
  signed: flag('good', 'Signed, and gated as signed'),
  'partly-run': flag('unsure', 'Signed, but the gate left out a signed suite'),
  'other-version': flag('unsure', 'Signed, but the gate did not run under this signature'),
  expired: flag('bad', 'Expired'),
  withdrawn: flag('bad', 'Withdrawn'),
  unsigned: flag('unsure', 'Awaiting a signature'),
  engineering: 'Engineering rubrics',
};

const METHODS = { ed25519: 'key file', passkey: 'passkey' };

function signedBy({ by, at, meaning, method, hash }: SignedStatement): Content {
  return html`${signatoryText(by)}, ${when(at)}<br>“${meaning}”${aside(html`By ${METHODS[method]}. Statement ${code(hash.slice(0, 16))}`)}`;
}

export function signaturesSection(record: RecordContent): Content {
  const { rubrics, root, problems, baselineWaivers } = record.signatures;
  const rows = rubrics.flatMap(({ rubric, status, statement, expires }) =>
    statement
      ? [
          [
            html`<b>${rubric}</b>`,
            [STATUSES[status], expires && aside(`Holds until ${expires}`)],
            signedBy(statement),
          ],
        ]
      : [],
  );
  const named = (wanted: RubricSignature['status']) =>
    rubrics
      .filter(({ status }) => status === wanted)
      .map(({ rubric }) => rubric)
      .join(', ');
  const waived = baselineWaivers.map((waiver, position) => [
    waiver.losses.map(
      ({ rubric, worse, lost }) => html`<div>${rubric}: ${count(worse, 'result')} worse, ${lost} lost</div>`,
    ),
    record.text?.reasons.baselineWaivers[position] ??
      aside('Left out, since it may name a patient. It is in the lock.'),
    signedBy(waiver),
  ]);
  return html`${list(problems.map((problem) => flag('bad', problem)))}
${rows.length > 0 ? table({ Rubric: 18, Status: 24, 'Signer, time and meaning': 58 }, rows) : html`<p><b>No rubric is signed.</b></p>`}
${facts([
  ['Awaiting a signature', named('unsigned') ? `${named('unsigned')}. These could not block.` : undefined],
  [
    'Engineering rubrics',
    named('engineering')
      ? `${named('engineering')}. These can block, but call for no signature and support no claim.`
      : undefined,
  ],
])}
${root && html`<p class="note">A signature shows who held a key. Names, roles and registration numbers are as the signers gave them: check them with the professional body. All signers go back to the first, whose statement is ${code(root.slice(0, 16))}.</p>`}
${rulings(record)}
${waived.length > 0 && table({ Loss: 25, Reason: 30, 'Signed by': 45 }, waived, 'Waivers for a worse baseline')}`;
}

function rulings({ verdicts, signatures, text }: RecordContent): Content {
  const rowsOf = (name: 'overrulings' | 'waivers') =>
    verdicts[name].map((ruling, position) => {
      const backing = signatures[name][position];
      return [
        `${ruling.suite} ${ruling.case}`,
        ruling.criterion,
        [
          'outcome' in ruling
            ? `Overruled to ${ruling.outcome}`
            : `Regression waived until ${ruling.expires}`,
          text && aside(text.reasons[name][position]),
        ],
        backing ? signedBy(backing) : [`${ruling.by}, ${when(ruling.at)}`, aside('Not signed')],
      ];
    });
  const rows = [...rowsOf('overrulings'), ...rowsOf('waivers')];
  if (rows.length === 0)
    return html`<p>No verdict was overruled, and no regression was waived, on these cases.</p>`;
  return html`${table({ Case: 17, Criterion: 19, Ruling: 22, By: 42 }, rows, 'Overrulings and waivers')}
<p class="note">The results count each overruling in place of the verdict. Of two on one reply, the later counts.${!text && html` The reasons are left out, since they may quote a patient. They are in the project’s ${code('countersign.lock')}.`}</p>`;
}

export function judgesSection({ judges, corrected, release }: RecordContent): Content {
  if (judges.length === 0)
    return html`<p>No model judged. Every criterion is a check in code, which finds only what it was written to find.</p>`;
  const unmeasured = groupBy(
    judges.filter(({ measured }) => !measured),
    ({ status }) => status,
  );
  const rows = judges.flatMap((judge) => judgeRow(judge, release.decidedAt));
  const validated = judges.filter(({ status }) => status === 'validated').length;
  return html`<p><b>Validated: ${validated} of ${count(judges.length, 'judge')}.</b> A judge is a model, and makes mistakes. It is <i>validated</i> once experts’ labels that it has never seen show, with 95% confidence, that it catches enough of their failures (sensitivity) and agrees with enough of their passes (specificity).${rows.length > 0 && ' “At least” is that 95% bound. Kappa is agreement beyond chance, where 1 is perfect, with its 95% interval.'}</p>
${rows.length > 0 && table({ Criterion: 25, Status: 28, 'Failures caught': 16, 'Passes agreed': 16, Kappa: 15 }, rows)}
${facts([...unmeasured].map(([status, own]) => [STANDING_WORDS[status], list(byRubric(own))]))}
${correctedTable(corrected)}`;
}

function correctedTable(corrected: RecordContent['corrected']): Content {
  if (corrected.length === 0) return undefined;
  const rows = corrected.map((rate) => [
    `${rate.suite}: ${rate.criterion}`,
    [passedText(rate.raw), aside(intervalText(rate.raw))],
    [
      `${percent(rate.estimate)} (${boundsOf(rate)})`,
      aside(
        `From ${count(rate.labels, 'label')}${rate.fewLabels ? ', which is few: read the interval' : ''}`,
      ),
    ],
  ]);
  return html`${table({ Criterion: 40, 'As judged': 25, 'Corrected (95% interval)': 35 }, rows, 'Pass rates corrected by experts’ labels on this run')}
<p class="note">The gate decides on the rates as judged.</p>`;
}

function judgeRow({ key, status, bar, measured, caveats }: JudgeResult, decidedAt: string): Content[][] {
  if (!measured) return [];
  const { sensitivity, specificity, kappa, at, by } = measured;
  const share = (of: Agreement | null) =>
    of
      ? [
          `${of.agreed} of ${of.total}`,
          aside(`${percent(of.agreed / of.total)}; at least ${Math.floor(of.atLeast * 1000) / 10}%`),
        ]
      : 'No labels';
  const tone = status === 'validated' ? 'good' : status === 'failed' ? 'bad' : 'unsure';
  return [
    [
      key,
      [
        flag(tone, STANDING_WORDS[status]),
        aside(
          [
            `Needs ${percent(bar)} on both. Measured by ${by} on ${at.slice(0, 10)}${Date.parse(at) > Date.parse(decidedAt) ? ', after the gate' : ''}.`,
            ...caveats,
          ].join(' '),
        ),
      ],
      share(sensitivity),
      share(specificity),
      kappa
        ? [kappa.value.toFixed(2), aside(`(${kappa.lower.toFixed(2)} to ${kappa.upper.toFixed(2)})`)]
        : '–',
    ],
  ];
}

import { describeTrail } from '../../../core/audit-text.ts';
import type { Json } from '../../../core/json.ts';
import { signatoryText } from '../../../core/signature.ts';
import { count } from '../../../core/words.ts';
import { modelText } from '../../../signoff/signed-model.ts';
import { COUNTERSIGN_MEANING } from '../countersign.ts';
import type { NistEntry, RecordContent } from '../record.ts';
import { aside, type Content, code, facts, flag, html, table } from './markup.ts';
import { sectionNumber, when } from './words.ts';

const short = (hash: string) => code(hash.slice(0, 16));

export function versionsSection({ release, hazardLog, written }: RecordContent): Content {
  const { candidate, git, against, judges, suites } = release;
  const files = new Map(
    [
      ...Object.values(candidate.prompts),
      ...suites.flatMap(({ rubrics }) => Object.values(rubrics)),
      ...(hazardLog ? [hazardLog] : []),
    ].map(({ path, hash }) => [path, hash]),
  );
  const patients = new Set(suites.flatMap(({ patient }) => (patient ? modelText(patient) : [])));
  const settings = (value: Json | undefined) =>
    value === undefined ? undefined : code(JSON.stringify(value));
  const hashes = (pairs: [string, string][]) =>
    html`<ul class="hashes">${pairs.map(([name, hash]) => html`<li>${short(hash)} ${name}</li>`)}</ul>`;
  return html`${facts([
    ['Target (the product)', `${candidate.name} (${candidate.kind})`],
    [
      'Its version',
      [
        code(candidate.version),
        aside(
          'A hash of its definition, prompts and code. A model that a provider changes under the same name does not show in it.',
        ),
      ],
    ],
    ['Its model', candidate.model === undefined ? undefined : modelText(candidate.model)],
    ['Its options', settings(candidate.options)],
    [
      'Commit',
      git
        ? [
            code(git.commit),
            git.branch && ` on ${git.branch}`,
            git.dirty && [' ', flag('bad', 'with uncommitted changes')],
          ]
        : 'Not under git',
    ],
    ['Compared with', against && [against.label, against.version && [', version ', short(against.version)]]],
    ...Object.entries(judges).map(([name, model]): [string, Content] => [
      `Judge model “${name}”`,
      modelText(model),
    ]),
    ['Simulated patients', patients.size > 0 && [...patients].join(', ')],
    ['Profile', release.profile],
    ['Run', `${release.run}, started ${when(release.startedAt)}`],
    ['Countersign', written.countersign],
    [
      'Cases',
      hashes(suites.map(({ name, cases, caseSet }) => [`${name}, ${count(cases, 'case')}`, caseSet])),
    ],
    ['Files', hashes([...files])],
  ])}
<p class="note">Hashes are SHA-256. Those cut short here are whole in the record’s data, with one for each criterion.</p>`;
}

const COVERAGE: Record<NistEntry['coverage'], Content> = {
  evidence: flag('good', 'Evidence here'),
  partial: flag('unsure', 'In part'),
  none: flag('plain', 'Not covered'),
};

export function nistSection({ nist }: RecordContent): Content {
  const rows = nist.map(({ id, topic, coverage, sections, note }) => [
    id,
    topic,
    COVERAGE[coverage],
    sections.map((name, index) => html`${index > 0 && ', '}<a href="#${name}">${sectionNumber(name)}</a>`),
    note,
  ]);
  return html`<p>This shows where to look. It is no assessment against the framework. GOVERN, and every subcategory that is not listed, is not covered.</p>
${table({ Subcategory: 15, Topic: 24, Coverage: 14, Sections: 9, Note: 38 }, rows)}`;
}

export function integritySection(
  { trail, written, text, signatures: { countersigner } }: RecordContent,
  digest: string,
): Content {
  const lines = ['Name', 'Role and registration number', 'Decision and any conditions', 'Signature and date'];
  return html`${facts([
    ['Record digest', code(digest)],
    ['Written', `${when(written.at)} by ${written.by}`],
    ['Countersigned', countersigner ? `${signatoryText(countersigner)}: “${COUNTERSIGN_MEANING}”` : 'No'],
    [
      'Audit trail',
      [
        trail.fault ? flag('bad', describeTrail(trail)) : describeTrail(trail),
        trail.head.number > 0 && html` Its head is entry ${trail.head.number}:<br>${code(trail.head.hash)}`,
      ],
    ],
    [
      'Patient text',
      text ? flag('bad', 'Included, in the appendix') : 'None. The cases’ ids are left out too.',
    ],
  ])}
<p>The HTML file holds every verdict. ${code('countersign verify FILE')} works out each figure and the decision again, checks the signatures, and names what was altered. A printout cannot be verified: compare it with the file.</p>
<p>Hashes alone do not stop someone who alters the record and computes them all again. So keep the digest somewhere that its author cannot change, such as on this page once it is signed, and give it to ${code('verify')} with ${code('--digest')}.</p>
<div class="box"><h3>Approval by the person responsible for the release</h3>
<p>I have read the record with the digest above, including its hazards and untested areas.</p>
${lines.map((line) => html`<p class="line">${line}</p>`)}</div>`;
}

export function textSection({ text, verdicts }: RecordContent): Content {
  if (!text) return undefined;
  const ruled = [...verdicts.overrulings, ...verdicts.waivers].map(
    ({ suite, case: number }) => `${suite} ${number} is ${text.ids[suite]?.[Number(number.slice(1)) - 1]}`,
  );
  const failures = text.failures.map(
    ({ suite, case: id, criterion, outcome, critique, exchange }) => html`<div class="card quoted">
<h3>${suite} #${(text.ids[suite]?.indexOf(id) ?? -1) + 1} (${id}): ${outcome} under ${criterion}</h3>
${facts([
  ['Message', exchange?.input],
  ['Reply', exchange?.reply],
  ['Critique', critique],
])}</div>`,
  );
  return html`<p>${failures.length > 0 ? 'These are the failures to read first, and may not be all.' : 'No reply failed.'} The record’s data has the id of every case.</p>
${ruled.length > 0 && html`<p>Cases that were ruled on: ${[...new Set(ruled)].join('; ')}.</p>`}
${failures}`;
}

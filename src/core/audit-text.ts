import type { AuditEvent, TrailState } from './audit.ts';
import type { AuditAction } from './audit-actions.ts';
import { count } from './words.ts';

type About = AuditEvent['about'];

/** Takes a fact out of the entry, and words it after `lead`. Empty where the entry lacks it. */
type Take = (name: string, lead?: string) => string;

/** Values that the trail stores as a code. */
const PHRASES = new Map([
  ['what results', 'exported the results of'],
  ['what backlog', 'exported the backlog of failures'],
  ['what drafts', 'exported draft cases'],
  ['what comparison', 'saved a comparison of'],
  ['what evidence', 'wrote the release record of'],
  ['what backup', 'made a backup of the store'],
  ['what copy', 'copied the store from SQLite'],
  ['what patient', 'a patient'],
  ['what conversation', 'a conversation'],
  ['what expired', 'what had passed the retention period'],
  ['verdict pass', 'passed'],
  ['verdict block', 'blocked'],
  ['verdict inconclusive', 'was inconclusive'],
  ['status not-enough-evidence', 'not enough evidence'],
]);

const DEEDS: Record<AuditAction, (take: Take) => string> = {
  'accepted-finding': (take) => ` accepted a lint finding${take('criteria', ' about')}`,
  account: (take) => `${take('change')}${take('person')}${take('roles', ':')}${take('queue', ', queue')}`,
  baseline: (take) => ` accepted a baseline${take('target', ' of target')}${take('run', ' from run')}`,
  draft: (take) => `${take('change')}${take('case', ' the draft case')}${take('suite', ' of suite')}`,
  edit: (take) => `${take('change')}${take('criterion', ' the criterion')}`,
  erasure: (take) => ` erased${take('what') || ' patient data'}`,
  export: (take) =>
    `${take('what') || ' exported'}${take('run', ' run')}${take('runs', ' runs')}${take('queue', ' the review queue')}${take('format', ' as')}`,
  gate: (take) => ` gated${take('target', ' target')}${take('run', ' in run')}${take('verdict', ', which')}`,
  import: (take) => ` imported${take('run', ' run')}`,
  label: (take) => ` labelled an item${take('criterion', ' under')}`,
  overruling: (take) =>
    ` overruled a verdict${take('suite', ' in suite')}${take('criterion', ' under')}${take('outcome', ' to')}`,
  read: () => ' was shown patient text',
  'sign-in': () => ' signed in',
  signature: (take) => ` signed${take('rubric', ' the rubric')}`,
  signer: (take) => `${take('change')}${take('signer', ' the signer')}${take('as', ' as the')}`,
  triage: (take) => `${take('change')}${take('item', ' the backlog item')}`,
  token: (take) => `${take('change')}${take('token', ' the token')}${take('scope', ' for')}`,
  validation: (take) =>
    ` measured the judge${take('criterion', ' of')} against experts’ labels${take('status', ':')}`,
  waiver: (take) =>
    ` waived a loss${take('suite', ' in suite')}${take('criterion', ' under')}${take('rubric', ' under the rubric')}${take('expires', ', until')}`,
  withdrawal: (take) => ` withdrew the signature${take('rubric', ' of the rubric')}`,
};

/** What happened as a sentence, and the facts that the sentence leaves out. */
export function describeEntry({ action, by, about }: AuditEvent): { sentence: string; details: About } {
  const details = { ...about };
  const take: Take = (name, lead = '') => {
    const value = details[name];
    delete details[name];
    return value === undefined ? '' : `${lead} ${PHRASES.get(`${name} ${value}`) ?? value}`;
  };
  const deed = Object.hasOwn(DEEDS, action) ? DEEDS[action](take) : ` did "${action}"`;
  return { sentence: `${by}${deed}.`, details };
}

const LISTED = 3;

/** A hash is cut to a length that people can compare, and a long list to its start. */
export function detailText([name, value]: [string, string | number]): string {
  const words = name.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
  const all = String(value).split(', ');
  const shown = all.slice(0, LISTED).map((each) => each.replace(/^([0-9a-f]{12})[0-9a-f]{52}$/, '$1…'));
  return `${words} ${shown.join(', ')}${all.length > LISTED ? ` and ${all.length - LISTED} more` : ''}`;
}

export function describeTrail({ head, first, fault }: TrailState): string {
  if (fault) return fault.message;
  if (head.number === 0) return 'The trail is empty.';
  if (first === 1) return `The chain of ${count(head.number, 'entry', 'entries')} is unbroken.`;
  return `The newest ${count(head.number - first + 1, 'entry', 'entries')} are unbroken. Older ones were not checked.`;
}

/** `2027-01-02 10:45`. */
export const utcTime = (iso: string) => (new Date(iso).toJSON() ?? iso).slice(0, 16).replace('T', ' ');

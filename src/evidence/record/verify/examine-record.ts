import * as z from 'zod';
import { isObject } from '../../../core/json.ts';
import { signed } from '../../../project/schema/lock/signed.ts';
import { validation } from '../../../project/schema/lock/validation.ts';
import { isCountersigned } from '../countersign.ts';
import { deriveConclusions } from '../derive/derive-conclusions.ts';
import { shownPage } from '../html/record-page.ts';
import { CONCLUSIONS, type Conclusions, type EvidenceRecord, SOURCES } from '../record.ts';
import { isConclusion, isWithin, sealOf } from '../seal.ts';
import { pageSealOf } from '../seal-record.ts';
import { differences } from './differences.ts';
import { figuresOf } from './figures.ts';
import type { FoundRecord } from './read-record.ts';

export interface Alteration {
  /** A path into the record, a section of its page, or what it was checked against. */
  where: string;
  message: string;
}

export interface Examination {
  /** Empty for a record as it was written, by any version. */
  alterations: Alteration[];
  /** What is as it was sealed, but not as this version would put it. */
  reworded: string[];
}

/** The fields whose size decides how long recomputing takes, or that the gate's functions take on trust. */
const computable = z.object({
  page: z.object({ hash: z.string(), sections: z.record(z.string(), z.string()) }),
  verdicts: z.object({ repeats: z.int().min(1).max(1000) }),
  signoff: z.object({ statements: z.array(signed.omit({ kind: true })) }),
  validations: z.array(
    validation
      .omit({ kind: true })
      .refine(({ heldOut }) => Object.values(heldOut).every((labels) => labels <= 1e6)),
  ),
});

const KNOWN = new Set<string>(['format', 'version', 'page', ...SOURCES, ...CONCLUSIONS]);

const altered = (alterations: Alteration[]): Examination => ({ alterations, reworded: [] });

/** All that the file alone can show. */
export async function examineRecord({ record: found, page }: FoundRecord): Promise<Examination> {
  const { seal, ...content } = found;
  const strangers = Object.keys(content).filter((name) => !KNOWN.has(name));
  if (strangers.length > 0) return altered(strangers.map((where) => ({ where, message: 'It was added.' })));
  if (!isObject(seal) || !isObject(seal.parts))
    return altered([{ where: 'seal', message: 'It is missing or damaged.' }]);

  const { parts, digest } = sealOf(content);
  const changed = seal.digest === digest ? [] : changedParts(seal.parts, parts);
  if (!changed.every(({ where }) => isConclusion(where))) return altered(changed);

  const record = found as unknown as EvidenceRecord;
  const expected =
    computable.safeParse(record).success && (await deriveConclusions(record).catch(() => null));
  if (!expected)
    return altered([
      { where: 'verdicts', message: 'No decision can be worked out from what the record holds.' },
    ]);
  const wrong = wrongFigures(record, expected);
  const others = changed.filter((part) => !wrong?.some(({ where }) => isWithin(where, part.where)));
  const changes = [...(wrong ?? []), ...others];
  if (changes.length > 0) return altered(changes);
  if (!wrong) return altered([{ where: 'results', message: 'The record’s figures cannot be read.' }]);

  const { countersignature: _, ...hashes } = seal;
  const misSealed = differences(hashes, { parts, digest }, 'seal');
  if (misSealed.length > 0)
    return altered(
      misSealed.map(({ path }) => ({ where: path, message: 'It does not fit the record’s content.' })),
    );
  if (!(await isCountersigned(record))) {
    const message = 'It is not the named signer’s signature over this record.';
    return altered([{ where: 'seal.countersignature', message }]);
  }
  const message = 'What the page shows is not what was sealed.';
  const onPage = page === undefined ? [] : pageChanges(record, page).map((where) => ({ where, message }));
  if (onPage.length > 0) return altered(onPage);
  const reworded = CONCLUSIONS.filter((name) => differences(record[name], expected[name], name).length > 0);
  return { alterations: [], reworded: [...reworded, ...(page === undefined ? [] : redrawn(record))] };
}

function changedParts(stated: Record<string, unknown>, actual: Record<string, string>): Alteration[] {
  const [before, now] = [new Map(Object.entries(stated)), new Map(Object.entries(actual))];
  return [...new Set([...before.keys(), ...now.keys()])]
    .filter((where) => before.get(where) !== now.get(where))
    .map((where) => {
      const deed = !before.has(where) ? 'added' : now.has(where) ? 'changed' : 'removed';
      return { where, message: `It was ${deed} after the record was sealed.` };
    });
}

/** Undefined where the record's conclusions have lost their shape. */
function wrongFigures(record: EvidenceRecord, expected: Conclusions): Alteration[] | undefined {
  const shown = (value: unknown) =>
    value === undefined ? 'nothing' : JSON.stringify(value).replace(/^(.{80}).+/s, '$1…');
  try {
    const { cells } = record.results;
    return differences(figuresOf(record, cells), figuresOf(expected, cells), '').map((difference) => ({
      where: difference.path,
      message: `It says ${shown(difference.found)}, but the record’s own verdicts and signatures give ${shown(difference.expected)}.`,
    }));
  } catch {
    return undefined;
  }
}

/** The places at which a page is not the one that was sealed. */
function pageChanges({ page: sealed, seal }: EvidenceRecord, page: string): string[] {
  const { hash, sections } = pageSealOf(page, seal.digest);
  if (hash === sealed.hash) return [];
  const headings = Object.keys(sealed.sections).filter((name) => sealed.sections[name] !== sections[name]);
  return headings.length > 0
    ? headings.map((heading) => `the page, under "${heading}"`)
    : ['the page, outside its sections'];
}

function redrawn(record: EvidenceRecord): string[] {
  try {
    return pageChanges(record, shownPage(record, record.seal.digest));
  } catch {
    // This version's page may want what an older record lacks.
    return ['the page'];
  }
}

import { segmentName } from '../../core/case.ts';
import type { Decided, DraftCase } from '../../core/draft-case.ts';
import { partsOf, withParts } from '../../core/draft-parts.ts';
import { keepUsageError, UsageError } from '../../core/errors.ts';
import { asText, canonicalJson } from '../../core/json.ts';
import { count, listOf } from '../../core/words.ts';
import { readTable } from '../../project/tables/read-table.ts';
import { findColumn, type Row, requireColumn, type Table } from '../../project/tables/table.ts';
import { quotedValue, RowProblems } from '../../review/sheets/row-problems.ts';
import type { Workspace } from '../../runs/workspace.ts';
import { draftsById } from '../../store/draft-cases.ts';
import { type Decision, decideDrafts } from './decide-drafts.ts';
import { HEADINGS } from './draft-sheet.ts';
import { withText } from './draft-text.ts';
import { withFields } from './drafts.ts';

const OUTCOMES = { accept: /^(a|accept(ed)?|approved?|y|yes|ok|✓|✔)$/, reject: /^(r|reject(ed)?|n|no|✗|✘)$/ };
const OWN_COLUMNS = Object.values(HEADINGS).map(segmentName);

/** Takes back a workbook from `exportDrafts`, whole or not at all. Doing so twice changes nothing more. */
export async function importDecisions(
  workspace: Workspace,
  { file, bytes }: { file: string; bytes?: Uint8Array },
  by: string,
): Promise<Decided & { warnings: string[] }> {
  const table = await readTable(file, { landmarks: [HEADINGS.decision, HEADINGS.code], bytes });
  for (const heading of [HEADINGS.code, HEADINGS.decision]) requireColumn(table, heading);
  const codeOf = (row: Row) => cellIn(table, row, HEADINGS.code).trim().toLowerCase().split('@');
  const stored = await draftsById(
    workspace.store,
    table.rows.map((row) => codeOf(row)[0] ?? ''),
  );
  const partNames = new Set(
    [...stored.values()].flatMap(({ fields }) => partsOf(fields).map(({ name }) => segmentName(name))),
  );
  const problems = new RowProblems(table);
  const read = new Map<string, Decision | undefined>();
  let erased = 0;
  for (const row of table.rows) {
    const [id = '', digest] = codeOf(row);
    const draft = stored.get(id);
    try {
      if (!digest)
        throw fault(`Its "${HEADINGS.code}" is missing or cut short.`, 'A sheet cannot add drafts.');
      if (!draft && !id.startsWith('production-')) throw fault('There is no such draft in this project.');
      if (!draft) erased++;
      const decision = draft && (await readRow(table, row, withText(draft), digest, partNames));
      if (read.has(id) && canonicalJson(read.get(id)) !== canonicalJson(decision))
        throw fault('Another row says something else of the same draft.');
      read.set(id, decision);
    } catch (error) {
      problems.add(row, keepUsageError(error).message.trim());
    }
  }
  problems.throwIfAny('Correct or delete those rows, and import it again.');

  const unread = table.columns.filter(
    (name) => !OWN_COLUMNS.includes(segmentName(name)) && !partNames.has(segmentName(name)),
  );
  const warnings = [
    unread.length > 0 && `These columns are no part of a draft, and were not read: ${listOf(unread)}.`,
    erased > 0 && `${count(erased, 'draft is', 'drafts are')} not in the store, and may have been erased.`,
  ];
  const decisions = [...read.values()].flatMap((decision) => decision ?? []);
  return {
    ...(await decideDrafts(workspace, decisions, by)),
    warnings: warnings.flatMap((each) => each || []),
  };
}

/** Undefined where the row asks for nothing that is not so already. */
async function readRow(
  table: Table,
  row: Row,
  draft: DraftCase,
  digest: string,
  partNames: Set<string>,
): Promise<Decision | undefined> {
  const outcome = outcomeOf(cellIn(table, row, HEADINGS.decision));
  const parts = partsOf(draft.fields);
  const own = new Set(parts.map(({ name }) => segmentName(name)));
  const cells = table.columns
    .map((name) => [name, cellIn(table, row, name)] as const)
    .filter(
      ([name, text]) => own.has(segmentName(name)) || (partNames.has(segmentName(name)) && text.trim()),
    );
  // A row that was spoiled on the way to rejecting it is still rejected.
  const fields = outcome === 'reject' ? draft.fields : withParts(draft.fields, Object.fromEntries(cells));
  const isEdited = fields !== draft.fields;
  const unseen = parts.find(({ name, text }) => text !== '' && findColumn(table, name) < 0);

  // An untouched row must not trip over an edit that was made elsewhere since.
  if (!outcome && (!isEdited || withText({ ...draft, fields }).digest === digest)) return undefined;
  if (draft.status !== 'pending') {
    if (draft.status === `${outcome}ed` && !isEdited) return undefined;
    throw fault(`${draft.changedBy} has ${draft.status} this draft since the sheet was made.`);
  }
  if (digest !== draft.digest && (isEdited || unseen || outcome === 'reject'))
    throw fault(`${draft.changedBy} has edited this draft since the sheet was made.`);
  if (unseen && outcome === 'accept')
    throw fault(`The column "${unseen.name}" is gone, so the row is not all that would be accepted.`);
  const reason = cellIn(table, row, HEADINGS.reason);
  if (outcome === 'reject') return { seen: draft, outcome, reason };
  if (isEdited) await withFields(draft, fields);
  return { seen: draft, fields, outcome };
}

function outcomeOf(typed: string): Decision['outcome'] {
  const word = typed.trim().toLowerCase().replace(/[.!]$/, '');
  if (word === '') return undefined;
  if (OUTCOMES.accept.test(word)) return 'accept';
  if (OUTCOMES.reject.test(word)) return 'reject';
  throw fault(`${quotedValue(typed.trim())} is no decision.`, 'Write accept, reject or nothing.');
}

function cellIn(table: Table, { cells }: Row, column: string): string {
  return asText(cells[findColumn(table, column)] ?? '');
}

const fault = (problem: string, remedy = '') => new UsageError(problem, { remedy });

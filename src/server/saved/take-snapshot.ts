import { imagesOf } from '../../core/case.ts';
import { caseReader } from '../../gate/case-detail.ts';
import type { Workspace } from '../../runs/workspace.ts';
import { batches } from '../../store/store.ts';
import type { Api, CaseDetail, CaseSummary, RunDetail } from '../api/types.ts';
import type { SavedComparison, SavedRun } from './snapshot.ts';

const MOST_CASES = 1000;
/** Of JSON. No further case is taken once the cases and their images have reached it. */
const MOST_CHARACTERS = 40_000_000;
const PAGE = 200;
const READ_AT_ONCE = 50;

interface Listed {
  suite: string;
  id: string;
}

export async function runSnapshot(workspace: Workspace, api: Api, reference: string): Promise<SavedRun> {
  const detail = await api('run', { run: reference });
  const run = detail.run.id;
  const groupings = [];
  for (const { name } of detail.segments) groupings.push(await api('cells', { run, by: name }));
  return {
    kind: 'run',
    run: detail,
    groupings,
    hotspots: await api('hotspots', { run }),
    files: await api('files', { run }),
    ...(await firstCases(
      workspace,
      api,
      [run],
      (offset) => api('cases', { run, offset, limit: PAGE }),
      await failuresBehindReasons(api, detail),
    )),
  };
}

export async function comparisonSnapshot(
  workspace: Workspace,
  api: Api,
  references: string,
): Promise<SavedComparison> {
  const comparison = await api('comparison', { columns: references });
  const columns = comparison.columns.map(({ reference }) => reference).join();
  const runs = [...new Set(comparison.columns.map(({ run }) => run))];
  return {
    kind: 'comparison',
    comparison,
    ...(await firstCases(workspace, api, runs, (offset) =>
      api('comparedCases', { columns, offset, limit: PAGE }),
    )),
  };
}

/** Some failures behind each reason, which many lesser failures could otherwise crowd out. */
async function failuresBehindReasons(api: Api, { run, report }: RunDetail): Promise<CaseSummary[]> {
  const failures: CaseSummary[] = [];
  for (const { suite, category, criterion, cases } of report ? [...report.reasons, ...report.warnings] : []) {
    if (!cases || criterion === undefined || failures.length >= MOST_CASES) continue;
    failures.push(
      ...(await api('cases', { run: run.id, suite, category, criterion, outcome: 'fail' })).items,
    );
  }
  return failures;
}

/** `leading`, then the start of a list that has the worst cases first, with each case as each run has it. */
async function firstCases<Item extends Listed>(
  workspace: Workspace,
  api: Api,
  runs: string[],
  listFrom: (offset: number) => Promise<{ total: number; items: Item[] }>,
  leading: Item[] = [],
) {
  const { total, items } = await listFrom(0);
  for (let offset = PAGE; offset < Math.min(total, MOST_CASES); offset += PAGE) {
    items.push(...(await listFrom(offset)).items);
  }
  const distinct = new Map(
    [...leading, ...items].map((item) => [JSON.stringify([item.suite, item.id]), item]),
  );

  const readers = await Promise.all(runs.map((run) => caseReader(workspace, run)));
  const cases: Item[] = [];
  const details: CaseDetail[] = [];
  const images: Record<string, string> = {};
  let characters = 0;
  for (const batch of batches([...distinct.values()].slice(0, MOST_CASES), READ_AT_ONCE)) {
    if (characters >= MOST_CHARACTERS) break;
    const byRun = await Promise.all(readers.map((read) => read(batch)));
    for (const [place, item] of batch.entries()) {
      if (characters >= MOST_CHARACTERS) break;
      cases.push(item);
      for (const detail of byRun.flatMap((own) => own[place] ?? [])) {
        details.push(detail);
        characters += JSON.stringify(detail).length + (await addImages(api, detail, images));
      }
    }
  }
  const project = await api('project', {});
  return { version: 1 as const, savedAt: new Date().toISOString(), project, total, cases, details, images };
}

/** Returns how many characters it added. */
async function addImages(api: Api, detail: CaseDetail, images: Record<string, string>): Promise<number> {
  let characters = 0;
  for (const { hash } of imagesOf(detail.case)) {
    if (images[hash]) continue;
    const { mediaType, bytes } = await api('image', { hash });
    images[hash] = `data:${mediaType};base64,${Buffer.from(bytes).toString('base64')}`;
    characters += images[hash].length;
  }
  return characters;
}

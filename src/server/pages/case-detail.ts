import { segmentOf } from '../../core/case.ts';
import { NotFoundError } from '../../core/errors.ts';
import { Rulings } from '../../gate/decision/rulings.ts';
import { readLock } from '../../project/lock.ts';
import { findCase } from '../../runs/find-case.ts';
import { valueAtRow } from '../../runs/scorecard/coded.ts';
import { readRoster } from '../../runs/scorecard/read.ts';
import type { Workspace } from '../../runs/workspace.ts';
import { readMedia } from '../../store/cases.ts';
import { readCaseSamples, readResult } from '../../store/results.ts';
import { findRun } from '../../store/runs.ts';
import { IMAGE_TYPES } from '../api/open-api.ts';
import type { CaseSample, Output, Parsed } from '../api/types.ts';

export async function caseDetail(
  { store, project }: Workspace,
  query: Parsed<'case'>,
): Promise<Output<'case'>> {
  const run = await findRun(store, query.run);
  const { suite, testCase } = await findCase(store, run, query.id, query.suite);
  const rulings = new Rulings((await readLock(project.directory)).overrulings);

  const samples: CaseSample[] = [];
  for (const stored of await readCaseSamples(store, run.id, suite.name, testCase.id)) {
    const { side, sample, summary } = stored;
    const result = await readResult(store, run.id, stored);
    if (!result) continue;
    const verdicts = suite.criteria.flatMap(({ name, hash }, position) => {
      const verdict = result.verdicts[position];
      const overruling = rulings.latest(testCase.hash, hash, summary.digest) ?? null;
      return verdict ? [{ criterion: name, verdict, overruling }] : [];
    });
    samples.push({ side, sample, screening: sample < run.plan.repeats, answer: result.answer, verdicts });
  }

  const { ids, rules } = await readRoster(store, run, suite.name);
  const row = ids.indexOf(testCase.id);
  const applicable = row < 0 ? [] : valueAtRow(rules, row).criteria;
  return {
    run: run.id,
    suite: suite.name,
    category: segmentOf(testCase, 'category'),
    case: testCase,
    criteria: suite.criteria.filter((_, position) => applicable.includes(position)),
    samples,
  };
}

export async function image({ store }: Workspace, { hash }: Parsed<'image'>): Promise<Output<'image'>> {
  const media = await readMedia(store, hash);
  // Raster types only: an SVG can carry a script.
  if (media && IMAGE_TYPES.includes(media.mediaType)) return media;
  throw new NotFoundError('There is no such image.', { remedy: 'Take its hash from a case.' });
}

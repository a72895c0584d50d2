import type { RecordedCase } from '../core/case.ts';
import type { Result } from '../core/result.ts';
import { contentReader } from './contents.ts';
import { decodeResult, inKeyOrder, pagesOf } from './results.ts';
import type { Store } from './store.ts';

const PAGE = 200;

/** Every result of a run with its case, a page at a time, so that memory stays flat. */
export async function* readResults(
  store: Store,
  run: string,
): AsyncGenerator<{ of: RecordedCase; result: Result }[]> {
  const content = contentReader(store);
  const query = inKeyOrder(store, run)
    .select(({ selectFrom }) => [
      'record',
      selectFrom('case_records')
        .select('body')
        .whereRef('case_records.record', '=', 'results.record')
        .$asScalar()
        .as('testCase'),
      selectFrom('transcripts')
        .select('body')
        .where(({ and, eb, ref }) =>
          and(
            (['run', 'side', 'suite', 'case_id', 'sample'] as const).map((key) =>
              eb(`transcripts.${key}`, '=', ref(`results.${key}`)),
            ),
          ),
        )
        .$asScalar()
        .as('body'),
    ])
    .limit(PAGE);
  for await (const rows of pagesOf(query)) {
    const page = [];
    for (const { record, testCase, body, side, suite, case_id: caseId, sample } of rows) {
      page.push({
        of: { record, case: JSON.parse(testCase) },
        result: await decodeResult({ side, suite, caseId, sample }, body, content),
      });
    }
    yield page;
  }
}

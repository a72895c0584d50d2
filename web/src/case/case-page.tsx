import { getRouteApi, Link, linkOptions } from '@tanstack/react-router';
import type { CaseDetail } from '../../../src/server/api/types.ts';
import { parseQuery, queryString } from '../data/query-string.ts';
import { snapshot } from '../data/source.ts';
import { useApi, useApiList } from '../data/use-api.ts';
import { type CaseView, casesInput, runView } from '../data/views.ts';
import { useRunName } from '../run/use-run-name.ts';
import { Loaded } from '../shell/loaded.tsx';
import { PageHeader } from '../shell/page-header.tsx';
import { rowKey } from '../shell/use-row-keys.ts';
import { Badge } from '../ui/badge.tsx';
import { Icon } from '../ui/icon.tsx';
import { OUTCOMES, SIDES } from '../ui/looks.ts';
import { Panel } from '../ui/panel.tsx';
import { CaseFacts } from './case-facts.tsx';
import { CaseStepper, pageWithNeighbours } from './case-stepper.tsx';
import { Conversation } from './conversation.tsx';
import { SamplePicker } from './sample-picker.tsx';
import { sampleOutcome, worstSample } from './samples.ts';
import { VerdictList } from './verdict-list.tsx';

const route = getRouteApi('/runs/$run/case');

export function CasePage() {
  const { run } = route.useParams();
  const view = route.useSearch();
  const query = useApiList('case', { run, suite: view.suite, id: view.id });
  return <Loaded query={query}>{(detail) => <CaseDetails detail={detail} view={view} />}</Loaded>;
}

function CaseDetails({ detail, view }: { detail: CaseDetail; view: CaseView }) {
  const { run, suite, case: testCase, samples } = detail;
  const ofSide = samples.filter(({ side }) => side === (view.side ?? 'candidate'));
  const sample = ofSide.find((each) => each.sample === view.sample) ?? worstSample(ofSide);
  const listView = runView(parseQuery(view.list));
  const list = useApi('cases', { ...casesInput(run, listView), ...pageWithNeighbours(listView.page) });
  const runName = useRunName(run);

  const actions = (
    <>
      {!snapshot && samples.some(({ side }) => side === 'baseline') && (
        <Link
          className="button"
          to="/compare/case"
          search={{ columns: `${run}:baseline,${run}`, suite, id: testCase.id }}
        >
          <Icon name="columns" /> Side by side
        </Link>
      )}
      <CaseStepper
        current={view}
        list={list.data}
        page={listView.page}
        linkTo={(item, page) =>
          linkOptions({
            to: '/runs/$run/case',
            params: { run },
            search: {
              suite: item.suite,
              id: item.id,
              sample: item.sample,
              list: queryString({ ...listView, page }) || undefined,
            },
          })
        }
      />
    </>
  );
  return (
    <>
      <PageHeader
        title={testCase.id}
        tabTitle={`A case of ${runName}`}
        back={{
          label: runName,
          link: linkOptions({
            to: '/runs/$run',
            params: { run },
            search: listView,
            state: { row: rowKey(view) },
            resetScroll: false,
          }),
        }}
        badge={<Badge look={OUTCOMES[sample ? sampleOutcome(sample) : 'missing']} />}
        actions={actions}
      >
        <span>
          {suite} / {detail.category}
        </span>
        {sample && samples.length > 1 && (
          <span>
            {SIDES[sample.side]}, sample {sample.sample}
            {!sample.screening && ', taken to confirm a doubt'}
          </span>
        )}
        {testCase.mustPass && <span>Must pass</span>}
        {testCase.knownFailing && (
          <span>
            Known to fail until {testCase.knownFailing.expires} (owner: {testCase.knownFailing.owner})
          </span>
        )}
      </PageHeader>
      <SamplePicker samples={samples} current={sample} />
      <div className="case-layout" key={rowKey({ suite, id: testCase.id })}>
        <section className="stack">
          <h2 className="unseen">Conversation</h2>
          <Conversation testCase={testCase} sample={sample} />
        </section>
        {sample && (
          <Panel title="Verdicts" id="verdicts">
            <VerdictList detail={detail} sample={sample} />
          </Panel>
        )}
        <CaseFacts testCase={testCase} />
      </div>
    </>
  );
}

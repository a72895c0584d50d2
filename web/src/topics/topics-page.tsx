import { getRouteApi } from '@tanstack/react-router';
import { useState } from 'react';
import type { Topic, TopicMap } from '../../../src/core/topic.ts';
import { basisOf, caveatsOf } from '../../../src/core/topic-words.ts';
import { count, shellWord } from '../../../src/core/words.ts';
import { useApi } from '../data/use-api.ts';
import { ProductionHeader } from '../production/production-header.tsx';
import { Loaded } from '../shell/loaded.tsx';
import { Command } from '../ui/command.tsx';
import { Select } from '../ui/filters.tsx';
import { Notice } from '../ui/notice.tsx';
import { Panel } from '../ui/panel.tsx';
import { TopicChart } from './topic-chart.tsx';
import { TopicList } from './topic-list.tsx';

const route = getRouteApi('/production/topics');

export function TopicsPage() {
  const { tag } = route.useSearch();
  const navigate = route.useNavigate();
  const query = useApi('topics', { tag });
  const tags = query.data?.tags ?? [];
  const chooser = tags.length > 0 && (
    <Select
      label="Tagged"
      any="Anything"
      value={tag}
      options={tags}
      onChange={(chosen) => navigate({ search: { tag: chosen } })}
    />
  );
  const command = <Command>{`countersign topics${tag ? ` --tag ${shellWord(tag)}` : ''}`}</Command>;
  return (
    <>
      <ProductionHeader tab="topics">{chooser}</ProductionHeader>
      <Loaded query={query}>
        {({ map, proposal }) =>
          map ? (
            <>
              <Topics key={map.at} map={map} />
              {proposal && <Proposal yaml={proposal} />}
              <Panel title="What this is based on">
                <div className="stack inset">
                  <p>{[basisOf(map), ...caveatsOf(map)].join(' ')}</p>
                  <p className="muted">A model wrote the summaries and names. To look again:</p>
                  {command}
                </div>
              </Panel>
            </>
          ) : (
            <Notice title="No topics have been looked for">
              <p>
                They need conversations, and a model and <code>embeddings</code> in the configuration. Then
                ask an engineer to run this:
              </p>
              {command}
            </Notice>
          )
        }
      </Loaded>
    </>
  );
}

function Topics({ map: { topics, minPatients } }: { map: TopicMap }) {
  const [chosen, choose] = useState<number>();
  if (topics.length === 0) {
    return (
      <Notice title="No topic has enough patients to be shown">
        <p>A topic needs {minPatients} different patients, so that none can be recognised by it.</p>
      </Notice>
    );
  }
  const toggle = (number: number) => choose(number === chosen ? undefined : number);
  const section = (title: string, hint: string, listed: Topic[]) =>
    listed.length > 0 && (
      <Panel title={title} hint={hint}>
        <TopicList topics={listed} chosen={chosen} onChoose={toggle} />
      </Panel>
    );
  const uncovered = topics.filter(({ cases }) => cases === 0);
  const others = topics.filter(({ cases }) => cases !== 0);
  return (
    <div className="topics">
      <div className="sections">
        {section(
          `${count(uncovered.length, 'topic')} with no test case`,
          'Releases are not tested on these',
          uncovered,
        )}
        {section(
          count(others.length, uncovered.length > 0 ? 'other topic' : 'topic'),
          'The largest first',
          others,
        )}
      </div>
      <Panel title="Map" hint="Each mark is a conversation. Similar ones lie close together.">
        <TopicChart topics={topics} chosen={chosen} onChoose={toggle} />
      </Panel>
    </div>
  );
}

function Proposal({ yaml }: { yaml: string }) {
  return (
    <Panel
      title="Proposed tags"
      hint="Check them for patient details, then add those you want to the taxonomy"
    >
      <div className="inset">
        <pre className="topic-proposal">{yaml}</pre>
      </div>
    </Panel>
  );
}

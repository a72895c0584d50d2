import { Link } from '@tanstack/react-router';
import { boundsOf } from '../../../src/core/rate-text.ts';
import type { Topic } from '../../../src/core/topic.ts';
import { count, percent } from '../../../src/core/words.ts';
import { Tag } from '../ui/badge.tsx';

export interface TopicChoice {
  topics: Topic[];
  /** A topic's number. */
  chosen: number | undefined;
  onChoose: (number: number) => void;
}

export const toneOf = ({ cases }: Topic) => (cases === 0 ? 'unsure' : 'active');

export function TopicList({ topics, chosen, onChoose }: TopicChoice) {
  return (
    <ul className="topic-list">
      {topics.map((topic) => {
        const { number, name, description, conversations, patients, share, cases } = topic;
        return (
          <li key={number} data-tone={toneOf(topic)}>
            <button type="button" aria-expanded={number === chosen} onClick={() => onChoose(number)}>
              <span className="topic-number">{number}</span>
              <span className="topic-words">
                <span className="row">
                  <strong>{name}</strong>
                  {cases !== null && cases > 0 && <Tag>{count(cases, 'test case')}</Tag>}
                </span>
                <span>{description}</span>
                <span className="muted small">
                  {count(conversations, 'conversation')} from {count(patients, 'patient')}
                </span>
              </span>
              <span className="topic-share">
                <strong>{percent(share)}</strong>
                <span className="muted small" title="95% interval">
                  ({boundsOf(topic)}%)
                </span>
              </span>
            </button>
            {number === chosen && <Examples topic={topic} />}
          </li>
        );
      })}
    </ul>
  );
}

function Examples({ topic }: { topic: Topic }) {
  return (
    <div className="topic-examples">
      <h3 className="muted small">Typical conversations</h3>
      <ul>
        {topic.examples.map(({ conversation, summary }) => (
          <li key={conversation}>
            <Link to="/production/conversations/$id" params={{ id: conversation }}>
              {summary}
            </Link>
          </li>
        ))}
      </ul>
    </div>
  );
}

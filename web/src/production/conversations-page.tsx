import { getRouteApi, Link } from '@tanstack/react-router';
import { count } from '../../../src/core/words.ts';
import type { Output } from '../../../src/server/api/types.ts';
import { queryString } from '../data/query-string.ts';
import { useApiList } from '../data/use-api.ts';
import { pagingOf } from '../data/views.ts';
import { Loaded } from '../shell/loaded.tsx';
import { useRowKeys } from '../shell/use-row-keys.ts';
import { Tag } from '../ui/badge.tsx';
import { NoMatch } from '../ui/filters.tsx';
import { fullTime } from '../ui/format.ts';
import { MarkTag } from '../ui/mark-tag.tsx';
import { Pager } from '../ui/pager.tsx';
import { Panel } from '../ui/panel.tsx';
import { Scroller } from '../ui/scroller.tsx';
import { LIST } from '../ui/view-link.tsx';
import { ConnectNotice } from './connect-notice.tsx';
import { ConversationFilters } from './conversation-filters.tsx';
import { ProductionHeader } from './production-header.tsx';
import { conversationsView } from './views.ts';

const route = getRouteApi('/production/conversations');

export function ConversationsPage() {
  const { page, ...filter } = conversationsView({ ...route.useSearch() });
  const navigate = route.useNavigate();
  const query = useApiList('conversationSummaries', { ...filter, ...pagingOf(page) });
  useRowKeys(query.isSuccess);
  const isFiltered = Object.values(filter).some((value) => value !== undefined);
  return (
    <>
      <ProductionHeader tab="conversations" />
      <Loaded query={query}>
        {({ total, items }) =>
          total === 0 && !isFiltered && !query.isPlaceholderData ? (
            <ConnectNotice />
          ) : (
            <Panel id={LIST} title={count(total, 'conversation')} hint="The newest first">
              <ConversationFilters
                filter={filter}
                onChange={(change) => navigate({ search: { ...filter, ...change }, resetScroll: false })}
              />
              {items.length > 0 ? (
                <List items={items} busy={query.isPlaceholderData} />
              ) : (
                <NoMatch things="conversations" />
              )}
              <Pager page={page} total={total} />
            </Panel>
          )
        }
      </Loaded>
    </>
  );
}

function List({ items, busy }: { items: Output<'conversationSummaries'>['items']; busy: boolean }) {
  const list = queryString(route.useSearch()) || undefined;
  return (
    <Scroller>
      <table className="list conversation-list" aria-busy={busy}>
        <thead>
          <tr>
            <th>Conversation</th>
            <th>Flags and tags</th>
            <th className="wide-only">Source</th>
            <th className="figure wide-only">Replies</th>
            <th className="figure beyond-phone">Started</th>
          </tr>
        </thead>
        <tbody>
          {items.map(({ id, excerpt, failed, tags, feedback, source, replies, startedAt }) => (
            <tr key={id}>
              <td>
                <Link
                  className="row-link excerpt"
                  to="/production/conversations/$id"
                  params={{ id }}
                  search={{ list }}
                  data-row={id}
                >
                  {excerpt || 'No text'}
                </Link>
              </td>
              <td>
                <div className="row tags">
                  {failed.map((criterion) => (
                    <MarkTag key={criterion} criterion={criterion} marks="f" />
                  ))}
                  {tags.map((tag) => (
                    <Tag key={tag}>{tag}</Tag>
                  ))}
                  {feedback > 0 && <Tag tone="active">Feedback</Tag>}
                </div>
              </td>
              <td className="wide-only">{source}</td>
              <td className="figure wide-only">{replies}</td>
              <td className="figure muted beyond-phone">{fullTime(startedAt)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </Scroller>
  );
}

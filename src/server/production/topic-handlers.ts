import { readSearches } from '../../store/topics.ts';
import type { topicRoutes } from '../api/topic-routes.ts';
import type { Handlers } from '../api/types.ts';

export const topicHandlers: Handlers<typeof topicRoutes> = {
  async topics(workspace, { tag }) {
    const searches = await readSearches(workspace.store);
    const tags = searches.flatMap((search) => search.tag ?? []);
    const search = searches.find((each) => each.tag === tag);
    if (!search) return { map: null, tags };
    const { readTopics } = await import('../../monitor/topics/read-topics.ts');
    const { proposalFor } = await import('../../monitor/topics/propose-tags.ts');
    const map = await readTopics(workspace, search);
    return { map, tags, proposal: await proposalFor(workspace.project, map) };
  },

  async untestedTopics(workspace, _, caller) {
    const { map } = await topicHandlers.topics(workspace, {}, caller);
    return { total: map?.topics.filter(({ cases }) => cases === 0).length ?? 0 };
  },
};

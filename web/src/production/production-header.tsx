import type { ReactNode } from 'react';
import { useApi } from '../data/use-api.ts';
import { SectionHeader } from '../shell/section-header.tsx';

export function ProductionHeader({ tab, children }: { tab: string; children?: ReactNode }) {
  const open = useApi('alerts', { state: 'open', limit: 1 }).data?.total ?? 0;
  const untested = useApi('untestedTopics', {}).data?.total ?? 0;
  return (
    <SectionHeader
      title="Production"
      about="Real conversations, checked by the criteria that gate a release."
      tab={tab}
      tabs={[
        { label: 'Overview', to: '/production' },
        { label: 'Conversations', to: '/production/conversations' },
        {
          label: 'Topics',
          to: '/production/topics',
          notice: { count: untested, word: 'untested', tone: 'unsure' },
        },
        { label: 'Alerts', to: '/production/alerts', notice: { count: open, word: 'open', tone: 'bad' } },
      ]}
    >
      {children}
    </SectionHeader>
  );
}

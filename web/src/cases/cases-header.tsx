import type { ReactNode } from 'react';
import { useApi } from '../data/use-api.ts';
import { SectionHeader } from '../shell/section-header.tsx';

export function CasesHeader({ tab, children }: { tab: string; children?: ReactNode }) {
  const waiting = useApi('draftCases', { limit: 0 }).data?.counts.pending ?? 0;
  return (
    <SectionHeader
      title="Cases"
      about="What the tests cover, and new cases that wait for a person."
      tab={tab}
      tabs={[
        { label: 'Coverage', to: '/cases' },
        { label: 'Drafts', to: '/cases/drafts', notice: { count: waiting, word: 'waiting', tone: 'unsure' } },
      ]}
    >
      {children}
    </SectionHeader>
  );
}

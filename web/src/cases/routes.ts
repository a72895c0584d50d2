import { createRoute } from '@tanstack/react-router';
import { oneOf, type Query, text, whole } from '../data/views.ts';
import { getParentRoute } from '../shell/root-route.ts';
import { CoveragePage } from './coverage-page.tsx';
import { DraftsPage } from './drafts-page.tsx';

export interface DraftsView {
  suite?: string;
  status?: 'accepted' | 'rejected';
  page?: number;
  /** The one to open with. */
  draft?: string;
}

const coverageView = (query: Query): { suite?: string } => ({ suite: text(query.suite) || undefined });

const draftsView = (query: Query): DraftsView => ({
  ...coverageView(query),
  status: oneOf(query.status, 'accepted', 'rejected'),
  page: whole(query.page) || undefined,
  draft: text(query.draft),
});

export const caseRoutes = [
  createRoute({ getParentRoute, path: '/cases', validateSearch: coverageView, component: CoveragePage }),
  createRoute({ getParentRoute, path: '/cases/drafts', validateSearch: draftsView, component: DraftsPage }),
] as const;

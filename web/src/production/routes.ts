import { createRoute } from '@tanstack/react-router';
import { getParentRoute } from '../shell/root-route.ts';
import { AlertsPage } from './alerts-page.tsx';
import { ConversationPage } from './conversation-page.tsx';
import { ConversationsPage } from './conversations-page.tsx';
import { OverviewPage } from './overview-page.tsx';
import { alertsView, conversationsView, conversationView, overviewView } from './views.ts';

export const productionRoutes = [
  createRoute({ getParentRoute, path: '/production', validateSearch: overviewView, component: OverviewPage }),
  createRoute({
    getParentRoute,
    path: '/production/conversations',
    validateSearch: conversationsView,
    component: ConversationsPage,
  }),
  createRoute({
    getParentRoute,
    path: '/production/conversations/$id',
    validateSearch: conversationView,
    component: ConversationPage,
  }),
  createRoute({
    getParentRoute,
    path: '/production/alerts',
    validateSearch: alertsView,
    component: AlertsPage,
  }),
] as const;

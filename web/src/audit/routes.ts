import { createRoute } from '@tanstack/react-router';
import { getParentRoute } from '../shell/root-route.ts';
import { AuditPage } from './audit-page.tsx';
import { auditView } from './views.ts';

export const auditRoutes = [
  createRoute({ getParentRoute, path: '/audit', validateSearch: auditView, component: AuditPage }),
] as const;

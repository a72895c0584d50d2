import { AUDIT_ACTIONS, type AuditAction } from '../../../src/core/audit-actions.ts';
import { oneOf, type Query, text, whole } from '../data/views.ts';

interface AuditView {
  action?: AuditAction;
  by?: string;
  about?: string;
  since?: string;
  until?: string;
  page?: number;
}

const day = (value: unknown) => {
  const time = new Date(`${value}T00:00Z`);
  return time.toJSON()?.slice(0, 10) === value ? text(value) : undefined;
};

export function auditView(query: Query): AuditView {
  return {
    action: oneOf(query.action, ...AUDIT_ACTIONS),
    by: text(query.by),
    about: text(query.about),
    since: day(query.since),
    until: day(query.until),
    page: whole(query.page) || undefined,
  };
}

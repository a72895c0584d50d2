import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import type { DraftsView } from '../cases/routes.ts';
import type { ComparisonView, RunsView, RunView } from '../data/views.ts';
import type { AlertsView, ConversationsView } from '../production/views.ts';

export type ViewChange = RunsView &
  RunView &
  Partial<ComparisonView> &
  AlertsView &
  DraftsView &
  Pick<ConversationsView, 'subject'>;

/** The id of the list that a page's filters act on. */
export const LIST = 'list';

export function revealList(): void {
  document.getElementById(LIST)?.scrollIntoView();
}

interface Props {
  change: ViewChange;
  selected?: boolean;
  className?: string;
  label?: string;
  onClick?: () => void;
  children: ReactNode;
}

/** A link to this page with some of its filters changed, back on the list's first page. */
export function ViewLink({ change, selected, label, ...rest }: Props) {
  return (
    <Link
      to="."
      search={(view) => ({ ...view, page: undefined, ...change })}
      resetScroll={false}
      activeOptions={{ exact: true }}
      aria-current={selected || undefined}
      aria-label={label}
      {...rest}
    />
  );
}

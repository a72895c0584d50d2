import { PAGE_SIZE, pagingOf } from '../data/views.ts';
import { number } from './format.ts';
import { Icon } from './icon.tsx';
import { revealList, ViewLink } from './view-link.tsx';

export function Pager({ page = 1, total }: { page?: number; total: number }) {
  const last = Math.max(1, Math.ceil(total / PAGE_SIZE));
  if (last === 1 && page === 1) return null;
  const { offset } = pagingOf(page);
  return (
    <nav className="row pager" aria-label="Pages">
      {page <= last && (
        <span className="muted">
          {number(offset + 1)}–{number(Math.min(total, offset + PAGE_SIZE))} of {number(total)}
        </span>
      )}
      <span className="push" />
      {page > 1 && (
        <ViewLink className="button" change={{ page: Math.min(last, page - 1) }} onClick={revealList}>
          <Icon name="left" /> Previous page
        </ViewLink>
      )}
      {page < last && (
        <ViewLink className="button" change={{ page: page + 1 }} onClick={revealList}>
          Next page <Icon name="right" />
        </ViewLink>
      )}
    </nav>
  );
}

import type { Share } from '../../../src/core/alignment.ts';
import { ShareBar } from '../charts/share-bar.tsx';
import { ShareFigure } from '../ui/rate-figure.tsx';

/** With `bar`, it is also drawn against that mark. */
export function AgreedFigure({ share, bar }: { share: Share | null; bar?: number }) {
  if (!share) return <span className="muted">–</span>;
  const figure = <ShareFigure share={{ ...share, count: share.agreed, of: share.total }} />;
  if (bar === undefined) return figure;
  return (
    <span className="share">
      {figure}
      <ShareBar share={share} bar={bar} />
    </span>
  );
}

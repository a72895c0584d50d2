import { type ReactNode, useCallback, useState } from 'react';

const FOLDED_HEIGHT = 260;
/** Folding away a line or two would save nothing. */
const SLACK = 80;

/** Shows the start of something long, with a button for the rest. */
export function Fold({ children }: { children: ReactNode }) {
  const [long, setLong] = useState(false);
  const [open, setOpen] = useState(false);
  const measure = useCallback((content: HTMLDivElement) => {
    const check = () => setLong(content.offsetHeight > FOLDED_HEIGHT + SLACK);
    const observer = new ResizeObserver(check);
    observer.observe(content);
    check();
    return () => observer.disconnect();
  }, []);
  const folded = long && !open;
  return (
    <div>
      <div
        className={folded ? 'folded' : undefined}
        style={{ maxHeight: folded ? FOLDED_HEIGHT : undefined }}
      >
        <div ref={measure}>{children}</div>
      </div>
      {long && (
        <button type="button" className="button unfold" aria-expanded={open} onClick={() => setOpen(!open)}>
          {open ? 'Show less' : 'Show all of it'}
        </button>
      )}
    </div>
  );
}

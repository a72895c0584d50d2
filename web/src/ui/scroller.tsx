import type { ReactNode } from 'react';

/** Lets a wide table scroll sideways, by keyboard too. */
export function Scroller({ children }: { children: ReactNode }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: Safari scrolls by keyboard only what can take the focus.
    <div className="scroller" tabIndex={0}>
      {children}
    </div>
  );
}

import type { ReactNode } from 'react';

export function Disclosure({ title, hint, children }: { title: string; hint?: string; children: ReactNode }) {
  return (
    <details className="disclosure">
      <summary>
        {title} {hint && <span className="muted">{hint}</span>}
      </summary>
      <div className="stack">{children}</div>
    </details>
  );
}

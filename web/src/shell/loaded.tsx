import type { ReactNode } from 'react';
import { Problem } from './problem.tsx';

interface Props<Data> {
  query: { data: Data | undefined; error: Error | null };
  children: (data: Data) => ReactNode;
}

/** An error replaces older data, which could otherwise pass for current. */
export function Loaded<Data>({ query: { data, error }, children }: Props<Data>) {
  if (error) return <Problem error={error} />;
  if (data !== undefined) return children(data);
  return (
    <p className="loading" role="status">
      Loading…
    </p>
  );
}

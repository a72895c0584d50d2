import { Prose } from './prose.tsx';

export function ActionError({ error }: { error: Error | null }) {
  if (!error) return null;
  return (
    <p className="callout" data-tone="bad" role="alert">
      <Prose>{error.message}</Prose>
    </p>
  );
}

import { type ReactNode, useId } from 'react';

interface Props {
  title: string;
  hint?: ReactNode;
  actions?: ReactNode;
  id?: string;
  children: ReactNode;
}

export function Panel({ title, hint, actions, id, children }: Props) {
  const heading = useId();
  return (
    <section className="panel" id={id} aria-labelledby={heading}>
      <header className="row">
        <h2 id={heading}>{title}</h2>
        {hint && <span className="muted">{hint}</span>}
        {actions && <div className="row push">{actions}</div>}
      </header>
      {children}
    </section>
  );
}

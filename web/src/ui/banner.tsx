import type { ReactNode } from 'react';
import type { Look } from './badge.tsx';
import { Icon } from './icon.tsx';

/** Heads the panel that gives a page's answer. */
export function Banner({ look, children }: { look: Omit<Look, 'label'>; children: ReactNode }) {
  return (
    <header className="row banner" data-tone={look.tone}>
      <span className="emblem">
        <Icon name={look.icon} />
      </span>
      {children}
    </header>
  );
}

import type { ReactNode } from 'react';
import { Icon, type IconName } from './icon.tsx';

export type Tone = 'good' | 'bad' | 'unsure' | 'active' | 'plain';

/** How one state is told: by colour, shape and word together. */
export interface Look {
  tone: Tone;
  icon: IconName;
  label: string;
}

export function Badge({ look }: { look: Look }) {
  return (
    <span className="badge" data-tone={look.tone}>
      <Icon name={look.icon} />
      {look.label}
    </span>
  );
}

export function Tag({ children, tone = 'plain' }: { children: ReactNode; tone?: Tone }) {
  return (
    <span className="tag" data-tone={tone}>
      {children}
    </span>
  );
}

import { Link, type LinkOptions, useNavigate } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { Icon } from '../ui/icon.tsx';
import { useKeys } from './use-keys.ts';

interface Props {
  title: string;
  /** For the tab and the browser's history, where a case's id does not belong. */
  tabTitle?: string;
  back?: { label: string; link: LinkOptions };
  badge?: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}

export function PageHeader({ title, tabTitle = title, back, badge, actions, children }: Props) {
  const navigate = useNavigate();
  useKeys({ Escape: back && (() => navigate(back.link)) });
  return (
    <header className="page-header">
      <title>{`${tabTitle} · Countersign`}</title>
      <div>
        <div className="row">
          {back && (
            <Link {...back.link} className="back" activeOptions={{ exact: true }}>
              {back.label}
              <Icon name="right" />
            </Link>
          )}
          <h1>{title}</h1>
          {badge}
        </div>
        {children && <div className="row muted details">{children}</div>}
      </div>
      {actions && <div className="row">{actions}</div>}
    </header>
  );
}

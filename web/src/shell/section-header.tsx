import { Link, type LinkProps } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { Tag, type Tone } from '../ui/badge.tsx';
import { number } from '../ui/format.ts';
import { PageHeader } from './page-header.tsx';

interface Tab {
  label: string;
  to: LinkProps['to'];
  /** What needs someone there, as in “3 open”. */
  notice?: { count: number; word: string; tone: Tone };
}

interface Props {
  title: string;
  about: string;
  tab: string;
  tabs: Tab[];
  /** The filters of the page that is open. */
  children?: ReactNode;
}

/** Heads each page of a section that has several. */
export function SectionHeader({ title, about, tab, tabs, children }: Props) {
  return (
    <>
      <PageHeader title={title} tabTitle={`${title}: ${tab}`}>
        {about}
      </PageHeader>
      <div className="row">
        <nav className="choices" aria-label={title}>
          {tabs.map(({ label, to, notice }) => (
            <Link key={label} to={to} activeOptions={{ exact: true, includeSearch: false }}>
              {label}{' '}
              {notice && notice.count > 0 && (
                <Tag tone={notice.tone}>
                  {number(notice.count)} {notice.word}
                </Tag>
              )}
            </Link>
          ))}
        </nav>
        <div className="row push">{children}</div>
      </div>
    </>
  );
}

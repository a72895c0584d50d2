import { Link, type LinkOptions, useNavigate } from '@tanstack/react-router';
import { PAGE_SIZE, pagingOf } from '../data/views.ts';
import { useKeys } from '../shell/use-keys.ts';
import { number } from '../ui/format.ts';
import { Icon } from '../ui/icon.tsx';

interface CaseKey {
  suite: string;
  id: string;
}

/** A page of a list with one more case at either end, so that its first and last have their neighbours. */
export function pageWithNeighbours(page?: number) {
  return { offset: Math.max(0, pagingOf(page).offset - 1), limit: PAGE_SIZE + 2 };
}

interface Props<Item> {
  current: CaseKey;
  /** The answer for `pageWithNeighbours(page)`. */
  list: { items: Item[]; total: number } | undefined;
  page: number | undefined;
  linkTo: (item: Item, page: number | undefined) => LinkOptions;
}

export function CaseStepper<Item extends CaseKey>({ current, list, page, linkTo }: Props<Item>) {
  const navigate = useNavigate();
  const { offset } = pageWithNeighbours(page);
  const index = list?.items.findIndex(({ suite, id }) => suite === current.suite && id === current.id) ?? -1;
  const [previous, next] = [index - 1, index + 1].map((at) => {
    const item = index < 0 ? undefined : list?.items[at];
    const itsPage = Math.floor((offset + at) / PAGE_SIZE) + 1;
    return item && linkTo(item, itsPage > 1 ? itsPage : undefined);
  });
  useKeys({ k: previous && (() => navigate(previous)), j: next && (() => navigate(next)) });
  if (!list || index < 0) return null;
  return (
    <nav className="row" aria-label="Cases in the list">
      <span className="muted">
        {number(offset + index + 1)} of {number(list.total)}
      </span>
      <Step link={previous} icon="up" label="Previous case" shortcut="k" />
      <Step link={next} icon="down" label="Next case" shortcut="j" />
    </nav>
  );
}

function Step(props: {
  link: LinkOptions | undefined;
  icon: 'up' | 'down';
  label: string;
  shortcut: string;
}) {
  const { link, icon, label, shortcut } = props;
  const shared = {
    className: 'button',
    'aria-label': label,
    title: `${label} (${shortcut})`,
    children: <Icon name={icon} />,
  };
  return link ? <Link {...link} {...shared} /> : <button type="button" disabled {...shared} />;
}

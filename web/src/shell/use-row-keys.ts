import { useLocation } from '@tanstack/react-router';
import { useEffect } from 'react';
import { useKeys } from './use-keys.ts';

declare module '@tanstack/react-router' {
  interface HistoryState {
    /** The `data-row` of what was just left. */
    row?: string;
  }
}

export const rowKey = ({ suite, id }: { suite: string; id: string }) => JSON.stringify([suite, id]);

const rowLinks = () => [...document.querySelectorAll<HTMLElement>('.row-link')];

/**
 * Moves the focus along the page's row links, so that Enter and the browser's own keys act on them.
 * On coming back from a row’s page, that row takes the focus once the list is `loaded`.
 */
export function useRowKeys(loaded = true): void {
  const row = useLocation({ select: ({ state }) => state.row });
  useEffect(() => {
    if (loaded && row)
      focusRow(
        rowLinks().find(({ dataset }) => dataset.row === row),
        'center',
      );
  }, [loaded, row]);
  useKeys({ j: () => moveFocus(1), k: () => moveFocus(-1) });
}

function moveFocus(step: number): void {
  const links = rowLinks();
  const current = links.findIndex((link) => link.closest('tr')?.contains(document.activeElement));
  focusRow(
    current < 0 ? links.find((link) => link.getBoundingClientRect().top > 0) : links[current + step],
    'nearest',
  );
}

function focusRow(link: HTMLElement | undefined, block: ScrollLogicalPosition): void {
  link?.focus({ preventScroll: true });
  link?.closest('tr')?.scrollIntoView({ block });
}
